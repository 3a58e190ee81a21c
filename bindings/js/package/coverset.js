// coverset for JavaScript. Every call is synchronous, so a page should make the long ones in a worker.

import * as engine from "./engine.js";

/**
 * @typedef {import("./records.js").Answers} Answers Each question's answer, with the fields of the command's JSON.
 * @typedef {import("./questions.js").Request} Question
 * @typedef {{timeout?: number}} Timed A timeout is in seconds. Work that reaches it has the status `timeout`.
 * @typedef {{variants?: string[], asRead?: boolean}} Reading Built-in variants to add to each puzzle, and whether to
 *   take a link as far as it can be read.
 */

/**
 * @template {Question["ask"]} Name
 * @typedef {Omit<Extract<Question, {ask: Name}>, "ask"> & Timed} Options
 */

/** Bad input: a text that is no puzzle, or a question that cannot be asked. */
export class CoversetError extends Error {
  /** @param {{status: string, reason: string, code?: string, line?: number, cells?: string[]}} record */
  constructor({ reason, code = "stopped", line, cells = [] }) {
    super(line === undefined ? reason : `line ${line}: ${reason}`);
    this.name = "CoversetError";
    /** A stable word for the kind of fault, such as `unknown-key`. */
    this.code = code;
    /** The line at fault, from 1. */
    this.line = line;
    /** The cells at fault, as `r1c1`. */
    this.cells = cells;
  }
}

/**
 * @template T
 * @param {() => T} call
 */
function guarded(call) {
  try {
    return call();
  } catch (thrown) {
    throw typeof thrown === "string" ? new CoversetError(JSON.parse(thrown)) : thrown;
  }
}

/** @param {unknown} text */
function checked(text) {
  if (typeof text !== "string") throw new TypeError(`expected a string, not ${typeof text}`);
  return text;
}

/** A puzzle with its variant's rules. */
export class Puzzle {
  #session;

  /**
   * @private
   * @param {engine.Session} session
   */
  constructor(session) {
    this.#session = session;
  }

  /**
   * Reads a TOML or JSON document, a line, a pasted grid or a link.
   * @param {string} text
   * @param {Reading} [options]
   */
  static parse(text, { variants = [], asRead = false } = {}) {
    return new Puzzle(guarded(() => new engine.Session(checked(text), variants, asRead, false)));
  }

  /**
   * The example of a built-in variant.
   * @param {string} variant
   */
  static example(variant) {
    return Puzzle.parse(guarded(() => engine.example(checked(variant))));
  }

  /**
   * Any question, by its name.
   * @template {Question["ask"]} Name
   * @param {Name} ask
   * @param {Options<Name>} [options]
   * @returns {Answers[Name]}
   */
  ask(ask, options) {
    const { timeout, ...question } = options ?? {};
    return JSON.parse(guarded(() => this.#session.ask(JSON.stringify({ ...question, ask }), timeout)));
  }

  /**
   * Counts the solutions by exhaustive search.
   * @param {Options<"count">} [options]
   */
  count(options) {
    return this.ask("count", options);
  }

  /**
   * Explains the puzzle step by step.
   * @param {Options<"solve">} [options]
   */
  solve(options) {
    return this.ask("solve", options);
  }

  /**
   * The next step.
   * @param {Options<"hint">} [options]
   */
  hint(options) {
    return this.ask("hint", options);
  }

  /**
   * The difficulty on the scale of Sudoku Explainer.
   * @param {Options<"rate">} [options]
   */
  rate(options) {
    return this.ask("rate", options);
  }

  /**
   * One line that is the same for all isomorphs of the puzzle.
   * @param {Timed} [options]
   */
  canonical(options) {
    return this.ask("canonical", options);
  }

  /**
   * The puzzle in another format, in the answer's `text`. With `step`, an SVG shows that step of a solve.
   * @param {Exclude<Options<"convert">["to"], "png" | undefined>} to
   * @param {Omit<Options<"convert">, "to">} [options]
   */
  convert(to, options) {
    return this.ask("convert", { ...options, to });
  }

  /**
   * The rank of some truths and links, and what they eliminate.
   * @param {string} truths
   * @param {Omit<Options<"evaluate">, "truths">} [options]
   */
  evaluate(truths, options) {
    return this.ask("evaluate", { ...options, truths });
  }

  /**
   * Clues of these kinds that leave one solution, or the fewest.
   * @param {string[]} kinds
   * @param {Omit<Options<"suggest">, "kinds">} [options]
   */
  suggest(kinds, options) {
    return this.ask("suggest", { ...options, kinds });
  }

  /**
   * Truths and links that prove a conclusion such as `r4c5<>2`.
   * @param {string} conclusion
   * @param {Omit<Options<"why">, "conclusion">} [options]
   */
  why(conclusion, options) {
    return this.ask("why", { ...options, conclusion });
  }

  /**
   * Tests an Exocet, or finds the targets of a base.
   * @param {string} base
   * @param {string} [targets]
   * @param {Timed} [options]
   */
  exocet(base, targets, options) {
    return this.ask("exocet", { ...options, base, targets });
  }

  /**
   * Searches for base and cover sets.
   * @param {Options<"find">} [options]
   */
  find(options) {
    return this.ask("find", options);
  }

  /**
   * Each solution, found when it is asked for. The timeout is for each.
   * @param {Timed} [options]
   * @returns {Generator<Answers["solution"], void>}
   */
  *solutions({ timeout } = {}) {
    const solutions = this.#session.solutions();
    try {
      for (let next; (next = guarded(() => solutions.advance(timeout)));) yield JSON.parse(next);
    } finally {
      solutions.free();
    }
  }

  /** Gives its memory back now, and not when it is collected. It cannot be used again. */
  free() {
    this.#session.free();
  }
}

/**
 * Puts one question to each puzzle of a text. A bad puzzle's answer has the status `error`.
 * @template {Question["ask"]} Name
 * @param {string} text
 * @param {Name} ask
 * @param {Options<Name> & Reading} [options] the timeout is for each puzzle
 * @returns {Answers[Name][]}
 */
export function batch(text, ask, options) {
  const { timeout, variants = [], asRead = false, ...question } = options ?? {};
  return JSON.parse(
    guarded(() => engine.batch(checked(text), variants, asRead, JSON.stringify({ ...question, ask }), timeout)),
  );
}

/**
 * Makes a puzzle with one solution. `document` is TOML with the size, or with rules and clues to keep.
 * @param {Options<"generate"> & Reading & {document?: string}} [options]
 * @returns {Answers["generate"]}
 */
export function generate({ variants = [], document = "format = 1", timeout, ...question } = {}) {
  const session = guarded(() => new engine.Session(checked(document), variants, false, true));
  return JSON.parse(guarded(() => session.ask(JSON.stringify({ ...question, ask: "generate" }), timeout)));
}

/**
 * Makes a book of new puzzles from a plan in TOML. The answer's `text` is a page to print.
 * @param {string} plan
 * @param {Timed} [options]
 * @returns {Answers["book"]}
 */
export function book(plan, { timeout } = {}) {
  return JSON.parse(guarded(() => engine.book(checked(plan), timeout)));
}

/**
 * Checks each proof of an answer that has steps, or of its JSON.
 * @param {string | object} saved
 * @param {Timed} [options]
 * @returns {Answers["verify"]}
 */
export function verify(saved, { timeout } = {}) {
  return JSON.parse(guarded(() => engine.verify(typeof saved === "string" ? saved : JSON.stringify(saved), timeout)));
}

/** @returns {{name: string, about: string, example: string}[]} the built-in variants */
export function variants() {
  return JSON.parse(engine.variants());
}
