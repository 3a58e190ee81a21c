// Paints digits, marks and colours. Only the cells that changed are drawn again.

import { element, shape } from "./dom.js";

/**
 * @typedef {import("./api.js").Board} Board
 * @typedef {object} Look
 * @property {number} [digit]
 * @property {boolean} [isGiven]
 * @property {number[]} [corner]
 * @property {number[]} [centre]
 * @property {number[]} [candidates] each in its own place
 * @property {number[]} [colours]
 * @property {number[]} [clashes] the digits that a peer holds
 */

const TINTS = ["#9e9e9e", "#66bb3a", "#d05ce3", "#ff8a30", "#f0453a", "#ffd600", "#2f9bf0", "#1fc7b0", "#8d5b3c"];
/** Where corner marks go, in cells: the corners first, then the sides. */
const CORNERS = [
  [0.2, 0.22],
  [0.8, 0.22],
  [0.2, 0.8],
  [0.8, 0.8],
  [0.5, 0.22],
  [0.5, 0.8],
  [0.2, 0.5],
  [0.8, 0.5],
  [0.5, 0.5],
];

/** @type {{board?: Board, looks: string[]}} */
let painted = { looks: [] };

/** @param {number} colour */
export function tint(colour) {
  return TINTS[colour] ?? `hsl(${colour * 47} 70% 55%)`;
}

/**
 * @param {Board} board
 * @param {Look} look
 */
function writing(
  { side, radius, digits },
  { digit, isGiven, corner = [], centre = [], candidates = [], clashes = [] },
) {
  const clash = (/** @type {number} */ one) => (clashes.includes(one) ? "clash" : "");
  const middle = { x: side / 2, y: side / 2 };
  if (digit !== undefined)
    return [
      shape("text", { ...middle, class: `digit ${isGiven ? "given" : ""} ${clash(digit)}` }, digits[digit].symbol),
    ];

  // The marks of a cage's cell keep clear of its total.
  const top = digits[0].offset[1] / side;
  const places = CORNERS.slice(0, corner.length).sort((a, b) => a[1] - b[1] || a[0] - b[0]);
  const corners = corner.map((one, index) => {
    const [x, y] = places[index] ?? [0.2 + 0.12 * (index - CORNERS.length), 0.65];
    return shape(
      "text",
      { x: x * side, y: Math.max(y, top) * side, class: `corner ${clash(one)}` },
      digits[one].symbol,
    );
  });
  const row = (/** @type {number[]} */ listed, /** @type {string} */ kind) => {
    const size = Math.min(17, (side * 1.5) / listed.length);
    const symbols = listed.map((one) => shape("tspan", { class: clash(one) }, digits[one].symbol));
    return shape("text", { ...middle, "font-size": size, class: kind }, ...symbols);
  };
  if (centre.length > 0) return [...corners, row(centre, "centre")];
  if (corner.length > 0) return candidates.length > 0 ? [...corners, row(candidates, "automatic")] : corners;
  return candidates.map((one) => {
    const [x, y] = digits[one].offset;
    return shape("text", { x, y, "font-size": radius * 1.62, class: "automatic" }, digits[one].symbol);
  });
}

/**
 * @param {Board} board
 * @param {Look} look
 */
function stripes({ side }, { colours = [] }) {
  const width = side / colours.length;
  return colours.map((colour, index) => shape("rect", { x: index * width, width, height: side, fill: tint(colour) }));
}

/**
 * @param {Board | undefined} board
 * @param {Look[]} looks one for each cell
 */
export function paint(board, looks) {
  const [entries, colours] = [element("entries"), element("colours")];
  if (board !== painted.board) {
    painted = { board, looks: [] };
    for (const layer of [entries, colours]) {
      layer.replaceChildren(
        ...(board?.cells ?? []).map(({ name, corner }) =>
          shape("g", { transform: `translate(${corner})`, "data-cell": name }),
        ),
      );
    }
  }
  looks.forEach((look, cell) => {
    const key = JSON.stringify(look);
    if (!board || key === painted.looks[cell]) return;
    painted.looks[cell] = key;
    entries.children[cell].replaceChildren(...writing(board, look));
    colours.children[cell].replaceChildren(...stripes(board, look));
  });
}
