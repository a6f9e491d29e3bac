// Hears from the server what has changed, and finds it again when the connection is lost.

import { element } from "./dom.js";

/**
 * @typedef {object} News
 * @property {number} source
 * @property {number} play
 * @property {number} skein
 * @property {string} title
 * @property {number} errors
 * @property {boolean} is_building
 * @property {boolean} is_replaying
 * @property {number} changed_threads
 */

const RETRY_MS = 1000;

/** @type {News | undefined} */
let latest;
/** A server that has been started again counts from nothing. */
let connections = 0;
/** @type {EventSource | undefined} */
let stream;

/**
 * Something that is different whenever what it is about may be. There is none without a connection.
 * @param {string} subject `source`, `play` or `skein`.
 * @returns {string | undefined}
 */
export function version(subject) {
  return (
    latest && `${String(connections)} ${String(latest[subject === "play" || subject === "skein" ? subject : "source"])}`
  );
}

/**
 * @param {string} state
 * @param {string} words
 * @returns {void}
 */
function showState(state, words) {
  const label = element("state", HTMLElement);
  document.body.dataset.state = label.dataset.state = state;
  if (label.textContent !== words) {
    label.textContent = label.title = words;
  }
}

/**
 * @param {News} news
 * @returns {void}
 */
function show({ title, errors, is_building, is_replaying, changed_threads }) {
  element("connection", HTMLElement).hidden = true;
  element("title", HTMLElement).textContent = title || "Rejoinder";
  document.title = title ? `${title} · Rejoinder` : "Rejoinder";
  const pill = element("changed-threads", HTMLElement);
  pill.hidden = changed_threads === 0;
  pill.textContent = String(changed_threads);
  pill.title = "Threads that have changed";
  if (is_building || is_replaying) {
    showState("busy", is_building ? "Building…" : "Replaying…");
  } else {
    showState(errors > 0 ? "broken" : "ready", errors > 0 ? "Has errors" : "Up to date");
  }
}

/** @returns {void} */
function showLoss() {
  const banner = element("connection", HTMLElement);
  showState("lost", "Not connected");
  if (banner.hidden) {
    banner.textContent =
      "Rejoinder has stopped, or cannot be reached. Run “rejoinder serve” again, and this page will carry on. If that prints another address, open it.";
    banner.hidden = false;
  }
}

/**
 * A hidden page lets go, since a browser allows a server only a few connections in all.
 * @param {() => void} onNews
 * @returns {void}
 */
function connect(onNews) {
  stream?.close();
  if (document.hidden) {
    return;
  }
  const own = (stream = new EventSource("news"));
  own.addEventListener("open", () => (connections += 1));
  own.addEventListener("message", (event) => {
    /** @type {unknown} */
    const news = JSON.parse(String(event.data));
    show((latest = /** @type {News} */ (news)));
    onNews();
  });
  own.addEventListener("error", () => {
    own.close();
    latest = undefined;
    showLoss();
    setTimeout(connect, RETRY_MS, onNews);
  });
}

/**
 * @param {() => void} onNews
 * @returns {void}
 */
export function listen(onNews) {
  connect(onNews);
  document.addEventListener("visibilitychange", () => {
    connect(onNews);
  });
}
