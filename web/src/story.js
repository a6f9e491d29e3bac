// The Story view: showing each new turn, and giving the story what it waits for.

import { around, element, speak } from "./dom.js";
import { isShown } from "./regions.js";
import { onArrival } from "./routes.js";
import { act } from "./server.js";
import { startWords } from "./words.js";

const stage = element("stage", HTMLElement);
const form = element("prompt", HTMLFormElement);
const input = element("command", HTMLInputElement);

/** Each tick is a turn, so a story is not given them faster than this. */
const FASTEST_TIMER_MS = 100;

/** @type {Record<string, string | undefined>} */
const HINTS = {
  line: "Type a command",
  key: "Press a key",
  file: "Name a file",
  event: "The story is waiting",
  nothing: "The story is over",
};
/** @type {Record<string, string | undefined>} */
const KEYS = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  Enter: "return",
  Backspace: "delete",
  Escape: "escape",
  PageUp: "pageup",
  PageDown: "pagedown",
  Home: "home",
  End: "end",
  " ": "space",
};

/** What is typed ahead is sent in order. */
let sending = Promise.resolve();
/** How many commands back the arrow keys have gone. */
let recalled = 0;
let timer = 0;
/** The last turn that has been shown, and the text of each changed one. */
let shown = { turn: "", changed: new Set(/** @type {string[]} */ ([])), wasAtEnd: true };

/** @returns {DOMStringMap} */
function screen() {
  return document.getElementById("screen")?.dataset ?? {};
}

/**
 * @param {string} line
 * @returns {void}
 */
function send(line) {
  form.classList.add("waiting");
  sending = sending.then(async () => {
    await act({ action: "type", line });
    form.classList.remove("waiting");
  });
}

/**
 * A new turn is read from its start, or from where it cleared the screen.
 * @param {HTMLElement} transcript
 * @returns {void}
 */
function showLastTurn(transcript) {
  const turn = [...transcript.querySelectorAll(".turn")].at(-1);
  const start = transcript.querySelector('[data-key="answer"]') ?? turn?.querySelector(".cleared") ?? turn;
  if (start) {
    transcript.scrollTop += start.getBoundingClientRect().top - transcript.getBoundingClientRect().top;
    speak((start.matches(".remark") ? start : turn?.querySelector(".printed"))?.textContent ?? "");
  }
}

/**
 * @param {HTMLElement} transcript
 * @returns {void}
 */
function follow(transcript) {
  const changed = [...transcript.querySelectorAll(".turn.changed")];
  const textOf = (/** @type {Element} */ turn) => turn.id + (turn.querySelector(".printed")?.textContent ?? "");
  const fresh = changed.findLast((turn) => !shown.changed.has(textOf(turn)));
  const last = [...transcript.children].findLast((it) => it.matches('.turn, [data-key="answer"]'));
  const turn = last?.id || (last?.textContent ?? "");
  if (fresh) {
    (fresh.querySelector("ins, .was") ?? fresh).scrollIntoView({ block: "center" });
  } else if (turn !== shown.turn) {
    showLastTurn(transcript);
  } else if (shown.wasAtEnd) {
    transcript.scrollTop = transcript.scrollHeight;
  }
  shown = { ...shown, turn, changed: new Set(changed.map(textOf)) };
}

/**
 * Time passes only while the story can be seen.
 * @returns {void}
 */
function tick() {
  if (!document.hidden && isShown(stage) && document.body.dataset.state !== "lost") {
    void act({ action: "tick", turn: Number(screen().turn), typed: input.value });
  }
}

/** @returns {void} */
function settle() {
  const { wants = "", prompt = "", timer: interval, typed = "" } = screen();
  const transcript = document.getElementById("transcript");
  if (transcript) {
    follow(transcript);
  }
  for (const side of stage.querySelectorAll(".side")) {
    side.scrollTop = side.scrollHeight;
  }
  element("prompt-text", HTMLElement).textContent = prompt.trim() || ">";
  input.placeholder = HINTS[wants] ?? "";
  input.value ||= typed;
  clearInterval(timer);
  if (interval !== undefined) {
    timer = window.setInterval(tick, Math.max(Number(interval), FASTEST_TIMER_MS));
  }
}

