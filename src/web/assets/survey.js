// What a setter wants to know after each change: the solutions, the difficulty, and which clues are spare or clash.

import { Channel } from "./api.js";
import { showOverlay } from "./board.js";
import { element, make, sentence } from "./dom.js";
import { puzzle, ready } from "./puzzle.js";
import { options } from "./store.js";
import { endSuggestions, offerSuggestions } from "./suggestions.js";
import { tellReason, worded } from "./told.js";

const surveying = new Channel();
const [count, difficulty, spare] = ["count", "difficulty", "spare"].map((id) => element(id));
let era = 0;

export function endSurvey() {
  era += 1;
  surveying.abandon();
  endSuggestions();
}

/** @param {import("./api.js").Reply} reply */
function showCount(reply) {
  const { solutions, complete } = reply;
  count.className = solutions === 1 ? "good" : solutions ? "" : "bad";
  if (solutions === undefined) count.textContent = sentence(reply.reason);
  else if (solutions < 2) count.textContent = solutions === 1 ? "One solution" : "No solution";
  else count.textContent = `${solutions.toLocaleString("en")}${complete ? "" : " or more"} solutions`;
  if (solutions === 0 && reply.reason) tellReason({ ...reply, status: "contradiction" });
}

/** @param {import("./api.js").Reply} reply */
function showSpare({ solutions, listed = [], reason }) {
  const [some, none] = solutions
    ? ["Any one of these could go: ", "Every clue is needed."]
    : ["Without any one of these there is a solution: ", "No single clue is to blame."];
  const clues = listed.flatMap((phrases, index) => [index > 0 ? "; " : some, ...worded(phrases)]);
  spare.replaceChildren(
    make("p", {}, ...(solutions === undefined ? [`Spare clues: ${reason}.`] : clues.length > 0 ? clues : [none])),
  );
}

/** Each answer shows as it comes, the quickest first. */
export async function survey() {
  endSurvey();
  const start = era;
  for (const part of [count, difficulty, spare]) part.replaceChildren();
  Object.assign(count, { className: "quiet", textContent: "Counting…" });
  const isLoaded = await ready();
  if (era !== start) return;
  if (!isLoaded) return void (count.textContent = "Not counted");
  const source = { ...puzzle.source, work: { placed: [], eliminated: puzzle.loaded?.work?.eliminated ?? [] } };
  const counted = await surveying.ask(source, { ask: "count", quick: true });
  if (!counted) return;
  showCount(counted);
  if ((counted.solutions ?? 0) > 1) offerSuggestions(source);
  if (counted.solutions && options.possible) {
    const possible = await surveying.ask(source, { ask: "count" });
    if (!possible) return;
    showOverlay(possible.overlay, true);
  }
  if (counted.solutions === 1) {
    const rated = await surveying.ask(source, { ask: "difficulty" });
    if (!rated) return;
    difficulty.textContent = `· ${rated.text ?? "not rated"}`;
  }
  const listed =
    counted.solutions !== undefined && counted.solutions < 2 && (await surveying.ask(source, { ask: "spare" }));
  if (listed) showSpare(listed);
}
