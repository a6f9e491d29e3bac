// The static Index's one script. It is not a module, since a browser loads none from a file.
(() => {
  const dark = matchMedia("(prefers-color-scheme: dark)");

  /** @returns {void} */
  function followTheme() {
    document.documentElement.dataset.theme = dark.matches ? "dark" : "light";
  }

  /**
   * Opens the entry that the address names.
   * @returns {void}
   */
  function openTarget() {
    const target = document.getElementById(location.hash.slice(1));
    for (let around = target?.closest("details"); around; around = around.parentElement?.closest("details")) {
      around.open = true;
    }
    target?.scrollIntoView();
  }

  /**
   * Leaves only the results that have every word.
   * @param {string} query
   * @param {HTMLElement} tally
   * @returns {void}
   */
  function narrow(query, tally) {
    const words = query.toLowerCase().split(/\s+/);
    let count = 0;
    for (const hit of document.querySelectorAll(".hits > li")) {
      const text = hit.querySelector(".row")?.textContent.toLowerCase() ?? "";
      count += Number(!hit.toggleAttribute("hidden", !words.every((word) => text.includes(word))));
    }
    tally.textContent = count === 0 ? "Nothing has all those words. Try fewer." : `${String(count)} found.`;
  }

  followTheme();
  dark.addEventListener("change", followTheme);
  openTarget();
  addEventListener("hashchange", openTarget);

  const [box, tally] = [document.getElementById("query"), document.getElementById("found")];
  if (box instanceof HTMLInputElement && tally) {
    box.value = new URLSearchParams(location.search).get("q") ?? "";
    narrow(box.value, tally);
    box.addEventListener("input", () => {
      narrow(box.value, tally);
    });
  }
})();
