// The player's digits, marks and colours, and what they tell the engine. Nothing here changes its arguments.

/**
 * @typedef {import("./api.js").Board & {fogged?: number[]}} Board
 * @typedef {import("./api.js").Place} Place
 * @typedef {import("./api.js").Work} Work
 * @typedef {import("./store.js").Mode} Mode
 * @typedef {import("./store.js").Play} Play
 */

/** @type {Work} */
export const NO_WORK = { placed: [], eliminated: [] };
/** @type {Play} */
export const NO_PLAY = { digits: {}, corner: {}, centre: {}, colours: {}, unseen: NO_WORK };
/** @type {Mode[]} */
export const MODES = ["digits", "corner", "centre", "colours"];

/** A player's notes on a board. Cells and digits are given by their places. */
export class Marks {
  /**
   * @param {Board} board
   * @param {Play} play
   */
  constructor(board, play) {
    this.board = board;
    this.play = play;
    this.hasFog = "fogged" in board;
    /** Each cell's given or entered digit. */
    this.digits = board.cells.map((cell, index) => cell.digit ?? this.noted("digits", index).at(0));
  }

  /**
   * Notes that the board has no place for are passed over, and kept.
   * @param {Mode} mode
   * @param {number} cell
   */
  noted(mode, cell) {
    const symbols = this.play[mode][this.board.cells[cell].name];
    return symbols ? this.board.digits.flatMap(({ symbol }, digit) => (symbols.includes(symbol) ? [digit] : [])) : [];
  }

  /**
   * @param {number} cell
   * @param {number} digit
   */
  isSeen(cell, digit) {
    return this.board.cells[cell].peers.some((peer) => this.digits[peer] === digit);
  }

  /**
   * The digits that no other one rules out.
   * @param {number} cell
   */
  unopposed(cell) {
    return this.board.cells[cell].marks.filter((digit) => !this.isSeen(cell, digit));
  }

  /**
   * @param {Mode} mode
   * @param {[cell: number, digits: number[]][]} changes
   */
  with(mode, changes) {
    const notes = { ...this.play[mode] };
    for (const [cell, digits] of changes) {
      const { name } = this.board.cells[cell];
      if (digits.length > 0) notes[name] = digits.map((digit) => this.board.digits[digit].symbol);
      else delete notes[name];
    }
    return new Marks(this.board, { ...this.play, [mode]: notes });
  }

  /**
   * The cells among these that show such notes.
   * @param {Mode} mode
   * @param {number[]} cells
   */
  taking(mode, cells) {
    if (mode === "colours") return cells;
    return cells.filter((cell) =>
      mode === "digits" ? !this.board.cells[cell].given : this.digits[cell] === undefined,
    );
  }

  /**
   * Adds a note to the cells, or takes it away if they all have it.
   * @param {Mode} mode
   * @param {number[]} selected
   * @param {number} digit
   * @param {(cell: number) => number[]} [shown] what a cell without notes of its own shows
   */
  toggled(mode, selected, digit, shown = () => []) {
    const cells = this.taking(mode, selected);
    const old = cells
      .map((cell) => this.noted(mode, cell))
      .map((own, index) => (own.length > 0 ? own : shown(cells[index])));
    const added = old.every((digits) => digits.includes(digit)) ? [] : [digit];
    const kept = (/** @type {number[]} */ digits) =>
      mode === "digits" ? [] : digits.filter((other) => other !== digit);
    return this.with(
      mode,
      cells.map((cell, index) => [cell, [...kept(old[index]), ...added]]),
    );
  }

  /**
   * Clears the notes of this mode, or else of the first that the cells show.
   * @param {Mode} preferred
   * @param {number[]} cells
   */
  erased(preferred, cells) {
    /** @type {Mode[]} */
    const modes = [preferred, "digits", "centre", "corner", "colours"];
    const mode = modes.find((one) => this.taking(one, cells).some((cell) => this.noted(one, cell).length > 0));
    return (
      mode &&
      this.with(
        mode,
        this.taking(mode, cells).map((cell) => [cell, []]),
      )
    );
  }

