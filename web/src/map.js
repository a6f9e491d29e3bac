// The Map view: what it looks at, finding a room, and where the player is.

import { Camera, middle } from "./camera.js";
import { around, element, toast } from "./dom.js";
import { followPlay, isShown, refresh } from "./regions.js";
import { act } from "./server.js";

/** The least scale at which the whole map is shown at first, and the most that it is enlarged. */
const LEGIBLE = 0.7;
const ENLARGED = 1.25;

const plan = element("plan", HTMLElement);
const card = element("room-card", HTMLElement);
const levels = element("level", HTMLSelectElement);
const camera = new Camera(plan);

let bounds = { x: 0, y: 0, width: 1, height: 1 };
/** The keys of the player's room, and of the one that has been picked. */
let [here, selected] = ["", ""];
/** @type {{ key: string, at: import("./camera.js").Point } | undefined} */
let anchor;

/** @returns {SVGAElement[]} */
function rooms() {
  return [...plan.querySelectorAll(".room")].filter((it) => it instanceof SVGAElement);
}

/**
 * @param {string} key
 * @returns {SVGAElement | undefined}
 */
function room(key) {
  return rooms().find((it) => it.dataset.key === key);
}

/**
 * It is read from the markup, and so is known while the map is hidden too.
 * @param {Element} group
 * @returns {import("./camera.js").Box}
 */
function boxOf(group) {
  const measure = (/** @type {string} */ name) => Number(group.querySelector("rect")?.getAttribute(name));
  return { x: measure("x"), y: measure("y"), width: measure("width"), height: measure("height") };
}

/**
 * @param {string} key The room whose passages are to stand out.
 * @returns {void}
 */
function light(key) {
  for (const passage of plan.querySelectorAll(".passage")) {
    passage.classList.toggle("lit", passage.getAttribute("data-ends")?.split(" ").includes(key) ?? false);
  }
}

/** @returns {void} */
function mark() {
  for (const it of rooms()) {
    it.classList.toggle("here", it.dataset.key === here);
    it.classList.toggle("selected", it.dataset.key === selected);
    it.ariaCurrent = it.dataset.key === here ? "location" : null;
  }
  light(selected);
  card.hidden = room(selected) === undefined;
}

/**
 * @param {SVGAElement | undefined} target
 * @returns {void}
 */
function centreOn(target) {
  if (target) {
    camera.isMoved = true;
    camera.look(middle(boxOf(target)), Math.max(camera.scale, 0.9));
  }
}

/**
 * @param {SVGAElement | undefined} target
 * @returns {void}
 */
function select(target) {
  selected = target?.dataset.key ?? "";
  if (target) {
    Object.assign(element("room-name", HTMLAnchorElement), {
      textContent: target.dataset.name,
      href: `world.html#${selected}`,
    });
    element("room-article", HTMLElement).dataset.load = `index/world/${selected}`;
  }
  mark();
  // The card has taken some of the map's room.
  if (target && !camera.sees(boxOf(target))) {
    centreOn(target);
  }
  refresh();
}

/**
 * Until the author moves it, the map is shown whole if it can be read so, or else around the player.
 * @returns {void}
 */
function frame() {
  const [whole, focus] = [camera.scaleFor(bounds), room(here) ?? plan.querySelector(".start")];
  if (camera.isMoved) {
    camera.look(camera.centre);
  } else if (whole >= LEGIBLE || !focus) {
    camera.look(middle(bounds), Math.min(whole, ENLARGED));
  } else {
    camera.look(middle(boxOf(focus)), 0.85);
  }
}

/**
 * The room nearest the middle is kept where it is on the screen, however an edit moves the rest.
 * @returns {void}
 */
function dropAnchor() {
  const placed = rooms().map((it) => ({ key: it.dataset.key ?? "", at: middle(boxOf(it)) }));
  const distance = (/** @type {import("./camera.js").Point} */ { x, y }) =>
    Math.hypot(x - camera.centre.x, y - camera.centre.y);
  anchor = placed.sort((one, other) => distance(one.at) - distance(other.at))[0];
}

/**
 * The names of regions grow as the map shrinks. One that would then be written over another is left out.
 * @returns {void}
 */
function thinCaptions() {
  const captions = [...plan.querySelectorAll(".caption")].map((it) => ({ it, box: it.getBoundingClientRect() }));
  /** @type {DOMRect[]} */
  const taken = [];
  for (const { it, box } of captions) {
    const isCrowded = taken.some(
      ({ left, right, top, bottom }) => left < box.right && box.left < right && top < box.bottom && box.top < bottom,
    );
    it.classList.toggle("crowded", isCrowded);
    taken.push(...(isCrowded ? [] : [box]));
  }
}

