// The position that Play and Analyse share: the player's marks, and what the engine sees in their digits.

import { Channel } from "./api.js";
import { paint } from "./entries.js";
import { Marks, NO_PLAY, NO_WORK } from "./marks.js";
import { change, puzzle, ready } from "./puzzle.js";
import { options } from "./store.js";

/** @typedef {import("./api.js").Reply} Reply */

const glancing = new Channel();
/** For questions whose answers hold only until the state or the view changes. */
export const questions = new Channel();
/** @type {{of: string, reply?: Reply}} */
let glanced = { of: "" };
/** Counts the times that answers became outdated. */
let era = 0;

export function marks() {
  const { loaded, state } = puzzle;
  if (!loaded?.opened) return undefined;
  const own = new Marks(loaded.opened.board, state.play ?? NO_PLAY);
  return state.play ? own : own.applied(state.work ?? loaded.work ?? NO_WORK);
}

/** @param {Marks | undefined} changed */
export function setMarks(changed) {
  if (changed && JSON.stringify(changed.play) !== JSON.stringify(marks()?.play))
    change({ play: changed.play, work: undefined });
}

/** @param {import("./api.js").Work[]} works */
export function apply(...works) {
  setMarks(
    marks()?.applied({
      placed: works.flatMap((work) => work.placed),
      eliminated: works.flatMap((work) => work.eliminated),
    }),
  );
}

export function outdate() {
  era += 1;
  questions.abandon();
}

/**
 * Asks about the position, with the player's marks.
 * @param {{ask: string} & Record<string, unknown>} question
 */
export async function ask(question) {
  const start = era;
  if (!(await ready()) || era !== start) return undefined;
  return questions.ask({ ...puzzle.source, work: marks()?.claimed(options.snyder) }, question);
}

/** @param {Marks} own */
function glanceKey(own) {
  return JSON.stringify([puzzle.source, own.entered()]);
}

/**
 * Each cell's candidates: as the engine has them, or by the houses alone until it answers.
 * @param {Marks} own
 * @returns {(cell: number) => number[]}
 */
export function candidates(own) {
  const board = glanced.of === glanceKey(own) ? glanced.reply?.board : undefined;
  return (cell) => board?.cells[cell]?.marks ?? own.unopposed(cell);
}

/**
 * Paints the position at once, and again when the engine has looked at its digits.
 * @param {(own: Marks, cell: number, automatic: number[]) => import("./entries.js").Look} look
 * @param {(reply: Reply) => void} onGlance
 */
export async function showPosition(look, onGlance) {
  const repaint = () => {
    const own = marks();
    const automatic = own && candidates(own);
    if (own && automatic)
      paint(
        own.board,
        own.board.cells.map((_, cell) => look(own, cell, automatic(cell))),
      );
  };
  const start = era;
  repaint();
  const own = (await ready()) && era === start && marks();
  if (!own) return;
  const of = glanceKey(own);
  const reply =
    glanced.of === of
      ? glanced.reply
      : await glancing.ask({ ...puzzle.source, work: own.entered() }, { ask: "show", marks: false });
  if (!reply || era !== start) return;
  if (!reply.failed) glanced = { of, reply };
  repaint();
  onGlance(reply);
}
