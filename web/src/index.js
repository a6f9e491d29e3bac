// The Index view: its pages, its search, and the present values beside its entries.

import { element, unfold } from "./dom.js";
import { followPlay, isShown, refresh } from "./regions.js";
import { go, onArrival } from "./routes.js";

/** The pages that play has anything to add to. */
const LIVE = ["world", "values", "scenes"];

const entries = element("entries", HTMLElement);
const query = element("query", HTMLInputElement);

let page = "contents";
/** The entry to open once its page has come. */
let wanted = "";
/** @type {Record<string, string>} */
let present = {};

/** @returns {void} */
function openWanted() {
  const entry = document.getElementById(wanted);
  if (entry && entries.contains(entry)) {
    wanted = "";
    unfold(entry);
  }
}

/** @returns {void} */
function showPresent() {
  for (const old of entries.querySelectorAll(".now")) {
    old.remove();
  }
  for (const [key, words] of Object.entries(present)) {
    const remark = Object.assign(document.createElement("span"), { className: "now", textContent: words });
    document.getElementById(key)?.querySelector("summary")?.append(remark);
  }
  for (const bar of entries.querySelectorAll("[data-scene]")) {
    bar.classList.toggle("happening", (bar.getAttribute("data-scene") ?? "") in present);
  }
}

/** @returns {void} */
function load() {
  const words = query.value.trim();
  const address = words ? `search?q=${encodeURIComponent(words)}` : `index/${page}`;
  if (entries.dataset.load !== address) {
    entries.dataset.load = address;
    entries.scrollTop = 0;
  }
  for (const link of document.querySelectorAll(".pages a")) {
    link.ariaCurrent = !words && link.getAttribute("href") === `${page}.html` ? "page" : null;
  }
}

/**
 * @param {string[]} parts A page and an entry, or a search. With none, it is as it was left.
 * @returns {void}
 */
function arrive([name, key = ""]) {
  if (name?.startsWith("?")) {
    query.value = new URLSearchParams(name).get("q") ?? "";
  } else if (name !== undefined) {
    [page, wanted, query.value] = [name, key, ""];
  }
  load();
  openWanted();
}

/** @returns {void} */
export function focusSearch() {
  go("index");
  query.focus();
  query.select();
}

/** @returns {void} */
export function startIndex() {
  onArrival("index", arrive);
  entries.addEventListener("filled", () => {
    showPresent();
    openWanted();
  });
  query.addEventListener("input", () => {
    history.replaceState(null, "", `#index/${query.value ? `?q=${encodeURIComponent(query.value)}` : page}`);
    load();
    refresh();
  });
  query.addEventListener("keydown", (event) => {
    const first = entries.querySelector(".hits a");
    if (first instanceof HTMLElement && (event.key === "Enter" || event.key === "ArrowDown")) {
      event.preventDefault();
      first.focus();
    }
  });
  followPlay(
    () => (isShown(entries) && LIVE.includes(page) ? `present/${page}` : undefined),
    (values) => {
      present = values;
      showPresent();
    },
  );
}