/** @returns {void} */
function redraw() {
  const { x = 0, y = 0, width = 1, height = 1 } = plan.querySelector("svg")?.viewBox.baseVal ?? {};
  bounds = { x, y, width, height };
  const kept = anchor && room(anchor.key);
  if (anchor && kept) {
    const now = middle(boxOf(kept));
    camera.centre = { x: camera.centre.x + now.x - anchor.at.x, y: camera.centre.y + now.y - anchor.at.y };
  }
  const names = [...plan.querySelectorAll(".level")].map((it) => new Option(it.getAttribute("data-name") ?? ""));
  levels.replaceChildren(new Option("Levels"), ...names);
  levels.hidden = names.length === 0;
  mark();
  frame();
}

/**
 * @param {string} words
 * @returns {void}
 */
function find(words) {
  const wanted = words.trim().toLowerCase();
  const named = (/** @type {(name: string) => boolean} */ fits) =>
    rooms().find((it) => fits(it.dataset.name?.toLowerCase() ?? ""));
  const found = wanted
    ? (named((it) => it === wanted) ?? named((it) => it.startsWith(wanted)) ?? named((it) => it.includes(wanted)))
    : undefined;
  element("find-room", HTMLInputElement).ariaInvalid = String(wanted !== "" && !found);
  centreOn(found);
  select(found);
}

/**
 * @param {Record<string, string>} present
 * @returns {void}
 */
function showPlayer(present) {
  const [was, now = ""] = [here, Object.keys(present)[0]];
  here = now;
  mark();
  const target = room(here);
  if (was !== "" && was !== here && target && !camera.sees(boxOf(target))) {
    camera.isMoved = true;
    camera.look(middle(boxOf(target)));
  } else if (was === "") {
    frame();
  }
}

/**
 * A link to a room, on the map or on its card, goes to it on the map.
 * @param {MouseEvent} event
 * @returns {void}
 */
function click(event) {
  const link = around(event, "a:not(#room-name)");
  const target = room(link?.getAttribute("href")?.split("#")[1] ?? "");
  if (target) {
    event.preventDefault();
    centreOn(link === target ? undefined : target);
    select(target);
  }
}

/** @returns {void} */
function findPlayer() {
  if (!room(here)) {
    toast("The player is in no room of this map yet.");
  }
  centreOn(room(here));
}

/** @returns {Promise<void>} */
async function save() {
  if ((await act({ action: "save-map" }))?.is_for_page) {
    Object.assign(document.createElement("a"), { href: "map.svg", download: "map.svg" }).click();
  }
}

/** @returns {boolean} Whether it was open. */
export function closeRoom() {
  const wasOpen = isShown(card);
  select(undefined);
  return wasOpen;
}

/** @returns {void} */
function startTools() {
  /** @type {Record<string, () => unknown>} */
  const buttons = {
    "zoom-in": () => {
      camera.zoom(1);
    },
    "zoom-out": () => {
      camera.zoom(-1);
    },
    "zoom-fit": () => {
      camera.isMoved = true;
      camera.look(middle(bounds), Math.min(camera.scaleFor(bounds), ENLARGED));
    },
    "find-player": findPlayer,
    "save-map": save,
    "close-room": closeRoom,
  };
  for (const [id, press] of Object.entries(buttons)) {
    element(id, HTMLElement).addEventListener("click", press);
  }
  const box = element("find-room", HTMLInputElement);
  box.addEventListener("input", () => {
    find(box.value);
  });
  levels.addEventListener("change", () => {
    const level = plan.querySelectorAll(".level")[levels.selectedIndex - 1];
    if (level) {
      camera.isMoved = true;
      camera.look(middle(boxOf(level)), Math.min(camera.scaleFor(boxOf(level)) * 0.9, 1));
    }
  });
}

/** @returns {void} */
export function startMap() {
  plan.addEventListener("filling", dropAnchor);
  plan.addEventListener("filled", redraw);
  plan.addEventListener("rescaled", thinCaptions);
  plan.addEventListener("mouseover", (event) => {
    light(around(event, ".room")?.dataset.key ?? selected);
  });
  plan.addEventListener("focusin", ({ target }) => {
    if (target instanceof SVGAElement && target.matches(".room:focus-visible") && !camera.sees(boxOf(target))) {
      centreOn(target);
    }
  });
  element("map", HTMLElement).addEventListener("click", click);
  new ResizeObserver(() => {
    if (isShown(plan)) {
      frame();
    }
  }).observe(plan);
  followPlay(() => (isShown(plan) ? "present/map" : undefined), showPlayer);
  startTools();
}