/**
 * @param {number} step
 * @returns {void}
 */
function recall(step) {
  const commands = [...stage.querySelectorAll(".typed:not(:has(kbd))")].map((it) => it.textContent);
  recalled = Math.min(Math.max(recalled + step, 0), commands.length);
  input.value = recalled === 0 ? "" : (commands.at(-recalled) ?? "");
}

/**
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function press(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) {
    return;
  }
  const key = KEYS[event.key] ?? (Array.from(event.key).length === 1 ? event.key : undefined);
  const transcript = document.getElementById("transcript");
  if (screen().wants === "key" && key !== undefined) {
    send(`{char} ${key}`);
  } else if (key === "up" || key === "down") {
    recall(key === "up" ? 1 : -1);
  } else if (key === "pageup" || key === "pagedown") {
    transcript?.scrollBy({ top: transcript.clientHeight * (key === "pageup" ? -0.85 : 0.85) });
  } else {
    return;
  }
  event.preventDefault();
}

/**
 * Where a click is in a graphics window's pixels, or in a grid's characters.
 * @param {MouseEvent} event
 * @param {HTMLElement | SVGElement} pane
 * @returns {number[]}
 */
function pointIn(event, pane) {
  if (pane instanceof SVGSVGElement) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(pane.getScreenCTM()?.inverse());
    return [x, y];
  }
  const row = new Range();
  row.selectNodeContents(pane.firstElementChild ?? pane);
  const [across, down] = [row.getBoundingClientRect(), pane.getBoundingClientRect()];
  return [
    ((event.clientX - across.left) / across.width) * Number(pane.dataset.width),
    ((event.clientY - down.top) / down.height) * Number(pane.dataset.height),
  ];
}

/**
 * @param {MouseEvent} event
 * @returns {void}
 */
function click(event) {
  const [link, pane] = [around(event, ".link"), around(event, ".wants-click :is(.canvas, .grid)")];
  if (link) {
    event.preventDefault();
  }
  if (link?.closest(".wants-link")) {
    send(`{hyperlink} ${link.dataset.link ?? "0"}`);
  } else if (pane) {
    send(
      `{mouse} ${pointIn(event, pane)
        .map((it) => Math.max(0, Math.floor(it)))
        .join(" ")}`,
    );
  }
}

/** @returns {void} */
export function focusCommand() {
  input.focus({ preventScroll: true });
}

/**
 * @param {HTMLElement | null} transcript
 * @returns {boolean}
 */
function isAtEnd(transcript) {
  return !transcript || transcript.scrollHeight - transcript.scrollTop - transcript.clientHeight < 8;
}

/**
 * A reader who is at the last turn stays there when the lines are broken anew.
 * @returns {void}
 */
function holdEndOnResize() {
  let [width, wasAtEnd] = [stage.clientWidth, true];
  const noteScroll = () => {
    // A change of width scrolls too, and that is heard of first.
    if (stage.clientWidth === width) {
      wasAtEnd = isAtEnd(document.getElementById("transcript"));
    }
  };
  stage.addEventListener("scroll", noteScroll, { capture: true });
  stage.addEventListener("filled", noteScroll);
  new ResizeObserver(() => {
    const transcript = document.getElementById("transcript");
    width = stage.clientWidth;
    if (wasAtEnd) {
      transcript?.scrollTo({ top: transcript.scrollHeight });
    }
  }).observe(stage);
}

/** @returns {void} */
export function startStory() {
  stage.addEventListener("filling", () => {
    shown.wasAtEnd = isAtEnd(document.getElementById("transcript"));
  });
  stage.addEventListener("filled", settle);
  holdEndOnResize();
  stage.addEventListener("click", click);
  input.addEventListener("keydown", press);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(input.value);
    [input.value, recalled] = ["", 0];
  });
  // An editor that has just opened the page keeps the keyboard.
  onArrival("story", () => {
    if (window.top === window || document.hasFocus()) {
      focusCommand();
    }
  });
  startWords(stage);
}
