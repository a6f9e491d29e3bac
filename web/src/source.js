// Opens the source: in the author's editor if there is one, and otherwise in a sheet below the views.

import { element, toast } from "./dom.js";
import { morph } from "./morph.js";
import { refresh } from "./regions.js";
import { act, request } from "./server.js";

const sheet = element("sheet", HTMLElement);
const card = element("origin", HTMLElement);
const listing = element("source", HTMLElement);

/** @type {Element | null} */
let opener = null;

/** @returns {void} */
function openSheet() {
  opener = sheet.contains(document.activeElement) ? opener : document.activeElement;
  sheet.hidden = false;
}

/** @returns {void} */
function emptyListing() {
  delete listing.dataset.load;
  listing.hidden = true;
}

/** @returns {boolean} Whether it was open. */
export function closeSheet() {
  const [wasOpen, hadFocus] = [!sheet.hidden, sheet.contains(document.activeElement)];
  sheet.hidden = true;
  if (hadFocus && opener instanceof HTMLElement) {
    opener.focus({ preventScroll: true });
  }
  return wasOpen;
}

/** @returns {void} */
function markLine() {
  const line = listing.querySelector(`[data-line="${listing.dataset.load?.split("/").at(-1) ?? ""}"]`);
  if (line instanceof HTMLElement) {
    line.classList.add("target");
    const scroller = listing.querySelector(".scroller");
    scroller?.scrollTo({ top: line.offsetTop - Math.max(0, scroller.clientHeight - line.offsetHeight) / 2 });
  }
}

/**
 * @param {HTMLElement | SVGElement} link
 * @returns {Promise<void>}
 */
export async function openSource(link) {
  const [file = "", line = "1"] = (link.getAttribute("href") ?? "").split("#L");
  const reply = await act({ action: "reveal", file, line: Number(line), column: Number(link.dataset.column ?? 1) });
  if (!reply?.is_for_page) {
    return;
  }
  if (!card.contains(link)) {
    card.replaceChildren();
  }
  listing.dataset.load = `source/${file}/${line}`;
  listing.hidden = false;
  openSheet();
  sheet.focus();
  markLine();
  refresh();
}

/**
 * Shows what printed a word, and opens the source there.
 * @param {import("./words.js").Word} word
 * @returns {Promise<void>}
 */
export async function openOrigin(word) {
  try {
    morph(card, await request("origin", word));
  } catch (error) {
    toast(error);
    return;
  }
  emptyListing();
  openSheet();
  const link = card.querySelector("a.source");
  if (link instanceof HTMLElement) {
    await openSource(link);
  }
}

/** @returns {void} */
export function startSource() {
  listing.addEventListener("filled", markLine);
  element("close-sheet", HTMLElement).addEventListener("click", closeSheet);
}
