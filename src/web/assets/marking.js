// Marking a layer, a path or regions. Each has a mode, in which the keys are its values.

import { acrossEdge } from "./board.js";
import { drawn, shape } from "./dom.js";
import { marks, setMarks } from "./position.js";
import { puzzle } from "./puzzle.js";
import { isAdding, select, selected, selecting, tracing } from "./selection.js";
import { choicesFor, knownValues } from "./values.js";

/**
 * @typedef {import("./api.js").Choice} Choice
 * @typedef {import("./api.js").Marking} Marking
 * @typedef {Marking["variables"]} Variables
 */

/** How near to an edge a click on it is, in cells. */
const EDGE_REACH = 0.2;

let chosen = "";

/** @param {string} name none goes back to digits and marks */
export function chooseMarking(name) {
  chosen = name;
}

export function marking() {
  return puzzle.loaded?.opened?.markings.find(({ name }) => name === chosen);
}

/** @param {Marking} one */
function isPath({ name }) {
  return puzzle.loaded?.opened?.paths.some(([path]) => path === name);
}

/**
 * Gives variables the first of some values, or the next if they all have one. After the last they have none.
 * @param {Marking} one
 * @param {Variables} variables
 * @param {Choice[]} choices
 */
function cycle(one, variables, choices) {
  const own = marks();
  if (!own) return;
  const known = new Map(knownValues(one, own.play.unseen).map(({ variable, choice }) => [variable, choice]));
  const open = variables.filter(([variable]) => !puzzle.loaded?.opened?.marked.some(([given]) => given === variable));
  const present = choices.findIndex((choice) => open.every(([variable]) => known.get(variable) === choice));
  setMarks(own.withValues(open.map(([variable]) => [variable, choices[present + 1]?.digit])));
}

/**
 * What a value is about: the cells, a path's steps along them, the edges among them, or a border round them. Of two
 * cells, the border is the edge between them.
 * @param {Marking} one
 * @param {Choice} choice
 * @param {number[]} cells
 */
function variablesFor(one, { joins }, cells) {
  const inside = (/** @type {number[]} */ own) => own.filter((cell) => cells.includes(cell)).length;
  const isStep = (/** @type {number[]} */ own) =>
    cells.some((cell, index) => own.includes(cell) && own.includes(cells[index + 1]));
  return one.variables.filter(([, own]) => {
    if (joins === null || own.length === 1) return joins === null && own.length === 1 && inside(own) === 1;
    return isPath(one) ? isStep(own) : inside(own) === (joins || cells.length === 2 ? 2 : 1);
  });
}

/**
 * @param {Marking} one
 * @returns {import("./keys.js").Key[]}
 */
export function markingKeys(one) {
  const areFigures = one.values.every(({ word }) => /^\d$/.test(word));
  return one.values.map((choice, place) => ({
    label: choice.word,
    typed: areFigures ? choice.word : String(place + 1),
    face: areFigures
      ? undefined
      : shape(
          "svg",
          { viewBox: "-32 -32 64 64" },
          shape("rect", { x: -30, y: -30, width: 60, height: 60 }),
          shape("g", { class: "printed" }, drawn(choice.sign)),
        ),
    act: () => cycle(one, variablesFor(one, choice, selected()), [choice]),
  }));
}

/**
 * A drag draws a path, and a click on an edge marks that. Any other press selects.
 * @param {Marking} one
 * @param {import("./board.js").Point} point
 * @param {MouseEvent} event
 * @returns {import("./selection.js").Drag}
 */
export function pressMarking(one, point, event) {
  const [first, second] = choicesFor(one, [0, 1]);
  if (!first || isAdding(event)) return selecting(point, event);
  const release = () => {
    const [cells, edge] = [selected(), acrossEdge(point, EDGE_REACH)];
    if (cells.length > 1 ? !isPath(one) : edge.length === 0) return;
    select([]);
    if (cells.length > 1) cycle(one, variablesFor(one, first, cells), [first]);
    else cycle(one, variablesFor(one, first, edge), [first, second]);
  };
  return { ...(isPath(one) ? tracing(point) : selecting(point, event)), release };
}

/**
 * Clears the selected cells, and their edges.
 * @param {Marking} one
 */
export function eraseMarking(one) {
  const cells = selected();
  cycle(
    one,
    one.variables.filter(([, own]) => own.some((cell) => cells.includes(cell))),
    [],
  );
}