  /**
   * With the engine's conclusions written in. What is left of a cell that loses a candidate becomes its centre marks.
   * @param {Work} work
   */
  applied({ placed, eliminated }) {
    const isDrawn = (/** @type {Place} */ [cell]) => cell < this.board.cells.length;
    const filled = this.with(
      "digits",
      placed.filter(isDrawn).map(([cell, digit]) => [cell, [digit]]),
    );
    const cells = [...new Set(eliminated.filter(isDrawn).map(([cell]) => cell))];
    const lost = new Set(eliminated.map(String));
    const left = (/** @type {number} */ cell, /** @type {number[]} */ digits) =>
      digits.filter((digit) => !lost.has(`${cell},${digit}`));
    const before = (/** @type {number} */ cell) =>
      this.noted("centre", cell).length > 0 ? this.noted("centre", cell) : filled.unopposed(cell);
    const marked = filled
      .with(
        "centre",
        cells.map((cell) => [cell, left(cell, before(cell))]),
      )
      .with(
        "corner",
        cells.map((cell) => [cell, left(cell, this.noted("corner", cell))]),
      );
    // A cell without marks would say that it may hold anything.
    const isUnseen = (/** @type {Place} */ place) => !isDrawn(place) || marked.noted("centre", place[0]).length === 0;
    const { unseen } = this.play;
    return new Marks(this.board, {
      ...marked.play,
      unseen: {
        placed: [...unseen.placed, ...placed.filter((place) => !isDrawn(place))],
        eliminated: [...unseen.eliminated, ...eliminated.filter(isUnseen)],
      },
    });
  }

  /**
   * With other values for some cells of layers, or edges.
   * @param {[variable: number, digit: number | undefined][]} changes
   */
  withValues(changes) {
    const changed = new Map(changes);
    const isKept = (/** @type {Place} */ [variable]) => !changed.has(variable);
    const { placed, eliminated } = this.play.unseen;
    const added = /** @type {Place[]} */ ([...changed].filter(([, digit]) => digit !== undefined));
    const unseen = { placed: [...placed.filter(isKept), ...added], eliminated: eliminated.filter(isKept) };
    return new Marks(this.board, { ...this.play, unseen });
  }

  /**
   * The digits entered, with layers and edges but without pencil marks. A digit that has met a given in fog stays, since
   * it may be what lights that.
   * @returns {Work}
   */
  entered() {
    const { placed, eliminated } = this.play.unseen;
    /** @type {Place[]} */
    const own = this.digits.flatMap((digit, cell) =>
      digit !== undefined &&
      digit === this.noted("digits", cell).at(0) &&
      (this.hasFog || !this.board.cells[cell].given)
        ? [[cell, digit]]
        : [],
    );
    return { placed: [...own, ...placed], eliminated };
  }

  /**
   * All that the player claims. Centre marks list a cell's digits.
   * @param {boolean} countsCorners whether corner marks list a digit's places in its box
   * @returns {Work}
   */
  claimed(countsCorners) {
    const { placed, eliminated } = this.entered();
    const open = this.taking("centre", [...this.board.cells.keys()]);
    const corners = countsCorners
      ? open.flatMap((cell) => this.noted("corner", cell).map((digit) => `${boxOf(this.board, cell)} ${digit}`))
      : [];
    const denied = open.flatMap((cell) => {
      const [centre, corner, box] = [this.noted("centre", cell), this.noted("corner", cell), boxOf(this.board, cell)];
      const isElsewhere = (/** @type {number} */ digit) =>
        box !== undefined && corners.includes(`${box} ${digit}`) && !corner.includes(digit);
      const isDenied = (/** @type {number} */ digit) =>
        centre.length > 0 ? !centre.includes(digit) : isElsewhere(digit);
      return this.board.cells[cell].marks.filter(isDenied).map((digit) => /** @type {Place} */ ([cell, digit]));
    });
    return { placed, eliminated: [...eliminated, ...denied] };
  }
}

/**
 * The name of a cell's box or region.
 * @param {Board} board
 * @param {number} cell
 */
export function boxOf(board, cell) {
  return board.cells[cell].houses.find(([kind]) => kind === "box" || kind === "region")?.[1];
}
