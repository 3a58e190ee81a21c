// The server's picture, with places to click laid over it.

import { element } from "./page.js";

/** @typedef {import("./api.js").BoardMap} BoardMap */

const SVG = "http://www.w3.org/2000/svg";
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const frame = element("board", HTMLElement);
const targets = document.createElementNS(SVG, "g");
const cursor = shape("rect", { class: "chosen" });

export const board = {
  /** @type {BoardMap | undefined} */
  map: undefined,
  /** @type {number | undefined} */
  chosen: undefined,
  /** @type {(cell: number, digit: number) => void} */
  onCandidate: () => {},
  /** @type {(cell: number, digit: number | undefined) => void} Without a digit, the key was one that erases. */
  onKey: () => {},
};

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function shape(name, attributes) {
  const made = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  return made;
}

/**
 * Shows a picture of the position that was last mapped.
 * @param {string} picture
 */
export function draw(picture) {
  const svg = new DOMParser().parseFromString(picture, "image/svg+xml").documentElement;
  frame.replaceChildren(svg);
  svg.append(targets);
  setStale(false);
}

/** Takes the picture away, so that no view shows or changes the puzzle of another. */
export function clear() {
  Object.assign(board, { map: undefined, onCandidate: () => {}, onKey: () => {} });
  element("name", HTMLElement).textContent = "";
  targets.replaceChildren();
  frame.replaceChildren();
}

/** @param {boolean} isStale */
export function setStale(isStale) {
  frame.classList.toggle("stale", isStale);
}

/**
 * Shows a position, and the cells that the reply blames.
 * @param {import("./api.js").Reply} reply
 * @param {"cells" | "candidates" | "nothing"} clickable
 */
export function showPosition(reply, clickable) {
  if (!reply.board || !reply.picture) return;
  const { side, radius, digits, cells } = (board.map = reply.board);
  const shapes = cells.flatMap(({ name, corner: [x, y], marks }, cell) => {
    if (clickable === "nothing") return [];
    const square = shape("rect", { x, y, width: side, height: side, class: "target", "data-cell": cell, "data-name": name });
    const circles = marks.filter(() => clickable === "candidates").map((digit) => {
      const { offset, value } = digits[digit];
      const data = { "data-cell": cell, "data-digit": digit, "data-name": `${value}${name}` };
      return shape("circle", { cx: x + offset[0], cy: y + offset[1], r: radius, class: "target", ...data });
    });
    return [square, ...circles];
  });
  targets.replaceChildren(...shapes);
  element("name", HTMLElement).textContent = reply.name ?? "";
  blame(reply.cells);
  choose(clickable === "nothing" ? undefined : board.chosen);
  draw(reply.picture);
}

/** @param {string[]} names */
export function blame(names = []) {
  targets.querySelectorAll(".blamed").forEach((mark) => mark.remove());
  const { side = 0, cells = [] } = board.map ?? {};
  for (const { corner: [x, y] } of cells.filter(({ name }) => names.includes(name))) {
    targets.append(shape("rect", { x, y, width: side, height: side, class: "blamed" }));
  }
}

/** @param {number | undefined} index */
function choose(index) {
  const cell = board.map?.cells[index ?? -1];
  board.chosen = cell && index;
  if (!cell || !board.map) return cursor.remove();
  const { side, digits } = board.map;
  const attributes = { x: cell.corner[0], y: cell.corner[1], width: side, height: side };
  for (const [key, value] of Object.entries(attributes)) cursor.setAttribute(key, String(value));
  targets.append(cursor);
  const content = (cell.digit === null ? cell.marks : [cell.digit]).map((digit) => digits[digit].symbol);
  element("cursor", HTMLElement).textContent = `${cell.name} ${cell.digit === null ? "may be" : "is"} ${content.join(" ")}`;
}

/** Goes to the nearest cell in a direction, across any gap. @param {[number, number]} direction */
function move([right, down]) {
  const cells = board.map?.cells ?? [];
  if (board.chosen === undefined) return choose(0);
  const [x, y] = cells[board.chosen].corner;
  const ahead = cells.filter(({ corner }) => Math.sign(corner[0] - x) === right && Math.sign(corner[1] - y) === down);
  const nearest = ahead.at(right + down > 0 ? 0 : -1);
  if (nearest) choose(cells.indexOf(nearest));
}

frame.addEventListener("click", ({ target }) => {
  const { cell, digit } = target instanceof SVGElement ? target.dataset : {};
  if (digit !== undefined) board.onCandidate(Number(cell), Number(digit));
  else choose(cell === undefined ? undefined : Number(cell));
});

frame.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || !targets.querySelector(".target")) return;
  const symbols = board.map?.digits.map(({ symbol }) => symbol) ?? [];
  const digit = [event.key, event.key.toUpperCase()].map((key) => symbols.indexOf(key)).find((place) => place >= 0);
  if (Object.hasOwn(ARROWS, event.key)) move(ARROWS[event.key]);
  else if (board.chosen === undefined) return;
  else if (digit !== undefined || ["Backspace", "Delete"].includes(event.key)) board.onKey(board.chosen, digit);
  else return;
  event.preventDefault();
});
