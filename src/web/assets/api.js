// Questions to the server. `messages.rs` has the same types.

/** @typedef {[number, number]} Place The places of a cell and a digit. */
/** @typedef {{ placed: Place[], eliminated: Place[] }} Work */
/** @typedef {{ text: string, variants: string[], work?: Work }} Puzzle */
/** @typedef {{ name: string, text: string, picture: string, work: Work, truths: string[], links: string[] }} Found */
/** @typedef {{ symbol: string, value: number, offset: [number, number] }} Digit */
/**
 * @typedef {object} Cell
 * @property {string} name
 * @property {[number, number]} corner
 * @property {boolean} given
 * @property {number | null} digit
 * @property {number[]} marks
 * @property {[kind: string, name: string][]} houses
 */
/** @typedef {{ side: number, radius: number, digits: Digit[], cells: Cell[] }} BoardMap */
/**
 * @typedef {object} Reply
 * @property {string} status
 * @property {string} [reason]
 * @property {string} [name]
 * @property {number} [line]
 * @property {[number, number]} [columns]
 * @property {string[]} [cells]
 * @property {{ reason: string, line?: number }[]} [warnings]
 * @property {string} [picture]
 * @property {BoardMap} [board]
 * @property {Work} [work]
 * @property {Found[]} [found]
 * @property {number} [more]
 * @property {string[]} [hints]
 * @property {string} [text]
 * @property {string[]} [truths]
 * @property {string[]} [links]
 * @property {number} [solutions]
 * @property {boolean} [complete]
 */

import { element } from "./page.js";

/** A series of questions in which only the latest matters. Asking abandons the one before. */
export class Channel {
  /** @type {Set<Channel>} */
  static #waiting = new Set();
  #controller = new AbortController();

  abandon() {
    this.#controller.abort();
    this.#setWaiting(false);
  }

  /**
   * @param {Puzzle} puzzle
   * @param {{ ask: string } & Record<string, unknown>} question
   * @returns {Promise<Reply | undefined>} Nothing if it was abandoned.
   */
  async ask(puzzle, question) {
    this.abandon();
    const { signal } = (this.#controller = new AbortController());
    this.#setWaiting(true);
    const headers = { "Content-Type": "application/json" };
    const reply = await fetch("ask", { method: "POST", headers, body: JSON.stringify({ ...puzzle, ...question }), signal })
      .then((response) => response.json())
      .catch(() => ({ status: "error", reason: "there is no answer: is `coverset serve` still running?" }));
    if (signal.aborted) return undefined;
    this.#setWaiting(false);
    return reply;
  }

  /** @param {boolean} isWaiting */
  #setWaiting(isWaiting) {
    Channel.#waiting[isWaiting ? "add" : "delete"](this);
    element("busy", HTMLElement).hidden = Channel.#waiting.size === 0;
  }
}
