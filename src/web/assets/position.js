// The position that Play and Analyse share: the player's marks, and what the engine sees in their digits.

import { Channel } from "./api.js";
import { showFog, showOverlay } from "./board.js";
import { element } from "./dom.js";
import { paint } from "./entries.js";
import { lift, sight } from "./fog.js";
import { Marks, NO_PLAY, NO_WORK } from "./marks.js";
import { change, puzzle, ready } from "./puzzle.js";
import { options } from "./store.js";
import { paintValues, withCellsOfSteps } from "./values.js";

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
  const own = new Marks(sight(loaded.opened).board, state.play ?? NO_PLAY);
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

/** The puzzle with all that the player claims. */
export function position() {
  const [opened, work] = [puzzle.loaded?.opened, marks()?.claimed(options.snyder)];
  return { ...puzzle.source, work: opened && work && withCellsOfSteps(opened, work) };
}

/**
 * Asks about that position.
 * @param {{ask: string} & Record<string, unknown>} question
 */
export async function ask(question, channel = questions) {
  const start = era;
  if (!(await ready()) || era !== start) return undefined;
  const reply = await channel.ask(position(), question);
  return era === start ? reply : undefined;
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
 * @param {(reply: Reply) => void} [onGlance]
 */
export async function showPosition(look, onGlance) {
  const repaint = () => {
    const [own, opened] = [marks(), puzzle.loaded?.opened];
    if (!own || !opened) return;
    const automatic = candidates(own);
    paint(
      own.board,
      own.board.cells.map((_, cell) => look(own, cell, automatic(cell))),
    );
    paintValues(opened, own.play.unseen, own.board.fogged);
    showFog(sight(opened).svg);
  };
  const start = era;
  repaint();
  const own = (await ready()) && era === start && marks();
  const opened = puzzle.loaded?.opened;
  if (!own || !opened) return;
  const of = glanceKey(own);
  const question = { ask: "show", solution: sight(opened).solution };
  const reply =
    glanced.of === of ? glanced.reply : await glancing.ask({ ...puzzle.source, work: own.entered() }, question);
  if (!reply || era !== start) return;
  if (!reply.failed) glanced = { of, reply };
  lift(opened, reply);
  repaint();
  if (element("told").hidden) showOverlay(reply.overlay && { svg: "", legend: reply.overlay.legend });
  onGlance?.(reply);
}
