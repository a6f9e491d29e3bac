// Which printed word the pointer is on. No word has an element of its own, so a long game stays light.

import { around } from "./dom.js";
import { openOrigin } from "./source.js";

/** @typedef {{ turn?: number, line: string, namesakes: number, offset: number }} Word */

/**
 * @param {MouseEvent} event
 * @returns {[Node, number] | undefined}
 */
function caretAt({ clientX, clientY }) {
  /** Each browser has one of these or both. */
  const page =
    /** @type {{ caretPositionFromPoint?: (x: number, y: number) => CaretPosition | null, caretRangeFromPoint?: (x: number, y: number) => Range | null }} */ (
      document
    );
  const position = page.caretPositionFromPoint?.(clientX, clientY);
  const range = position ? null : page.caretRangeFromPoint?.(clientX, clientY);
  return position
    ? [position.offsetNode, position.offset]
    : range
      ? [range.startContainer, range.startOffset]
      : undefined;
}

/**
 * @param {MouseEvent} event
 * @returns {Range | undefined}
 */
function wordAt(event) {
  const [node, offset = 0] =
    (around(event, ".line") && !around(event, ".wants-link .link") ? caretAt(event) : undefined) ?? [];
  if (!(node instanceof Text)) {
    return undefined;
  }
  const word = [...node.data.matchAll(/\S+/g)].find((it) => it.index <= offset && offset <= it.index + it[0].length);
  if (!word) {
    return undefined;
  }
  const range = new Range();
  range.setStart(node, word.index);
  range.setEnd(node, word.index + word[0].length);
  // The nearest caret may be some way off, as it is beyond the end of a line.
  const isUnder = (/** @type {DOMRect} */ box) => box.left - 2 <= event.clientX && event.clientX <= box.right + 2;
  return [...range.getClientRects()].some(isUnder) ? range : undefined;
}

/**
 * @param {Range} range
 * @param {Element} line
 * @returns {Word}
 */
function describe(range, line) {
  const before = new Range();
  before.setStart(line, 0);
  before.setEnd(range.startContainer, range.startOffset);
  const turn = line.closest(".turn")?.getAttribute("data-turn");
  const lines = turn ? [...(line.parentElement?.children ?? [])] : [];
  const namesakes = lines.slice(0, lines.indexOf(line)).filter((it) => it.textContent === line.textContent).length;
  // A word may open with a quotation mark that something else printed.
  const lead = Math.max(0, range.toString().search(/[\p{L}\p{N}]/u));
  return {
    turn: turn ? Number(turn) : undefined,
    line: line.textContent,
    namesakes,
    offset: Array.from(before.toString()).length + lead,
  };
}

/**
 * @param {Range | undefined} range
 * @returns {void}
 */
function highlight(range) {
  if ("highlights" in CSS) {
    CSS.highlights.set("pointed", new Highlight(...(range ? [range] : [])));
  }
}

/**
 * @param {HTMLElement} stage
 * @returns {void}
 */
export function startWords(stage) {
  stage.addEventListener("mousemove", (event) => {
    const range = event.buttons === 0 ? wordAt(event) : undefined;
    around(event, ".prose")?.classList.toggle("pointing", range !== undefined);
    highlight(range);
  });
  stage.addEventListener("mouseleave", () => {
    highlight(undefined);
  });
  stage.addEventListener("click", (event) => {
    const [range, line] = [wordAt(event), around(event, ".line")];
    if (range && line && getSelection()?.isCollapsed !== false) {
      void openOrigin(describe(range, line)).then(() => {
        line.scrollIntoView({ block: "nearest" });
      });
    }
  });
}
