// Finding the page's elements, and telling the author things.

const TOAST_MS = 6000;

let toastTimer = 0;

/**
 * An element that the page always has.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} sort
 * @returns {T}
 */
export function element(id, sort) {
  const found = document.getElementById(id);
  if (!(found instanceof sort)) {
    throw new Error(`The page has no ${id}.`);
  }
  return found;
}

/**
 * The nearest element that fits `selector`, from where an event happened outward.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | SVGElement | undefined}
 */
export function around(event, selector) {
  const found = event.target instanceof Element ? event.target.closest(selector) : null;
  return found instanceof HTMLElement || found instanceof SVGElement ? found : undefined;
}

/**
 * Opens an element and all that it is folded within, and scrolls to it.
 * @param {Element} target
 * @returns {void}
 */
export function unfold(target) {
  for (let outer = target.closest("details"); outer; outer = outer.parentElement?.closest("details") ?? null) {
    outer.open = true;
  }
  target.scrollIntoView({ block: "start" });
  target.querySelector("summary")?.focus({ preventScroll: true });
}

/**
 * Shows a message for a few seconds.
 * @param {unknown} message
 * @returns {void}
 */
export function toast(message) {
  const box = element("toast", HTMLElement);
  box.textContent = message instanceof Error ? message.message : String(message);
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => {
    box.textContent = "";
  }, TOAST_MS);
}

/**
 * Has a screen reader say something that is already on the screen.
 * @param {string} words
 * @returns {void}
 */
export function speak(words) {
  element("spoken", HTMLElement).replaceChildren(Object.assign(document.createElement("p"), { textContent: words }));
}

/**
 * @param {string} text
 * @returns {Promise<void>}
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied. Paste it into the source, and change its words.");
  } catch {
    toast("The browser would not copy it. Click the sentence to select it.");
  }
}
