// Painting regions. The document changes once every region has the right size.

import { spotOf } from "./board.js";
import { say } from "./dom.js";
import { boxOf } from "./marks.js";
import { change, puzzle } from "./puzzle.js";
import { draw } from "./strokes.js";

const NONE = -1;

/** Each cell's region: as it is being painted, or else as the puzzle has it. */
export function regions() {
  const board = puzzle.loaded?.opened?.board;
  const names = board?.cells.map((_, cell) => boxOf(board, cell) ?? String(spotOf(cell).y)) ?? [];
  const [order, painted] = [[...new Set(names)], puzzle.state.regions];
  return painted?.length === names.length ? painted : names.map((name) => order.indexOf(name));
}

/**
 * Those of the wrong size, and the cells that have none.
 * @param {number[]} labels
 */
function misfits(labels) {
  const board = puzzle.loaded?.opened?.board;
  return [...new Set(labels)].flatMap((label) => {
    const size = labels.filter((other) => other === label).length;
    if (label === NONE) return [`${size} ${size > 1 ? "cells have" : "cell has"} none`];
    return size === board?.digits.length ? [] : [`the one at ${board?.cells[labels.indexOf(label)].name} has ${size}`];
  });
}

/**
 * Gives cells to the region of the first, or to a new one if that has none.
 * @param {number[]} cells
 */
export function paintRegion(cells) {
  const old = regions();
  const label = old[cells[0]] === NONE ? [...old.keys()].find((unused) => !old.includes(unused)) : old[cells[0]];
  const labels = old.map((own, cell) => (cells.includes(cell) ? (label ?? own) : own));
  if (String(labels) === String(old)) return;
  if (misfits(labels).length === 0) draw({ tool: "regions", labels });
  else change({ regions: labels });
}

export function restartRegions() {
  change({ regions: regions().map(() => NONE) });
}

export function showMisfits() {
  const size = puzzle.loaded?.opened?.board.digits.length;
  if (size && puzzle.state.regions)
    say(`The new regions count once each has ${size} cells: ${misfits(regions()).join(", ")}.`);
}
