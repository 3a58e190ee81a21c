// The Solve view: entering digits, staged hints, and the list of all steps.

import { Channel } from "./api.js";
import { blame, board, draw, showPosition } from "./board.js";
import { button, element, newButton, report, say } from "./page.js";
import { clearFindings, current, currentWork, offer, questions, setWork } from "./puzzle.js";
import { bind, keep, state } from "./store.js";

/** @typedef {import("./api.js").Place} Place */

const HINT_LABELS = ["Hint", "Where?", "Show the step", "Hint"];
const showing = new Channel();
const hinter = button("hint", giveHint);
/** @type {{ reply: import("./api.js").Reply, level: number } | undefined} */
let hint;
/** The position's own picture, and whether that of a step is shown in its place. */
let plain = "";
let isCovered = false;

function reset() {
  clearFindings();
  hint = undefined;
  isCovered = false;
  hinter.textContent = HINT_LABELS[0];
}

/** @param {string} picture */
function cover(picture) {
  isCovered = true;
  draw(picture);
}

/** Goes back from any finding to the position. */
function uncover() {
  if (isCovered) draw(plain);
  say("");
  reset();
}

export function leave() {
  showing.abandon();
  reset();
}

export async function show() {
  reset();
  board.onKey = enter;
  const reply = await showing.ask(current(), { ask: "show", marks: state.marks });
  if (!reply) return;
  showPosition(reply, "cells");
  plain = reply.picture ?? "";
  if (reply.status === "solved") say("Solved.");
  else report(reply, true);
  const press = (/** @type {number | undefined} */ digit) => () => {
    if (board.chosen === undefined) say("Choose a cell first.");
    else enter(board.chosen, digit);
    element("board", HTMLElement).focus({ preventScroll: true });
  };
  const keys = (reply.board?.digits ?? []).map(({ symbol }, digit) => newButton(symbol, press(digit)));
  element("keypad", HTMLElement).replaceChildren(...keys, newButton("Erase", press(undefined)));
}

/**
 * Enters a digit, or strikes or restores its pencil mark. Erasing an open cell restores all its marks.
 * @param {number} cell
 * @param {number | undefined} digit
 */
function enter(cell, digit) {
  if (board.map?.cells[cell].given) return say("That cell holds a given.");
  let { placed, eliminated } = currentWork();
  const isElsewhere = (/** @type {Place} */ [other]) => other !== cell;
  const isOpen = placed.every(isElsewhere);
  if (digit === undefined && isOpen) {
    eliminated = eliminated.filter(isElsewhere);
  } else if (digit === undefined) {
    placed = placed.filter(isElsewhere);
  } else if (!state.pencil) {
    placed = [...placed.filter(isElsewhere), [cell, digit]];
  } else if (isOpen) {
    const others = eliminated.filter((place) => isElsewhere(place) || place[1] !== digit);
    if (others.length < eliminated.length) eliminated = others;
    else if (board.map?.cells[cell].marks.includes(digit)) eliminated = [...others, [cell, digit]];
  }
  if (JSON.stringify({ placed, eliminated }) !== JSON.stringify(currentWork())) setWork({ placed, eliminated });
}

/** @param {string} ask */
async function find(ask) {
  uncover();
  const reply = await questions.ask(current(), { ask, rules: state.rules.trim() || "default" });
  if (reply) {
    report(reply);
    blame(reply.cells);
  }
  return reply;
}

async function giveHint() {
  if (!hint) {
    const reply = await find("hint");
    if (!reply?.hints) return;
    hint = { reply, level: 0 };
  }
  const { reply, level } = hint;
  const step = level === 2 ? reply.found?.at(-1) : undefined;
  offer(reply.hints?.[level] ?? "", step?.work);
  if (step) cover(step.picture);
  hinter.textContent = HINT_LABELS[level + 1];
  hint = level < 2 ? { reply, level: level + 1 } : undefined;
}

button("list", async () => {
  const { found = [], more = 0, reason } = (await find("steps")) ?? {};
  const buttons = found.map((step) => {
    const entry = newButton(`${step.name}: ${step.text.split("\n")[0]}`, () => {
      buttons.forEach((other) => (other.ariaCurrent = other === entry ? "true" : null));
      offer(`${step.name}: ${step.text}`, step.work);
      cover(step.picture);
    });
    element("steps", HTMLElement).appendChild(document.createElement("li")).append(entry);
    return entry;
  });
  buttons[0]?.click();
  if (found.length > 0 && !reason) {
    say(more > 0 ? `The simplest ${found.length} of ${found.length + more} steps.` : `Steps here: ${found.length}.`);
  }
});

const marks = element("marks", HTMLInputElement);
bind(marks, "marks", show);
bind(element("rules", HTMLInputElement), "rules", uncover);
bind(element("pencil", HTMLInputElement), "pencil", () => {
  if (state.pencil && !state.marks) {
    keep({ marks: (marks.checked = true) });
    show();
  }
});
