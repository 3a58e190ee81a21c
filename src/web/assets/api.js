// Questions to the engine. `src/api/workbench/messages.rs` and `map.rs` have the same types.

import { ask, variants } from "./backend.js";
import { element } from "./dom.js";

/**
 * @typedef {[cell: number, digit: number]} Place
 * @typedef {{placed: Place[], eliminated: Place[]}} Work
 * @typedef {{text: string, variants: string[], drawn?: string[], asRead?: boolean, work?: Work}} Puzzle
 * @typedef {{name: string, about: string, example: string}} Variant
 * @typedef {[text: string, cells: number[]]} Phrase
 * @typedef {{svg: string, legend: [sign: string, meaning: string][]}} Overlay
 * @typedef {{name: string, corner: [number, number], given: boolean, digit: number | null, marks: number[],
 *   houses: [kind: string, name: string][], peers: number[]}} Cell
 * @typedef {{side: number, radius: number, cells: Cell[],
 *   digits: {symbol: string, value: number, offset: [number, number]}[]}} Board
 * @typedef {{name: string, style: string, required: string[], optional: string[], gathers: boolean}} Kind
 * @typedef {{style: string, cells: number[]}} Shape
 * @typedef {{id: string, title: string, shapes: Shape[], kind: string | null, values: [string, string][],
 *   movable: boolean}} Piece
 * @typedef {{digit: number, word: string, joins: boolean | null, sign: string}} Choice
 * @typedef {{name: string, variables: [variable: number, cells: number[]][], values: Choice[]}} Marking
 * @typedef {{document: string, author: string | null, rules: string[], wordless: string[], board: Board,
 *   ground: Overlay, margins: [number, number], extends: string[], kinds: Kind[], pieces: Piece[],
 *   markings: Marking[], marked: Place[], paths: [name: string, isLoop: boolean][],
 *   clues: [name: string, cells: number[]][],
 *   fog: {lit: number[], fogged: number[], overlay: Overlay, board: Board} | null}} Opened
 * @typedef {{name: string, summary: string, hard: boolean, focus: Phrase[], leads: [Phrase[], Phrase[]],
 *   notation: Phrase[], sentences: [depth: number, phrases: Phrase[]][], terms: [string, string][], overlay: Overlay,
 *   work: Work, sets: {truths: string, links: string, clues: string[]}[]}} Step
 * @typedef {[name: string, members: Place[]]} NamedSet
 * @typedef {{status: string, name?: string, reason?: string, code?: string, line?: number, columns?: [number, number] | null,
 *   cells?: string[], warnings?: {code: string, reason: string}[], text?: string, told?: Phrase[], listed?: Phrase[][],
 *   opened?: Opened, board?: Board | null, overlay?: Overlay, work?: Work | null, found?: Step[], more?: number,
 *   summary?: {text: string, key: number}[], moves?: {steps: number[]}[], sets?: [NamedSet[], NamedSet[]],
 *   fogged?: number[], solution?: number[], several?: boolean, uncounted?: boolean, solutions?: number,
 *   suggestions?: {clues: object[], named: Phrase[], result: string}[], complete?: boolean, failed?: boolean}} Reply
 */

/** Milliseconds between looks at an engine that cannot be reached. */
const RETRY = 1500;
/** Tells when such an engine is `back`. */
export const engine = new EventTarget();

let waiting = 0;
let isAway = false;

/** @param {Error} error */
export function watchForReturn(error) {
  const back = () => ((isAway = false), engine.dispatchEvent(new Event("back")));
  const look = () => void setTimeout(() => variants().then(back, look), RETRY);
  if (error.cause !== "away" || isAway) return;
  isAway = true;
  look();
}

/**
 * Shows that the page is busy until this has settled.
 * @template T
 * @param {Promise<T>} work
 */
export function awaited(work) {
  const count = (/** @type {number} */ change) => (element("busy").hidden = (waiting += change) === 0);
  count(1);
  return work.finally(() => count(-1));
}

/** A line of questions, of which only the latest is answered. */
export class Channel {
  #latest = new AbortController();

  abandon() {
    this.#latest.abort();
  }

  /**
   * Gives nothing if the question was abandoned, and a reply that has `failed` if the engine gave none.
   * @param {Puzzle} puzzle
   * @param {{ask: string} & Record<string, unknown>} question
   * @returns {Promise<Reply | undefined>}
   */
  async ask(puzzle, question) {
    this.abandon();
    const { signal } = (this.#latest = new AbortController());
    const reply = await awaited(ask({ ...puzzle, ...question }, signal)).catch((/** @type {Error} */ error) => {
      if (!signal.aborted) watchForReturn(error);
      return { status: "error", reason: error.message, failed: true };
    });
    return signal.aborted ? undefined : reply;
  }
}
