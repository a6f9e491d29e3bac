// Light or dark: as an editor around the page says, or as the author chose, or as the system is.

import { element } from "./dom.js";

const KEY = "rejoinder-theme";
const system = matchMedia("(prefers-color-scheme: dark)");

/**
 * A page within another may be refused its storage.
 * @param {(storage: Storage) => string | null | undefined} use
 * @returns {string | undefined}
 */
function withStorage(use) {
  try {
    return use(localStorage) ?? undefined;
  } catch {
    return undefined;
  }
}

/** @returns {void} */
export function startTheme() {
  const { dataset } = document.documentElement;
  let chosen = new URLSearchParams(location.search).get("theme") ?? withStorage((it) => it.getItem(KEY));
  const apply = () => {
    dataset.theme = chosen ?? (system.matches ? "dark" : "light");
  };
  apply();
  system.addEventListener("change", apply);
  element("theme", HTMLElement).addEventListener("click", () => {
    const other = dataset.theme === "dark" ? "light" : "dark";
    chosen = other;
    withStorage((it) => (it[KEY] = other));
    apply();
  });
}
