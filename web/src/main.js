// Starts each part of the page, and handles the links, buttons and keys that all of them share.

import { around, copy, unfold } from "./dom.js";
import { focusSearch, startIndex } from "./index.js";
import { closeRoom, startMap } from "./map.js";
import { listen } from "./news.js";
import { refresh } from "./regions.js";
import { VIEWS, go, showStory, startRouting } from "./routes.js";
import { act } from "./server.js";
import { startSkein } from "./skein.js";
import { closeSheet, openSource, startSource } from "./source.js";
import { focusCommand, startStory } from "./story.js";
import { startTheme } from "./theme.js";

/** The actions after which the author will want to type a command. */
const PLAYING = ["go", "follow", "restart"];

/**
 * A button with `data-confirm` first turns into that question.
 * @param {HTMLElement | SVGElement} button
 * @returns {Promise<void>}
 */
async function perform(button) {
  const { action = "", turn, count, thread, confirm } = button.dataset;
  if (confirm !== undefined && button.textContent !== confirm) {
    const label = button.textContent;
    button.textContent = confirm;
    button.addEventListener("blur", () => (button.textContent = label), { once: true });
    return;
  }
  const reply = await act({ action, thread, turn: Number(turn ?? 0), count: Number(count ?? 0) });
  if (reply && PLAYING.includes(action)) {
    showStory();
    focusCommand();
  }
}

/**
 * The Index's links are those of its static pages.
 * @param {MouseEvent} event
 * @param {HTMLElement | SVGElement} link
 * @returns {void}
 */
function follow(event, link) {
  const [, page, key = ""] = /^([\w-]+)\.html(?:#(.*))?$/.exec(link.getAttribute("href") ?? "") ?? [];
  if (page === undefined || event.defaultPrevented) {
    return;
  }
  event.preventDefault();
  if (page.startsWith("source-")) {
    void openSource(link);
  } else {
    go(key ? `index/${page}/${key}` : `index/${page}`);
  }
}

/**
 * @param {MouseEvent} event
 * @returns {void}
 */
function click(event) {
  const pressed = around(event, "a, button");
  const target = document.getElementById(pressed?.dataset.show ?? "");
  if (pressed?.matches("a")) {
    follow(event, pressed);
  } else if (pressed?.dataset.action !== undefined) {
    void perform(pressed);
  } else if (pressed?.dataset.copy !== undefined) {
    void copy(pressed.dataset.copy);
  } else if (target) {
    unfold(target);
  }
}

/**
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function press(event) {
  // On some keyboards Alt and a digit give a character, which may be wanted in a command.
  const digit = around(event, "input") ? event.key : event.code.replace("Digit", "");
  const view = event.altKey && !event.ctrlKey ? VIEWS[Number(digit) - 1] : undefined;
  if (event.defaultPrevented) {
    return;
  } else if (view !== undefined) {
    go(view);
  } else if (event.key === "/" && !around(event, "input")) {
    focusSearch();
  } else if (event.key !== "Escape" || !(closeSheet() || closeRoom())) {
    return;
  }
  event.preventDefault();
}

startTheme();
startSource();
startStory();
startMap();
startIndex();
startSkein();
startRouting();
listen(refresh);
document.addEventListener("click", click);
document.addEventListener("keydown", press);
document.addEventListener("toggle", refresh, { capture: true });
