// Which clue or given lies under the pointer.

import { cellAt, centreOf } from "./board.js";

/**
 * @typedef {import("./api.js").Opened} Opened
 * @typedef {import("./api.js").Shape} Shape
 * @typedef {import("./board.js").Point} Point
 */

/** How near a point must be, in cells, to a small mark, to a digit, to a line and to a cage's outline. */
const REACH = { mark: 0.25, digit: 0.3, line: 0.2, outline: 0.15 };
/** What is hit, from the top of the picture down. A `NEAR` clue has only a cell in common with the point. */
export const [MARK, DIGIT, LINE, OUTLINE, GIVEN, FILL, NEAR, MISS] = [0, 1, 2, 3, 4, 5, 6, Infinity];

/** @type {(from: Point, to: Point, share: number) => Point} */
const along = (from, to, share) => ({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
/** @type {(a: Point, b: Point) => number} */
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * @param {Point} point
 * @param {Point[]} points the corners of a line
 */
function fromLine(point, points) {
  const distances = points.map((to, index) => {
    const from = points[Math.max(index - 1, 0)];
    const reach = (point.x - from.x) * (to.x - from.x) + (point.y - from.y) * (to.y - from.y);
    return apart(point, along(from, to, Math.min(Math.max(reach / (apart(from, to) ** 2 || 1), 0), 1)));
  });
  return Math.min(...distances);
}

/**
 * How well a point hits a shape, as a rank plus a distance of less than 1. Less is better.
 * @param {Point} point
 * @param {Shape} shape
 * @param {number} depth how many outside clues stand between this one and the grid
 */
function hit(point, { style, cells }, depth) {
  const [points, isInside] = [cells.map(centreOf), cells.includes(cellAt(point) ?? -1)];
  const within = (/** @type {number} */ distance, /** @type {number} */ reach, /** @type {number} */ rank) =>
    distance < reach ? rank + distance : isInside ? NEAR + Math.min(distance, 9) / 10 : MISS;
  if (points.length === 0) return MISS;
  if (style === "outside") {
    const next = points[1] ?? { x: points[0].x, y: points[0].y + 1 };
    const distance = apart(point, along(points[0], next, -0.9 - 0.77 * depth));
    return cellAt(point) === undefined && distance < 0.7 ? MARK + distance : MISS;
  }
  if (["white-dot", "black-dot", "letter", "sign"].includes(style)) {
    const edges = points.slice(1).map((to, index) => apart(point, along(points[index], to, 0.5)));
    return within(Math.min(...edges), REACH.mark, MARK);
  }
  if (style === "corner") {
    const middle = points.reduce((mean, next, count) => along(mean, next, 1 / (count + 1)));
    return within(apart(point, middle), REACH.mark + 0.05, MARK);
  }
  if (style === "cage") {
    const around = [-1, 1].flatMap((x) => [-1, 1].map((y) => [x, y].map((side) => side * REACH.outline)));
    const isOnOutline = around.some(([x, y]) => !cells.includes(cellAt({ x: point.x + x, y: point.y + y }) ?? -1));
    return isInside ? (isOnOutline ? OUTLINE : FILL + 0.5) : MISS;
  }
  if (["circle", "square", "shade", "none"].includes(style)) return isInside ? (style === "none" ? NEAR : FILL) : MISS;
  return within(fromLine(point, points), REACH.line, LINE);
}

/**
 * The pieces at a point, the topmost first, each with how well it is hit.
 * @param {Point} point
 * @param {Opened} opened
 */
export function piecesAt(point, { pieces }) {
  /** @type {string[]} */
  const outside = [];
  const hits = pieces.flatMap((piece) =>
    piece.shapes.map((shape) => {
      const start = shape.style === "outside" ? String(shape.cells.slice(0, 2)) : "";
      const score = hit(point, shape, outside.filter((earlier) => earlier === start).length);
      if (start) outside.push(start);
      return { piece, style: shape.style, score };
    }),
  );
  return hits
    .filter(({ score }) => score < MISS)
    .reverse()
    .sort((a, b) => a.score - b.score);
}

/**
 * How well a point hits the digit of its cell.
 * @param {Point} point
 */
export function digitAt(point) {
  const cell = cellAt(point);
  return cell === undefined ? MISS : apart(point, centreOf(cell)) < REACH.digit ? DIGIT : GIVEN;
}
