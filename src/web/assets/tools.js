// Using a tool: how a press and a drag select a clue, or become the cells of a new one.

import { acrossEdge, cellAt, cellsAt, centreOf, tag } from "./board.js";
import * as clue from "./chosen.js";
import { element, make, say } from "./dom.js";
import { fill, focusField, showFields, typedValues } from "./fields.js";
import { DIGIT, GIVEN, MARK, digitAt, piecesAt } from "./hits.js";
import { events, puzzle } from "./puzzle.js";
import { isAdding, select, selected, selecting, tracing } from "./selection.js";
import { ERASER, GIVENS, REGIONS, SELECT, eraseAt, isSet, toolsFor } from "./toolbox.js";

/**
 * @typedef {import("./toolbox.js").Tool} Tool
 * @typedef {import("./board.js").Point} Point
 * @typedef {import("./selection.js").Drag} Drag
 * @typedef {object} Gesture
 * @property {string} help
 * @property {(point: Point, event: MouseEvent) => Drag} drag
 * @property {(from: Point, to: Point) => void} [click] selects what a press that enters no other cell means
 */

/** @type {Tool} */
let tool = GIVENS;
/** @type {string | undefined} The way in which the selected cell's outside clue points. */
let toward;
let listed = "";

/** @type {Gesture} */
const AREA = { help: "Drag over the cells, or add them with Ctrl or Multi and press Enter.", drag: selecting };
/** @type {Gesture} */
const EDGE = { help: "Click the edge between two cells.", drag: tracing, click: (point) => select(acrossEdge(point)) };
/** @type {Gesture} */
const LINE = { help: "Drag from the first cell to the last.", drag: tracing, click: () => select([]) };
/** @type {Record<string, Gesture>} By the style in which the tool's clue is drawn. */
const GESTURES = {
  givens: { help: "Select cells, and type their digit.", drag: selecting },
  select: { ...LINE, help: "Click a clue. Another click takes the one beneath it." },
  erase: { ...LINE, help: "Click a clue or a given." },
  corner: { help: "Click a corner of four cells.", drag: tracing, click: aroundCorner },
  outside: {
    help: "Click beside the grid, or drag from there along a diagonal.",
    drag: (point) => (cellAt(point) === undefined ? (select([]), {}) : tracing(point)),
    click: (from, to) => (cellAt(from) === undefined ? pointInward(from, to) : select([])),
  },
  ...Object.fromEntries([...clue.AREAS, "area"].map((style) => [style, AREA])),
  ...Object.fromEntries(["white-dot", "black-dot", "letter", "wall"].map((style) => [style, EDGE])),
};

const gesture = () => GESTURES[tool.style] ?? LINE;
const required = () => typedValues().filter(([name]) => tool.required?.includes(name));

/** @param {Point} point */
function aroundCorner({ x, y }) {
  const sides = [-0.5, 0.5];
  select(
    cellsAt(...sides.flatMap((down) => sides.map((right) => ({ x: Math.round(x) + right, y: Math.round(y) + down })))),
  );
}

/**
 * @param {Point} from beside the grid
 * @param {Point} to
 */
function pointInward(from, to) {
  const [x, y] = [Math.floor(from.x), Math.floor(from.y)];
  const [far, heading] = [
    Math.hypot(to.x - from.x, to.y - from.y) > 0.5,
    Math.round(Math.atan2(to.y - from.y, to.x - from.x) / (Math.PI / 4)) * (Math.PI / 4),
  ];
  const ways = far
    ? [[Math.round(Math.cos(heading)), Math.round(Math.sin(heading))]]
    : [
        [1, 0],
        [-1, 0],
        [0, 1],
        [0, -1],
        [1, 1],
        [-1, 1],
        [1, -1],
        [-1, -1],
      ];
  const way = ways.find(([right, down]) => cellAt({ x: x + right, y: y + down }) !== undefined);
  select(way ? cellsAt({ x: x + way[0], y: y + way[1] }) : []);
  toward = way && [["up", "", "down"][way[1] + 1], ["left", "", "right"][way[0] + 1]].filter(Boolean).join("-");
}

/** Uses the tool on the selected cells. A clue that is refused comes back, so that its number can be mended. */
function finish() {
  const [draft, used] = [{ cells: selected(), toward, values: typedValues() }, tool];
  if (draft.cells.length === 0 || !tool.use) return;
  toward = undefined;
  select([]);
  fill(required().map(([name]) => [name, ""]));
  element("board").focus({ preventScroll: true });
  tool.use(draft, (isDrawn) => {
    if (isDrawn || tool !== used || !tool.required?.length || selected().length > 0 || clue.chosen()) return;
    select(draft.cells);
    toward = draft.toward;
    fill(draft.values);
    focusField();
  });
}

/** Asks for the values that the clue needs, or else draws it. */
function proceed() {
  if (required().length > 0 && selected().length > 0) focusField();
  else finish();
}

/** A number that was typed without Enter is kept when the setter goes on to something else. */
export function keepTyped() {
  if (clue.chosen()) clue.keepTyped();
  else if (required().some(([, value]) => value.trim())) finish();
}

/**
 * The piece that a click selects. A tool that draws by a click passes over the clues of other styles, unless a small
 * mark is hit, and the givens' tool over all that runs through the middle of a cell.
 * @param {Point} point
 * @param {import("./api.js").Piece | undefined} before
 */
