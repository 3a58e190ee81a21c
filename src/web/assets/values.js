// The values of layers and edges: which are known, and their picture.

import { centreOf } from "./board.js";
import { drawn, element, shape } from "./dom.js";

/**
 * @typedef {import("./api.js").Marking} Marking
 * @typedef {import("./api.js").Opened} Opened
 * @typedef {import("./api.js").Place} Place
 * @typedef {import("./api.js").Work} Work
 */

/** @type {[Opened | undefined, string]} */
let painted = [undefined, ""];

/**
 * The values of a cell, or of an edge between two.
 * @param {Marking} marking
 * @param {number[]} cells
 */
export function choicesFor({ values }, cells) {
  return values.filter(({ joins }) => (joins === null) === (cells.length === 1));
}

/**
 * The value of each variable that has one, or has just one left.
 * @param {Marking} marking
 * @param {Work} work
 */
export function knownValues(marking, { placed, eliminated }) {
  const [digits, lost] = [new Map(placed), new Set(eliminated.map(String))];
  return marking.variables.flatMap(([variable, cells]) => {
    const left = choicesFor(marking, cells).filter(({ digit }) =>
      digits.has(variable) ? digits.get(variable) === digit : !lost.has(`${variable},${digit}`),
    );
    return left.length === 1 ? [{ variable, cells, choice: left[0] }] : [];
  });
}

/**
 * A step of a path also says that its two cells are on the path, which is the last of their values.
 * @param {Opened} opened
 * @param {Work} work
 * @returns {Work}
 */
export function withCellsOfSteps({ markings, marked, paths }, work) {
  const taken = new Set([...marked, ...work.placed].map(([variable]) => variable));
  const implied = markings
    .filter(({ name }) => paths.some(([path]) => path === name))
    .flatMap((marking) => {
      const visited = knownValues(marking, work).flatMap(({ cells, choice }) => (choice.joins ? cells : []));
      const open = marking.variables.filter(
        ([variable, cells]) => cells.length === 1 && visited.includes(cells[0]) && !taken.has(variable),
      );
      return open.map(
        ([variable, cells]) => /** @type {Place} */ ([variable, choicesFor(marking, cells).at(-1)?.digit]),
      );
    });
  return { ...work, placed: [...work.placed, ...implied] };
}

/**
 * @param {Opened | undefined} opened
 * @param {Work} work what the player has marked
 * @param {number[]} [fogged] cells whose givens are hidden
 */
export function paintValues(opened, work, fogged = []) {
  const key = JSON.stringify([work, fogged]);
  if (opened === painted[0] && key === painted[1]) return;
  painted = [opened, key];
  const side = opened?.board.side ?? 0;
  const signs = (opened?.markings ?? []).flatMap((marking) => {
    const hidden = marking.variables
      .filter(([, cells]) => cells.some((cell) => fogged.includes(cell)))
      .map(([variable]) => variable);
    const givens = opened?.marked.filter(([variable]) => !hidden.includes(variable)) ?? [];
    const looks = new Map(marking.values.map((choice) => [choice, drawn(choice.sign)]));
    return knownValues(marking, { ...work, placed: [...work.placed, ...givens] }).map(({ cells, choice }) => {
      const [from, to = from] = cells.map(centreOf);
      const [right, down] = [to.x - from.x, to.y - from.y];
      const turn = `rotate(${(Math.atan2(down, right) * 180) / Math.PI}) scale(${Math.hypot(right, down) || 1} 1)`;
      const transform = `translate(${(from.x + right / 2) * side} ${(from.y + down / 2) * side}) ${turn}`;
      const square = shape("rect", { x: -side / 2, y: -side / 2, width: side, height: side });
      return shape("g", { transform, "data-value": choice.word }, square, looks.get(choice)?.cloneNode(true) ?? "");
    });
  });
  element("marked").replaceChildren(...signs);
}
