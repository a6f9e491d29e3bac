// Pans and zooms a drawing, by the pointer, the wheel, a pinch and the keyboard.

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ x: number, y: number, width: number, height: number }} Box */

const LARGEST = 2.5;
const SMALLEST = 0.02;
/** Below this the names of rooms cannot be read, and give way to those of regions. */
const DISTANT = 0.42;
/** In pixels of the screen. A press that moves less is a click. */
const DRAG_START = 4;
const KEY_STEP = 80;
const ZOOM_STEP = 1.35;

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {Box} box
 * @returns {Point}
 */
export function middle({ x, y, width, height }) {
  return { x: x + width / 2, y: y + height / 2 };
}

export class Camera {
  /** The point of the drawing that is in the middle of the frame. */
  centre = { x: 0, y: 0 };
  scale = 1;
  /** Whether the author has moved it. */
  isMoved = false;
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  #frame;

  /** @param {HTMLElement} frame Holds the drawing. */
  constructor(frame) {
    this.#frame = frame;
    frame.addEventListener("pointerdown", (event) =>
      this.#pointers.set(event.pointerId, { x: event.clientX, y: event.clientY }),
    );
    frame.addEventListener("pointermove", this.#drag.bind(this));
    addEventListener("pointerup", this.#release.bind(this));
    addEventListener("pointercancel", this.#release.bind(this));
    frame.addEventListener("dragstart", (event) => {
      event.preventDefault();
    });
    frame.addEventListener("wheel", this.#wheel.bind(this), { passive: false });
    frame.addEventListener("keydown", this.#press.bind(this));
  }

  /** @returns {Box} What can be seen of the drawing. */
  get view() {
    const [width, height] = [this.#frame.clientWidth / this.scale, this.#frame.clientHeight / this.scale];
    return { x: this.centre.x - width / 2, y: this.centre.y - height / 2, width, height };
  }

  /**
   * @param {Point} centre
   * @param {number} [scale]
   * @returns {void}
   */
  look(centre, scale = this.scale) {
    [this.centre, this.scale] = [centre, Math.min(Math.max(scale, SMALLEST), LARGEST)];
    const [drawing, { x, y, width, height }] = [this.#frame.querySelector("svg"), this.view];
    if (drawing && width > 0) {
      drawing.setAttribute("viewBox", [x, y, width, height].join(" "));
      const isRescaled = drawing.style.getPropertyValue("--scale") !== this.scale.toFixed(2);
      drawing.style.setProperty("--scale", this.scale.toFixed(2));
      drawing.classList.toggle("distant", this.scale < DISTANT);
      if (isRescaled) {
        this.#frame.dispatchEvent(new Event("rescaled"));
      }
    }
  }

  /**
   * @param {Box} box
   * @returns {number} The scale at which it just fits.
   */
  scaleFor({ width, height }) {
    return Math.min(this.#frame.clientWidth / width, this.#frame.clientHeight / height);
  }

  /**
   * @param {Box} box
   * @returns {boolean}
   */
  sees(box) {
    const { x, y, width, height } = this.view;
    return x <= box.x && y <= box.y && box.x + box.width <= x + width && box.y + box.height <= y + height;
  }

  /**
   * @param {number} steps Inward.
   * @returns {void}
   */
  zoom(steps) {
    this.#zoomAbout(middle(this.#frame.getBoundingClientRect()), ZOOM_STEP ** steps);
  }

  /**
   * @param {Point} fixed On the screen.
   * @param {number} factor
   * @returns {void}
   */
  #zoomAbout(fixed, factor) {
    const frame = middle(this.#frame.getBoundingClientRect());
    const [x, y] = [fixed.x - frame.x, fixed.y - frame.y];
    this.#pan(x, y);
    this.look(this.centre, this.scale * factor);
    this.#pan(-x, -y);
  }

  /**
   * @param {number} x In pixels of the screen.
   * @param {number} y
   * @returns {void}
   */
  #pan(x, y) {
    this.isMoved = true;
    this.look({ x: this.centre.x + x / this.scale, y: this.centre.y + y / this.scale });
  }

  /**
   * @param {PointerEvent} event
   * @returns {void}
   */
  #drag({ pointerId, clientX: x, clientY: y }) {
    const last = this.#pointers.get(pointerId);
    if (!last || (!this.#frame.hasPointerCapture(pointerId) && Math.hypot(x - last.x, y - last.y) < DRAG_START)) {
      return;
    }
    // The click that ends a drag then goes to the frame, and not to a room.
    this.#frame.setPointerCapture(pointerId);
    this.#frame.classList.add("dragging");
    const other = [...this.#pointers].find(([id]) => id !== pointerId)?.[1];
    if (other) {
      this.#zoomAbout(
        other,
        Math.hypot(x - other.x, y - other.y) / Math.max(1, Math.hypot(last.x - other.x, last.y - other.y)),
      );
    } else {
      this.#pan(last.x - x, last.y - y);
    }
    this.#pointers.set(pointerId, { x, y });
  }

  /**
   * @param {PointerEvent} event
   * @returns {void}
   */
  #release({ pointerId }) {
    this.#pointers.delete(pointerId);
    this.#frame.classList.remove("dragging");
  }

  /**
   * A pinch on a trackpad comes as the wheel with Control, in small steps.
   * @param {WheelEvent} event
   * @returns {void}
   */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
    const steps = Math.min(Math.max(pixels / (event.ctrlKey ? 30 : 150), -1), 1);
    this.#zoomAbout({ x: event.clientX, y: event.clientY }, ZOOM_STEP ** -steps);
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {void}
   */
  #press(event) {
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) {
      return;
    } else if (arrow) {
      this.#pan(arrow[0] * KEY_STEP, arrow[1] * KEY_STEP);
    } else if (["+", "=", "-"].includes(event.key)) {
      this.zoom(event.key === "-" ? -1 : 1);
    } else {
      return;
    }
    event.preventDefault();
  }
}
