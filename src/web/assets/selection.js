// The selected cells, in the order in which they were chosen, and how the pointer chooses them.

import { cellAt, cellsAt, frame, patch, pointOf, sketch, spotOf } from "./board.js";
import { button, element } from "./dom.js";

/**
 * @typedef {import("./board.js").Point} Point
 * @typedef {{enter?: (cell: number) => void, release?: (point: Point) => void}} Drag what follows a press
 */

/** A drag takes a cell only this near its middle, so that it can pass diagonally. */
const REACH = 0.45;
const DOUBLE_CLICK_TIME = 400;
const many = button("many", () => (many.ariaPressed = String(many.ariaPressed !== "true")));

/** @type {number[]} */
let cells = [];
/** @type {number | undefined} */
let cursor;
/** @type {{cell: number, time: number} | undefined} */
let pressed;

export function selected() {
  return [...cells];
}

/**
 * @param {number[]} chosen
 * @param {boolean} [isLine] whether their order shows
 */
export function select(chosen, isLine = false) {
  cells = chosen;
  cursor = chosen.at(-1) ?? cursor;
  element("selection").replaceChildren(patch(cells, "chosen", "edge"), isLine ? sketch(cells) : "");
  const entry = cells.length === 1 && element("entries").children[cells[0]];
  element("cursor").dataset.at = element("entries").children[cursor ?? 0]?.getAttribute("data-cell") ?? "";
  element("cursor").textContent = entry
    ? `${entry.getAttribute("data-cell")} ${entry.textContent}`
    : `${cells.length} cells`;
}

/**
 * Moves to the next cell that way, over any hole and round the edge.
 * @param {number} right
 * @param {number} down
 * @param {boolean} extending
 * @param {number} span at least the width and the height of the grid
 */
export function move(right, down, extending, span) {
  const { x, y } = spotOf(cursor ?? 0);
  const ahead = Array.from({ length: span }, (_, index) =>
    cellAt({ x: (x + right * (index + 1) + span) % span, y: (y + down * (index + 1) + span) % span }),
  );
  const next = cursor === undefined ? 0 : (ahead.find((cell) => cell !== undefined) ?? 0);
  select(extending ? [...cells.filter((cell) => cell !== next), next] : [next]);
}

/** @param {MouseEvent} event */
export function isAdding({ ctrlKey, metaKey, shiftKey }) {
  return ctrlKey || metaKey || shiftKey || many.ariaPressed === "true";
}

/**
 * The usual drag: it selects, or deselects if it adds and starts on a selected cell.
 * @param {Point} point
 * @param {MouseEvent} event
 * @returns {Drag}
 */
export function selecting(point, event) {
  const first = cellAt(point);
  const isRemoving = isAdding(event) && cells.includes(first ?? -1);
  const enter = (/** @type {number} */ cell) =>
    select(isRemoving ? cells.filter((other) => other !== cell) : [...new Set([...cells, cell])]);
  if (!isAdding(event) || first === undefined) select([]);
  if (first !== undefined) enter(first);
  return { enter };
}

/**
 * A drag that selects a line, which may be drawn back along itself, and closed.
 * @param {Point} point
 * @returns {Drag}
 */
export function tracing(point) {
  select(cellsAt(point), true);
  return { enter: (cell) => select(cells.at(-2) === cell ? cells.slice(0, -1) : [...cells, cell], true) };
}

/** After a key or a change, a press on the same cell is a new one. */
export function forgetPress() {
  pressed = undefined;
}

/**
 * @param {(point: Point, event: MouseEvent) => Drag | void} press
 * @param {(cell: number) => void} doubleClick follows the second of two quick presses on a cell, by mouse or by touch
 */
export function onPress(press, doubleClick) {
  // A press must not take the keyboard from a field that it has just opened.
  frame.onmousedown = (event) => event.preventDefault();
  // Otherwise a quick drag counts as a fling, and the next tap only ends that.
  frame.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  frame.onpointerdown = (down) => {
    if (down.button !== 0 || !down.isPrimary) return;
    let from = pointOf(down);
    let last = cellAt(from);
    const isSecond =
      pressed !== undefined && pressed.cell === last && down.timeStamp - pressed.time < DOUBLE_CLICK_TIME;
    frame.focus({ preventScroll: true });
    const drag = press(from, down) ?? {};
    pressed = last === undefined || isSecond || isAdding(down) ? undefined : { cell: last, time: down.timeStamp };
    if (isSecond && last !== undefined) doubleClick(last);
    frame.setPointerCapture(down.pointerId);
    frame.onpointermove = (event) => {
      if (event.pointerId !== down.pointerId) return;
      const to = pointOf(event);
      // A quick drag reports few points, so the cells between them count too.
      const parts = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) * 4);
      for (let part = 1; part <= parts; part++) {
        const [x, y] = [from.x + ((to.x - from.x) * part) / parts, from.y + ((to.y - from.y) * part) / parts];
        const cell = cellAt({ x, y });
        if (cell === undefined || cell === last || Math.hypot((x % 1) - 0.5, (y % 1) - 0.5) > REACH) continue;
        forgetPress();
        drag.enter?.((last = cell));
      }
      from = to;
    };
    frame.onpointerup = frame.onpointercancel = (event) => {
      if (event.pointerId !== down.pointerId) return;
      frame.onpointermove = frame.onpointerup = frame.onpointercancel = null;
      if (event.type === "pointerup") drag.release?.(pointOf(event));
    };
  };
}
