// What a player sees of a puzzle in fog. The engine says what is lit, and until it has, the fog stays as it was.

/**
 * @typedef {import("./api.js").Opened} Opened
 * @typedef {{board: import("./marks.js").Board, svg: string, solution?: number[]}} Sight
 */

/** @type {WeakMap<Opened, Sight>} */
const sights = new WeakMap();

/**
 * The board without the givens that are hidden.
 * @param {Opened} opened
 * @param {number[]} fogged
 */
function seenBoard({ board, fog }, fogged) {
  const cells = (fog?.board ?? board).cells.map((seen, cell) => {
    const { given, digit } = fogged.includes(cell) ? { given: false, digit: null } : board.cells[cell];
    return { ...seen, given, digit };
  });
  return { ...board, cells, fogged };
}

/**
 * @param {Opened} opened
 * @returns {Sight}
 */
export function sight(opened) {
  const { board, fog } = opened;
  if (!sights.has(opened))
    sights.set(opened, fog ? { board: seenBoard(opened, fog.fogged), svg: fog.overlay.svg } : { board, svg: "" });
  return /** @type {Sight} */ (sights.get(opened));
}

/**
 * @param {Opened} opened
 * @param {import("./api.js").Reply} reply to `show`
 */
export function lift(opened, { fogged = [], overlay, solution }) {
  if (!opened.fog || !overlay) return;
  const { board } = sight(opened);
  const isSame = String(fogged) === String(board.fogged);
  sights.set(opened, { board: isSame ? board : seenBoard(opened, fogged), svg: overlay.svg, solution });
}
