// The clue that the setter has selected, and the changes to it.

import { patch, sketch, spotOf } from "./board.js";
import { button, element, say, titled } from "./dom.js";
import { takeChanges } from "./fields.js";
import { events, puzzle } from "./puzzle.js";
import { select } from "./selection.js";
import { draw } from "./strokes.js";

/**
 * @typedef {import("./api.js").Piece} Piece
 * @typedef {{cells?: number[], values?: [string, string][]}} Change
 */

/** The styles whose cells have no order, and those whose number of cells is fixed. */
export const AREAS = ["cage", "shade", "circle", "square", "none", "pointer"];
const FIXED = ["white-dot", "black-dot", "letter", "sign", "corner", "outside"];

/**
 * A change gives a piece another id, so the `next` says how to know it again.
 * @typedef {{id: string, next?: {kind: string | null, cells: number[]}}} Choice
 */

/** @type {Choice | undefined} */
let choice;

const reshape = button("reshape", () => {
  reshape.ariaPressed = String(!isReshaping());
  show();
  element("board").focus({ preventScroll: true });
});
const reverse = button(
  "reverse",
  () => (keepTyped(), change(({ shapes }) => ({ cells: shapes[0].cells.toReversed() }))),
);
button("delete", () => (choice && erase(choice), choose()));
button("done", () => choose());

const sorted = (/** @type {number[]} */ cells) => String(cells.toSorted());

/** @param {Choice | undefined} wanted */
function find(wanted) {
  const pieces = puzzle.loaded?.opened?.pieces ?? [];
  const isNext = (/** @type {Piece} */ { kind, shapes }) =>
    kind === wanted?.next?.kind && sorted(shapes[0]?.cells ?? []) === sorted(wanted.next.cells);
  const piece = pieces.find(({ id }) => id === wanted?.id) ?? pieces.findLast(isNext);
  if (wanted && piece) wanted.id = piece.id;
  return piece;
}

export function chosen() {
  return find(choice);
}

export function isReshaping() {
  return reshape.ariaPressed === "true" && chosen() !== undefined;
}

/**
 * Strokes that are still on their way may move the piece in the list, or change it.
 * @param {(piece: Piece) => Change | undefined} wanted without any cells, the piece goes
 */
export function change(wanted, target = choice) {
  draw(({ pieces }) => {
    const piece = find(target);
    const { cells, values = [] } = (piece && wanted(piece)) ?? {};
    if (!target || !piece || (!cells && values.length === 0)) return undefined;
    target.next = { kind: piece.kind, cells: cells ?? piece.shapes[0].cells };
    return { tool: cells?.length === 0 ? "erase" : "change", piece: pieces.indexOf(piece), cells, values };
  });
}

/** @param {Choice} target */
export function erase(target) {
  change(() => ({ cells: [] }), target);
}

/** Writes the numbers that were typed for it, and tells whether there were any. */
export function keepTyped() {
  const values = chosen() ? takeChanges() : [];
  if (values.length > 0) change(() => ({ values }));
  return values.length > 0;
}

/**
 * @param {Piece} [piece] none ends the selection
 * @param {boolean} [reshapes] whether clicks then add and remove its cells
 */
export function choose(piece, reshapes = false) {
  if (!piece && !choice) return;
  keepTyped();
  choice = piece && { id: piece.id };
  reshape.ariaPressed = String(reshapes);
  if (piece) select([]);
  events.dispatchEvent(new Event("chosen"));
}

/**
 * A line grows at the end that the new cells touch, and loses a cell with all beyond it.
 * @param {number[]} line
 * @param {number[]} cells
 */
function reshapedLine(line, cells) {
  const [place, added] = [line.indexOf(cells[0]), cells.filter((cell) => !line.includes(cell))];
  const touches = (/** @type {number} */ end, /** @type {number} */ cell) =>
    Math.hypot(spotOf(end).x - spotOf(cell).x, spotOf(end).y - spotOf(cell).y) < 1.5;
  if (added.length === 0) return place === 0 ? line.slice(1) : line.slice(0, place);
  if (place !== 0 && touches(line[line.length - 1], added[0])) return [...line, ...added];
  if (touches(line[0], added[0])) return [...added.toReversed(), ...line];
  say("Go on from one of its ends.", "bad");
  return undefined;
}

/**
 * Adds cells to a piece, or takes them away if it has them all.
 * @param {number[]} cells
 */
export function toggleCells(cells, target = choice) {
  if (cells.length === 0) return;
  change(({ shapes: [{ style, cells: old }] }) => {
    const added = cells.filter((cell) => !old.includes(cell));
    if (!AREAS.includes(style)) return { cells: reshapedLine(old, cells) };
    return { cells: added.length > 0 ? [...old, ...new Set(added)] : old.filter((cell) => !cells.includes(cell)) };
  }, target);
}

export function show() {
  const piece = chosen();
  const style = piece?.shapes[0]?.style ?? "";
  element("chosen").hidden = !piece;
  element("chosen-title").textContent = titled(piece?.title ?? "");
  reshape.hidden = !piece?.movable || FIXED.includes(style) || (!piece.kind && style !== "cage");
  reverse.hidden = !piece?.movable || (AREAS.includes(style) && style !== "none") || style === "corner";
  const marks = (piece?.shapes ?? []).flatMap(({ cells }) => [
    patch(cells, "look", "look-edge"),
    AREAS.includes(style) || style === "corner" ? "" : sketch(cells),
  ]);
  element("roles").replaceChildren(...marks);
  element("reshaping").hidden = !isReshaping();
}