function pieceAt(point, before) {
  const isWanted = (/** @type {{style: string, score: number}} */ { style, score }) => {
    if (tool === GIVENS) return score < GIVEN && digitAt(point) !== DIGIT;
    if (["area", "wall"].includes(tool.style)) return false;
    return gesture() === LINE || tool === SELECT || score < MARK + 1 || (style === tool.style && gesture() === AREA);
  };
  const opened = puzzle.loaded?.opened;
  return next(opened ? piecesAt(point, opened).filter(isWanted) : [], before);
}

/**
 * The piece beneath the one that was selected, or else the topmost.
 * @param {{piece: import("./api.js").Piece}[]} hits
 * @param {import("./api.js").Piece | undefined} before
 */
function next(hits, before) {
  return hits.at((hits.findIndex(({ piece }) => piece.id === before?.id) + 1) % hits.length)?.piece;
}

/**
 * @param {Point} point
 * @param {import("./api.js").Piece | undefined} before
 */
function pick(point, before) {
  const piece = pieceAt(point, before);
  if (piece) clue.choose(piece, isSet(piece));
  if (piece?.values.some(([, value]) => value) || piece?.shapes[0]?.style === "cage") focusField();
  return piece !== undefined;
}

function reshape() {
  clue.toggleCells(selected());
  select([]);
}

/**
 * @param {Point} point
 * @param {MouseEvent} event
 * @returns {Drag | void}
 */
export function press(point, event) {
  const [before, adds] = [clue.chosen(), isAdding(event) && gesture().drag === selecting];
  say();
  if (!adds) keepTyped();
  if (clue.isReshaping() && cellAt(point) !== undefined) return { ...tracing(point), release: reshape };
  clue.choose();
  toward = undefined;
  if (tool === ERASER) return eraseAt(point);
  const release = (/** @type {Point} */ to) => {
    const isClick = selected().length < 2;
    if (adds) return void (required().length > 0 && focusField());
    if (isClick && Math.hypot(to.x - point.x, to.y - point.y) < 0.5 && pick(point, before)) return;
    if (isClick || tool === SELECT) gesture().click?.(point, to);
    proceed();
  };
  return { ...gesture().drag(point, event), release };
}

/** For the Enter key, and the keypad's OK. */
export function confirm() {
  const [cells, before] = [selected(), clue.chosen()];
  const opened = puzzle.loaded?.opened;
  element("board").focus({ preventScroll: true });
  if (!opened || clue.keepTyped()) return;
  if (clue.isReshaping()) reshape();
  else if (tool.use) finish();
  else if (cells.length === 1) {
    clue.choose(next(piecesAt(centreOf(cells[0]), opened), before));
    select(cells);
  }
}

export function isPaintingRegions() {
  return tool === REGIONS;
}

/** @param {(tool: Tool) => boolean} isWanted */
export function chooseTool(isWanted) {
  const wanted = toolsFor(puzzle.loaded?.opened).find(isWanted);
  if (!wanted) return;
  keepTyped();
  clue.choose();
  tool = wanted;
  select([]);
  events.dispatchEvent(new Event("change"));
  element("board").focus({ preventScroll: true });
}

/** Offers the tools, and the fields of the selected clue or else of the tool. */
export function showTools() {
  const [tools, piece] = [toolsFor(puzzle.loaded?.opened), clue.chosen()];
  const names = JSON.stringify(tools.map(({ name }) => name));
  tool = tools.find(({ name }) => name === tool.name) ?? GIVENS;
  if (names !== listed)
    element("tools").replaceChildren(
      ...tools.map(({ name }) => make("button", { onclick: () => chooseTool((one) => one.name === name) }, name)),
    );
  listed = names;
  for (const [place, one] of [...element("tools").children].entries()) one.ariaPressed = String(tools[place] === tool);
  element("how").textContent = piece ? "" : (tool.help ?? gesture().help);
  const field = (/** @type {string} */ name, /** @type {string} */ placeholder) => ({ name, value: "", placeholder });
  const own = [
    ...(tool.required ?? []).map((name) => field(name, "")),
    ...(tool.optional ?? []).map((name) => field(name, "optional")),
  ];
  showFields(
    piece?.id ?? JSON.stringify([tool.name, own]),
    piece?.values.map(([name, value]) => ({ name, value, placeholder: "" })) ?? own,
  );
  element("enter").hidden = piece ? piece.values.length === 0 : !tool.use || tool === ERASER;
  element("enter").textContent = piece ? "Change" : "Draw";
  element("tool-actions").replaceChildren(
    ...(piece ? [] : (tool.actions ?? [])).map(([label, onclick]) =>
      make("button", { type: "button", onclick }, label),
    ),
  );
  clue.show();
}

element("values").addEventListener("submit", (event) => {
  event.preventDefault();
  confirm();
});
// The number shows in its cell too, since a small screen may have scrolled its field away.
events.addEventListener("typed", () => {
  const cells = clue.chosen()?.shapes[0]?.cells ?? selected();
  element("selection").querySelector(".tag")?.remove();
  if (cells.length > 0) element("selection").append(tag(Math.min(...cells), typedValues()[0]?.[1] ?? "", "typed"));
});
