// The search for sets. It goes through the grid a few cells at a time, and lists what it has so far.

import { showOverlay } from "./board.js";
import { button, element } from "./dom.js";
import { ask, marks, questions } from "./position.js";
import { plain, tell, tellReason } from "./told.js";
import { endWalk, listSteps } from "./walk.js";

/** @typedef {import("./api.js").Step} Step */

const CELLS_AT_ONCE = 3;
const MOST_LISTED = 200;

/** @type {Map<string, Step>} By their notation. */
let found = new Map();
let searched = "";

const stop = button("stop", () => {
  questions.abandon();
  stop.hidden = true;
  show(`Stopped after ${searched}, so the list is cut.`);
});

/** @param {string} ending */
function show(ending) {
  const size = (/** @type {Step} */ step) => step.sets[0]?.truths.split(" ").length ?? 0;
  const steps = [...found.values()].sort((a, b) => size(a) - size(b));
  const cut = steps.length > MOST_LISTED ? ` The list is cut: there are ${steps.length - MOST_LISTED} more.` : "";
  listSteps(steps.slice(0, MOST_LISTED), ending + cut);
}

export async function search() {
  const [size, rank] = ["find-size", "find-rank"].map((id) => ({
    start: 0,
    end: element(id, HTMLInputElement).valueAsNumber,
  }));
  const count = marks()?.board.cells.length ?? 0;
  let isCut = false;
  found = new Map();
  endWalk();
  tell();
  showOverlay();
  stop.hidden = false;
  for (let start = 0; start < count; start += CELLS_AT_ONCE) {
    searched = `${start} of ${count} cells`;
    show(`Searching: ${searched}.`);
    const reply = await ask({
      ask: "find",
      find: { size, rank, limit: MOST_LISTED },
      cells: { start, end: start + CELLS_AT_ONCE },
    });
    if (!reply) return;
    if (!["ok", "stuck", "timeout"].includes(reply.status)) return (endWalk(), tellReason(reply));
    isCut ||= reply.status === "timeout";
    for (const step of reply.found ?? []) if (!found.has(plain(step.notation))) found.set(plain(step.notation), step);
  }
  stop.hidden = true;
  if (isCut) show("Some cells took too long, so the list is cut.");
  else
    show(found.size > 0 ? "That is the smallest found for each candidate." : "Nothing was found within these bounds.");
}
