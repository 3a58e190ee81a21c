// Sends a setter's strokes to the engine, one after another, and takes the document that each leaves.

import { Channel } from "./api.js";
import { say, sentence } from "./dom.js";
import { change, events, puzzle, ready } from "./puzzle.js";

/**
 * @typedef {import("./api.js").Opened} Opened
 * @typedef {{tool: string} & Record<string, unknown>} Stroke
 */

const drawing = new Channel();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @type {{cells: number[], digit: number | null}[]} Givens that are painted already, and still on their way. */
export const pendingGivens = [];

/**
 * @param {string} id the puzzle that it was drawn on
 * @param {Stroke | ((opened: Opened) => Stroke | undefined)} wanted
 * @returns {Promise<string | undefined>} why it could not be drawn
 */
async function send(id, wanted) {
  const opened = (await ready()) && puzzle.loaded?.opened;
  if (!opened) return "mend the document first";
  const [source, stroke] = [puzzle.source, wanted instanceof Function ? wanted(opened) : wanted];
  if (!stroke) return undefined;
  const reply = puzzle.id === id ? await drawing.ask(source, { ask: "open", stroke }) : undefined;
  if (!reply || puzzle.id !== id || puzzle.state.text !== source.text)
    return "the puzzle changed before this was drawn";
  if (!reply.opened) return reply.reason;
  const { play, regions } = puzzle.state;
  const changes = {
    text: reply.opened.document,
    variants: [],
    play: withoutUnseen(play),
    regions: ["regions", "boxes"].includes(stroke.tool) ? undefined : regions,
  };
  change(changes, { known: reply });
  return undefined;
}

/**
 * What was known of layers and unknowns need not fit other rules.
 * @param {import("./store.js").Play | undefined} play
 */
export function withoutUnseen(play) {
  return play && { ...play, unseen: { placed: [], eliminated: [] } };
}

/**
 * @param {Stroke | ((opened: Opened) => Stroke | undefined)} stroke
 * @param {(isDrawn: boolean) => void} [settle] runs when it has been drawn or refused
 */
export function draw(stroke, settle) {
  const { id } = puzzle;
  queue = queue.then(async () => {
    const refusal = await send(id, stroke);
    settle?.(!refusal);
    if (refusal) say(sentence(refusal), "bad");
  });
}

/**
 * @param {number[]} cells
 * @param {number | null} digit
 */
export function give(cells, digit) {
  const repaint = () => events.dispatchEvent(new Event("givens"));
  if (cells.length === 0) return;
  pendingGivens.push({ cells, digit });
  repaint();
  draw({ tool: "givens", cells, digit }, () => (pendingGivens.shift(), repaint()));
}
