// Keeps each element that has `data-load` filled from that address, for as long as it can be seen.
// Before and after a change, it is sent the events `filling` and `filled`.

import { morph } from "./morph.js";
import { version } from "./news.js";
import { Unreachable, data, request } from "./server.js";

/** More markup than it takes to fill a screen. */
const SCREENFUL = 60_000;

/** @type {WeakMap<Element, { stamp?: string, address?: string, markup?: string, isLoading?: boolean }>} */
const states = new WeakMap();
/** @type {(() => void)[]} */
const followers = [];

/**
 * @param {Element} target
 * @returns {boolean}
 */
export function isShown(target) {
  return target.isConnected && !target.closest("[hidden], details:not([open])");
}

/**
 * @param {HTMLElement} region
 * @param {string} address
 * @param {string} markup
 * @returns {void}
 */
function put(region, address, markup) {
  const state = states.get(region) ?? {};
  if (state.markup !== markup || state.address !== address) {
    region.dispatchEvent(new Event("filling"));
    morph(region, markup);
    Object.assign(state, { address, markup });
    region.dispatchEvent(new Event("filled"));
  }
}

/**
 * Shows the top of a long list while the rest is made. The parser closes whatever the cut leaves open.
 * @param {HTMLElement} region
 * @param {string} markup
 * @returns {Promise<void>}
 */
async function preview(region, markup) {
  const cut = markup.indexOf("<li ", SCREENFUL);
  if (cut > 0 && !document.hidden) {
    morph(region, markup.slice(0, cut));
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  }
}

/**
 * One request is made at a time. Whatever news comes meanwhile is dealt with after it.
 * @param {HTMLElement} region
 * @returns {Promise<void>}
 */
async function fill(region) {
  const { load: address, follows = "source" } = region.dataset;
  const [state, now] = [states.get(region) ?? {}, version(follows)];
  if (address === undefined || now === undefined || state.isLoading || state.stamp === `${address} ${now}`) {
    return;
  }
  states.set(region, Object.assign(state, { stamp: `${address} ${now}`, isLoading: true }));
  region.ariaBusy = "true";
  try {
    const markup = await request(address);
    if ("previews" in region.dataset && state.address !== address && region.dataset.load === address) {
      state.markup = "";
      await preview(region, markup);
    }
    if (region.dataset.load === address) {
      put(region, address, markup);
    }
  } catch (error) {
    if (error instanceof Error && !(error instanceof Unreachable)) {
      const failure = Object.assign(document.createElement("p"), { className: "failure", textContent: error.message });
      put(region, address, failure.outerHTML);
    }
  }
  region.ariaBusy = null;
  state.isLoading = false;
  refresh();
}

/**
 * Has `apply` given what play has made of a view, each time that changes.
 * @param {() => string | undefined} address Gives none while the view has no use for it.
 * @param {(values: Record<string, string>) => void} apply
 * @returns {void}
 */
export function followPlay(address, apply) {
  let [stamp, isLoading] = ["", false];
  followers.push(() => {
    const [wanted, now] = [address(), version("play")];
    if (wanted === undefined || now === undefined || isLoading || stamp === `${wanted} ${now}`) {
      return;
    }
    [stamp, isLoading] = [`${wanted} ${now}`, true];
    // With no game there is nothing to add to the view.
    void data(wanted)
      .catch(() => ({}))
      .then((values) => {
        isLoading = false;
        apply(/** @type {Record<string, string>} */ (values));
        refresh();
      });
  });
}

/**
 * Brings up to date all that can be seen.
 * @returns {void}
 */
export function refresh() {
  for (const region of document.querySelectorAll(":not(details) > [data-load], details[open] > [data-load]")) {
    if (region instanceof HTMLElement && isShown(region)) {
      void fill(region);
    }
  }
  for (const follow of followers) {
    follow();
  }
}
