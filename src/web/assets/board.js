// The grid's frame: the engine's drawings, lights on cells, and where the pointer is.

import { drawn, element, make, shape } from "./dom.js";

/**
 * @typedef {import("./api.js").Opened} Opened
 * @typedef {import("./api.js").Overlay} Overlay
 * @typedef {{x: number, y: number}} Point in cells, from the top left corner of r1c1
 */

export const frame = element("board");
const pointers = element("pointers", SVGSVGElement);
/** As the engine spells it. On a dark page, cells that may be black need a lighter ground. */
const BLACK = "#000000";
const SIDES = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

/** @type {Opened | undefined} */
let shown;
/** @type {Map<string, number>} */
let cellsBySpot = new Map();

/** @param {number} cell */
export function spotOf(cell) {
  const [x, y] = shown?.board.cells[cell]?.corner.map((length) => length / (shown?.board.side ?? 1)) ?? [NaN, NaN];
  return { x, y };
}

/** @param {Point} point */
export function cellAt({ x, y }) {
  return cellsBySpot.get(`${Math.floor(x)} ${Math.floor(y)}`);
}

/**
 * @param {MouseEvent} event
 * @returns {Point}
 */
export function pointOf({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(pointers.getScreenCTM()?.inverse());
  const side = shown?.board.side ?? 1;
  return { x: x / side, y: y / side };
}

/**
 * @param {Opened | undefined} opened
 * @param {number} room the least margin, in cells
 */
export function showGround(opened, room) {
  const isNew = opened !== shown;
  shown = opened;
  const spots = opened?.board.cells.map((_, cell) => spotOf(cell)) ?? [];
  cellsBySpot = new Map(spots.map(({ x, y }, cell) => [`${x} ${y}`, cell]));
  if (isNew) {
    const hasShades = opened?.markings.some(({ values }) => values.some(({ sign }) => sign.includes(BLACK)));
    element("paper").replaceChildren(hasShades ? patch([...spots.keys()], "paper", "") : "");
    element("ground").replaceChildren(drawn(opened?.ground.svg ?? ""));
  }
  if (opened) for (const layer of frame.children) layer.setAttribute("viewBox", viewBox(opened, room));
}

/**
 * @param {Opened} opened
 * @param {number} room the least margin, in cells
 */
export function viewBox({ board: { side, cells }, margins }, room) {
  const [near, far] = margins.map((margin) => Math.max(margin, room * side));
  const extents = [0, 1].map((axis) => Math.max(...cells.map(({ corner }) => corner[axis])) + side + near + far);
  return [-near, -near, ...extents].join(" ");
}

/** @param {number} cell */
export function centreOf(cell) {
  const { x, y } = spotOf(cell);
  return { x: x + 0.5, y: y + 0.5 };
}

/**
 * The cells at these points, or none unless each has one.
 * @param {Point[]} points
 */
export function cellsAt(...points) {
  const cells = points.flatMap((point) => cellAt(point) ?? []);
  return cells.length === points.length ? cells : [];
}

/**
 * The two cells of the edge that is nearest to a point.
 * @param {Point} point
 * @param {number} [reach] how far it may be
 */
export function acrossEdge({ x, y }, reach = 0.5) {
  const [right, down] = [x, y].map((place) => Math.abs(place - Math.round(place)));
  const side = (/** @type {number} */ by) =>
    right < down ? { x: Math.round(x) + by, y } : { x, y: Math.round(y) + by };
  return Math.min(right, down) <= reach ? cellsAt(side(-0.5), side(0.5)) : [];
}

let fogShown = "";

/** @param {string} svg */
export function showFog(svg) {
  if (svg !== fogShown) element("fog").replaceChildren(drawn((fogShown = svg)));
}

/** @type {[Overlay | undefined, Opened | undefined]} */
let overlaid = [undefined, undefined];

/**
 * @param {Overlay} [overlay]
 * @param {boolean} [hasDigits] whether it takes the place of the player's digits and marks
 */
export function showOverlay(overlay, hasDigits = false) {
  frame.classList.toggle("covered", hasDigits && overlay !== undefined);
  const visible = overlay?.svg || overlay?.legend.length ? overlay : undefined;
  if (visible === overlaid[0] && shown === overlaid[1]) return;
  overlaid = [visible, shown];
  element("overlay").replaceChildren(drawn(visible?.svg ?? ""));
  const entries = [...(visible?.legend ?? []), ...(shown?.ground.legend ?? [])];
  const sample = (/** @type {string} */ sign) =>
    sign ? shape("svg", { viewBox: "-18 -11 36 22", class: "printed" }, drawn(sign)) : "";
  element("legend").replaceChildren(...entries.map(([sign, meaning]) => make("li", {}, sample(sign), meaning)));
}

/**
 * The cells filled, and the edge around them.
 * @param {number[]} cells
 * @param {string} fill a class
 * @param {string} edge a class
 */
export function patch(cells, fill, edge) {
  const side = shown?.board.side ?? 0;
  const members = new Set(cells.filter((cell) => shown?.board.cells[cell]));
  let [area, border] = ["", ""];
  for (const cell of members) {
    const { x, y } = spotOf(cell);
    area += `M${x * side} ${y * side}h${side}v${side}h${-side}z`;
    for (const [right, down] of SIDES) {
      if (members.has(cellAt({ x: x + right, y: y + down }) ?? -1)) continue;
      border += `M${(x + Math.max(right, 0)) * side} ${(y + Math.max(down, 0)) * side}${right ? "v" : "h"}${side}`;
    }
  }
  return shape("g", {}, shape("path", { d: area, class: fill }), shape("path", { d: border, class: edge }));
}

/**
 * A line through the middles of the cells.
 * @param {number[]} cells
 */
export function sketch(cells) {
  const side = shown?.board.side ?? 0;
  const points = cells.map(spotOf).map(({ x, y }) => `${(x + 0.5) * side},${(y + 0.5) * side}`);
  return shape("polyline", { points: points.join(" "), class: "sketch" });
}

/**
 * A few characters in a cell's top left corner.
 * @param {number} cell
 * @param {string} text
 * @param {string} tone a class
 */
export function tag(cell, text, tone) {
  const [x, y] = shown?.board.cells[cell]?.corner ?? [0, 0];
  return shape("text", { x: x + 5, y: y + 17, class: `tag ${tone}` }, text);
}

/**
 * Marks groups of cells, in place of the last. The whole grid needs no mark.
 * @param {number[][]} [groups]
 * @param {"look" | "named" | "wrong"} [tone]
 */
export function light(groups = [], tone = "look") {
  const distinct = new Map(
    groups
      .filter((cells) => cells.length > 0 && cells.length !== shown?.board.cells.length)
      .map((cells) => [String(cells), cells]),
  );
  element("lights").replaceChildren(...[...distinct.values()].map((cells) => patch(cells, tone, `${tone}-edge`)));
}

/**
 * Lights cells for as long as the pointer is on an element.
 * @template {HTMLElement} T
 * @param {T} target
 * @param {number[]} cells
 */
export function pointingAt(target, cells) {
  target.onpointerenter = () => {
    const glow = patch(cells, "look", "look-edge");
    element("lights").append(glow);
    target.onpointerleave = () => glow.remove();
  };
  return target;
}

/** @param {string[]} [names] of cells, or of their layers and edges: `r1c1.shade`, `r1c1-r1c2.region` */
export function cellsNamed(names = []) {
  const grounds = names.flatMap((name) => name.split(".")[0].split("-"));
  return shown?.board.cells.flatMap(({ name }, cell) => (grounds.includes(name) ? [cell] : [])) ?? [];
}
