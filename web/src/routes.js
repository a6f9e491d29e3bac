// Which view is shown. It is in the address, as `#index/actions/action-taking`, so Back works.

import { element } from "./dom.js";
import { refresh } from "./regions.js";

export const VIEWS = ["story", "map", "index", "skein"];

/** With this much room, the story stays beside whichever view is chosen. */
const wide = matchMedia("(width >= 68rem)");

/** @type {Map<string, (parts: string[]) => void>} */
const arrivals = new Map();

/**
 * @param {string} view
 * @param {(parts: string[]) => void} arrive Is given the rest of the address.
 * @returns {void}
 */
export function onArrival(view, arrive) {
  arrivals.set(view, arrive);
}

/** @returns {[string, string[]]} */
function current() {
  const [view = "", ...parts] = location.hash.slice(1).split("/");
  return VIEWS.includes(view) ? [view, parts] : ["story", []];
}

/** @returns {void} */
function arrange() {
  const [view] = current();
  for (const name of VIEWS) {
    element(name, HTMLElement).hidden = name !== view && !(name === "story" && wide.matches);
    const tab = document.querySelector(`.views [data-view="${name}"]`);
    if (tab) {
      tab.ariaCurrent = name === view ? "page" : null;
    }
  }
}

/** @returns {void} */
function arrive() {
  const [view, parts] = current();
  arrange();
  arrivals.get(view)?.(parts);
  refresh();
}

/**
 * @param {string} route
 * @returns {void}
 */
export function go(route) {
  if (location.hash !== `#${route}`) {
    history.pushState(null, "", `#${route}`);
  }
  arrive();
}

/**
 * Goes to the story, unless it is in sight already.
 * @returns {void}
 */
export function showStory() {
  if (element("story", HTMLElement).hidden) {
    go("story");
  }
}

/** @returns {void} */
export function startRouting() {
  addEventListener("hashchange", arrive);
  wide.addEventListener("change", () => {
    arrange();
    refresh();
  });
  arrive();
}
