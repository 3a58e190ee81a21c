// The setter's tools: how a press and a drag become a stroke, for each way that a clue is drawn.

import { cellAt, spotOf } from "./board.js";
import { element, make, say } from "./dom.js";
import { erasing } from "./eraser.js";
import { boxOf } from "./marks.js";
import { change, events, puzzle } from "./puzzle.js";
import { isAdding, select, selected, selecting } from "./selection.js";
import { draw, give } from "./strokes.js";

/**
 * @typedef {import("./api.js").Kind} Tool
 * @typedef {import("./board.js").Point} Point
 * @typedef {import("./selection.js").Drag} Drag
 * @typedef {[help: string, press: (point: Point, event: MouseEvent) => Drag | void]} Gesture
 */

/** @type {(name: string, style: string, required?: string[]) => Tool} */
const plain = (name, style, required = []) => ({ name, style, required, optional: [] });
const [GIVENS, CAGE, SIGN] = [plain("Givens", "givens"), plain("Cage", "cage", ["total"]), plain("Less than", "line")];
const [REGIONS, ERASER] = [plain("Regions", "regions"), plain("Erase", "erase")];
const form = element("values", HTMLFormElement);

/** @type {Tool} */
let tool = GIVENS;
/** @type {string | undefined} The way in which the selected cell's outside clue points. */
let toward;
let listed = "";

/** Draws the tool's clue on the selected cells. */
export function finish() {
  const cells = selected();
  const values = [...form.querySelectorAll("input")].map(({ name, value }) => [name, value]);
  if (cells.length === 0 || [GIVENS, REGIONS].includes(tool)) return;
  if (tool === ERASER) erase({ x: spotOf(cells[0]).x + 0.5, y: spotOf(cells[0]).y + 0.5 });
  else if (tool === CAGE) draw({ tool: "cage", cells, total: values[0][1] });
  else if (tool === SIGN) draw({ tool: "sign", cells });
  else draw({ tool: "clue", kind: tool.name, cells, toward, arguments: values });
  for (const input of form.querySelectorAll("input")) if (tool.required.includes(input.name)) input.value = "";
  toward = undefined;
  select([]);
  element("board").focus({ preventScroll: true });
}

/** Asks for the values that the clue needs, or else draws it. */
export function proceed() {
  if (tool.required.length > 0 && selected().length > 0) form.querySelector("input")?.focus();
  else finish();
}

/** @param {Point} point */
function erase(point) {
  draw((opened) => erasing(point, opened));
}

/** @param {Point[]} points */
function cellsAt(...points) {
  const cells = points.flatMap((point) => cellAt(point) ?? []);
  return cells.length === points.length ? cells : [];
}

/**
 * A line, which may be drawn back along itself, and closed.
 * @param {Point} point
 * @param {(point: Point) => number[]} [clicked] the cells that a click without a drag means
 * @returns {Drag}
 */
function line(point, clicked) {
  select(cellsAt(point), true);
  return {
    enter(cell) {
      const cells = selected();
      select(cells.at(-2) === cell ? cells.slice(0, -1) : [...cells, cell], true);
    },
    release() {
      if (selected().length < 2) select(clicked?.(point) ?? []);
      proceed();
    },
  };
}

/** @param {Point} point */
function acrossEdge({ x, y }) {
  const isUpright = Math.abs(x - Math.round(x)) < Math.abs(y - Math.round(y));
  const side = (/** @type {number} */ by) => (isUpright ? { x: Math.round(x) + by, y } : { x, y: Math.round(y) + by });
  return cellsAt(side(-0.5), side(0.5));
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
  proceed();
}

/** Each cell's region: as it is being painted, or else as the puzzle has it. */
export function regions() {
  const board = puzzle.loaded?.opened?.board;
  const names = board?.cells.map((_, cell) => boxOf(board, cell) ?? String(spotOf(cell).y)) ?? [];
  const [order, painted] = [[...new Set(names)], puzzle.state.regions];
  return painted?.length === names.length ? painted : names.map((name) => order.indexOf(name));
}

/**
 * Gives cells to the region of the first. The document changes once every region has the right size.
 * @param {number[]} cells
 */
function paintRegion(cells) {
  const old = regions();
  const labels = old.map((label, cell) => (cells.includes(cell) ? old[cells[0]] : label));
  const sizes = labels.map((label) => labels.filter((other) => other === label).length);
  select([]);
  if (cells.length < 2) return;
  if (sizes.every((size) => size === puzzle.loaded?.opened?.board.digits.length)) draw({ tool: "regions", labels });
  else change({ regions: labels });
}

