// The setter's tools, and the stroke that each makes of some cells.

import { cellAt, centreOf } from "./board.js";
import { erase, toggleCells } from "./chosen.js";
import { titled } from "./dom.js";
import { digitAt, piecesAt } from "./hits.js";
import { puzzle } from "./puzzle.js";
import { paintRegion, restartRegions } from "./regions.js";
import { draw, give } from "./strokes.js";

/**
 * @typedef {import("./api.js").Opened} Opened
 * @typedef {{cells: number[], toward?: string, values: [string, string][]}} Draft
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} style how it is drawn, which says how it is used
 * @property {(draft: Draft, settle: (isDrawn: boolean) => void) => void} [use]
 * @property {string} [kind]
 * @property {string[]} [required] the values that it waits for
 * @property {string[]} [optional]
 * @property {string} [help]
 * @property {[label: string, act: () => void][]} [actions]
 */

/** @type {Tool} */
export const GIVENS = { name: "Givens", style: "givens" };
/** @type {Tool} */
export const SELECT = { name: "Select", style: "select" };
/** @type {Tool} */
export const ERASER = { name: "Erase", style: "erase", use: ({ cells }) => eraseAt(centreOf(cells[0])) };
/** @type {Tool} */
export const REGIONS = {
  name: "Regions",
  style: "area",
  help: "Drag from a region over the cells that it should take.",
  use: ({ cells }) => paintRegion(cells),
  actions: [
    ["Start again", restartRegions],
    ["Reset to boxes", () => draw({ tool: "boxes" })],
  ],
};
/** @type {Tool} */
const CAGE = {
  name: "Cage",
  style: "cage",
  required: ["total"],
  use: ({ cells, values }, settle) => draw({ tool: "cage", cells, total: values[0][1] }, settle),
};
/** @type {Tool} */
const SIGN = {
  name: "Less than",
  style: "line",
  help: "Drag from the smaller digit to the larger.",
  use: ({ cells }) => draw({ tool: "sign", cells }),
};
/** @type {Tool} */
const FOG = {
  name: "Fog",
  style: "area",
  help: "Click or drag over the cells that are lit at the start. Again puts them back in fog.",
  use: ({ cells }) =>
    draw(({ fog }) => {
      const others = fog?.lit.filter((cell) => !cells.includes(cell)) ?? [];
      return { tool: "fog", lit: fog?.lit.includes(cells[0]) ? others : [...others, ...cells] };
    }),
  actions: [["No fog", () => draw({ tool: "fog", lit: null })]],
};

/**
 * Erases a given or a clue. Of a set of circles or squares, only the one goes.
 * @param {import("./board.js").Point} point
 */
export function eraseAt(point) {
  const [opened, cell] = [puzzle.loaded?.opened, cellAt(point)];
  const hit = opened && piecesAt(point, opened).at(0);
  if (cell !== undefined && opened?.board.cells[cell].given && digitAt(point) < (hit?.score ?? Infinity))
    give([cell], null);
  else if (hit && cell !== undefined && isSet(hit.piece)) toggleCells([cell], { id: hit.piece.id });
  else if (hit) erase({ id: hit.piece.id });
}

/** @param {import("./api.js").Piece} piece */
export function isSet({ shapes, movable }) {
  return movable && ["circle", "square"].includes(shapes[0].style);
}

/**
 * @param {import("./api.js").Kind} kind
 * @returns {Tool}
 */
function ofKind({ name, style, required, optional, gathers }) {
  /** @type {Tool["use"]} */
  const use = ({ cells, toward, values }, settle) =>
    draw(({ pieces }) => {
      const piece = gathers ? pieces.findLastIndex(({ kind, movable }) => kind === name && movable) : -1;
      if (piece < 0) return { tool: "clue", kind: name, cells, toward, arguments: values };
      return { tool: "change", piece, cells: [...new Set([...pieces[piece].shapes[0].cells, ...cells])], values: [] };
    }, settle);
  return { name: titled(name), kind: name, style, required, optional, use };
}

/**
 * @param {Opened["paths"][0]} path
 * @returns {Tool[]}
 */
function ofPath([path, isLoop]) {
  /** @type {(word: string, last: boolean) => Tool} */
  const end = (word, last) => ({
    name: titled(`${path} ${word}`),
    style: "area",
    help: "Click a cell.",
    use: ({ cells }) => draw({ tool: "end", path, cell: cells[0], last }),
  });
  /** @type {Tool} */
  const walls = {
    name: titled(`${path} walls`),
    style: "wall",
    help: "Click an edge to put a wall there, or to take it away.",
    use: ({ cells }) =>
      cells.slice(1).forEach((cell, index) => draw({ tool: "wall", path, cells: [cells[index], cell] })),
  };
  return isLoop ? [walls] : [end("start", false), end("end", true), walls];
}

/** @param {Opened | undefined} opened */
export function toolsFor(opened) {
  return [
    GIVENS,
    SELECT,
    CAGE,
    ...(opened?.kinds ?? []).map(ofKind),
    ...(opened?.paths ?? []).flatMap(ofPath),
    SIGN,
    REGIONS,
    FOG,
    ERASER,
  ];
}