/** @type {Gesture} */
const AREA = [
  "Drag over the cells, or add them with Ctrl or Multi and press Enter.",
  (point, event) => ({
    ...selecting(point, event),
    release: () => (isAdding(event) && tool.required.length === 0) || proceed(),
  }),
];
/** @type {Gesture} */
const EDGE = ["Click the edge between two cells.", (point) => line(point, acrossEdge)];
/** @type {Gesture} */
const LINE = ["Drag from the first cell to the last.", (point) => line(point)];
/** @type {Record<string, Gesture>} By the style in which the tool's clue is drawn. */
const GESTURES = {
  givens: ["Select cells, and type their digit.", selecting],
  regions: [
    "Drag from a region over the cells that it should take.",
    (point, event) => ({ ...selecting(point, event), release: () => paintRegion(selected()) }),
  ],
  erase: ["Click a clue or a given.", erase],
  corner: [
    "Click a corner of four cells.",
    ({ x, y }) => ({
      release() {
        select(
          cellsAt(
            ...[-0.5, 0.5].flatMap((down) =>
              [-0.5, 0.5].map((right) => ({ x: Math.round(x) + right, y: Math.round(y) + down })),
            ),
          ),
        );
        proceed();
      },
    }),
  ],
  outside: [
    "Click beside the grid, or drag from there along a diagonal.",
    (point) => (cellAt(point) === undefined ? { release: (to) => pointInward(point, to) } : line(point)),
  ],
  ...Object.fromEntries(["cage", "shade", "circle", "square", "none"].map((style) => [style, AREA])),
  ...Object.fromEntries(["white-dot", "black-dot", "letter"].map((style) => [style, EDGE])),
};

/**
 * @param {Point} point
 * @param {MouseEvent} event
 */
export function press(point, event) {
  toward = undefined;
  say();
  return (GESTURES[tool.style] ?? LINE)[1](point, event);
}

/**
 * A digit goes to the value that the tool waits for, or else is a given.
 * @param {number} digit
 */
export function type(digit) {
  const [board, cells, input] = [puzzle.loaded?.opened?.board, selected(), form.querySelector("input")];
  if (!board) return;
  if (input && tool.required.length > 0 && cells.length > 0) {
    input.value += board.digits[digit].value;
    input.focus();
  } else give(cells, cells.every((cell) => board.cells[cell].digit === digit) ? null : digit);
}

export function confirm() {
  if (tool === REGIONS) paintRegion(selected());
  else proceed();
}

export function isPaintingRegions() {
  return tool === REGIONS;
}

/** @param {Tool} chosen */
function choose(chosen) {
  tool = chosen;
  listed = "";
  select([]);
  events.dispatchEvent(new Event("change"));
  element("board").focus({ preventScroll: true });
}

export function chooseRegions() {
  choose(REGIONS);
}

/** @param {string} name */
export function chooseKind(name) {
  const kind = puzzle.loaded?.opened?.kinds.find((one) => one.name === name);
  if (kind) choose(kind);
}

/** Offers a tool for each kind of clue that the document declares. */
export function showTools() {
  const kinds = puzzle.loaded?.opened?.kinds ?? [];
  if (JSON.stringify(kinds) === listed) return;
  listed = JSON.stringify(kinds);
  const tools = [GIVENS, CAGE, ...kinds, SIGN, REGIONS, ERASER];
  tool = tools.find(({ name }) => name === tool.name) ?? GIVENS;
  const title = (/** @type {string} */ name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ");
  element("tools").replaceChildren(
    ...tools.map((one) =>
      make("button", { ariaPressed: String(one === tool), onclick: () => choose(one) }, title(one.name)),
    ),
  );
  element("how").textContent = (GESTURES[tool.style] ?? LINE)[0];
  const field = (/** @type {string} */ name) => {
    const placeholder = tool === CAGE ? "15, 24* …" : tool.required.includes(name) ? "" : "optional";
    return make("label", {}, `${title(name)} `, make("input", { name, placeholder, autocomplete: "off" }));
  };
  const fields = [...tool.required, ...tool.optional].map(field);
  form.replaceChildren(
    ...fields,
    ...([GIVENS, REGIONS, ERASER].includes(tool) ? [] : [make("button", {}, "Draw on the selected cells")]),
  );
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  finish();
});
