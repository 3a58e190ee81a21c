// A hint in stages: where to look, the claim, and the whole step.

import { cellsNamed } from "./board.js";
import { button, say } from "./dom.js";
import { MODES } from "./marks.js";
import { apply, ask, marks } from "./position.js";
import { events } from "./puzzle.js";
import { options } from "./store.js";
import { tell, tellReason, tellSteps } from "./told.js";

/**
 * @typedef {import("./api.js").Phrase} Phrase
 * @typedef {import("./api.js").Reply} Reply
 * @typedef {import("./api.js").Step} Step
 * @typedef {[label: string, act: () => unknown]} Stage
 */

/** Milliseconds before a step that has just been shown can be applied. A double click is quicker. */
const READING_TIME = 600;

/** @type {Stage[]} What the hint button does next. */
let stages = [];
let pause = 0;
const hint = button("hint", () => {
  const [, act] = stages.shift() ?? ["", askForHint];
  offer(stages);
  act();
});
button("close-told", () => events.dispatchEvent(new Event("change")));

/** @param {Stage[]} next */
function offer(next) {
  stages = next;
  clearTimeout(pause);
  Object.assign(hint, { textContent: stages[0]?.[0] ?? "Hint", disabled: false });
}

export function endHint() {
  offer([]);
}

async function askForHint() {
  const reply = await ask({ ask: "hint", rules: options.rules });
  if (!reply) return;
  if (reply.status === "contradiction") return blame(reply);
  if (reply.reason) return tellReason(reply);
  if (!reply.found?.length) return say("The grid is already full, and correct.", "good");
  say(reply.several ? "This grid has several solutions. The hint holds in all of them." : "");
  if (reply.uncounted) say("Uniqueness is open, since counting takes long. The hint holds in every solution.");
  nudge(reply.found);
}

/** @param {Step[]} steps the last changes the grid, and any others prove facts for it */
function nudge(steps) {
  const terms = steps.flatMap((step) => [/** @type {[string, string]} */ ([step.name, step.summary]), ...step.terms]);
  /** @type {(level: number) => void} */
  const lead = (level) =>
    tell(
      steps.map(({ name, summary, focus, leads }) => {
        /** @type {Phrase[]} */
        const said = leads[level].length > 0 ? leads[level] : [[summary, []]];
        return [`${name}:`, [["look at ", []], ...focus, [". ", []], ...said]];
      }),
      "look",
      terms,
    );
  const show = () => {
    tellSteps(steps);
    document.body.classList.add("reading");
    hint.disabled = true;
    pause = setTimeout(() => (hint.disabled = false), READING_TIME);
  };
  /** @type {Stage[]} */
  const claim = steps.some(({ leads }) => leads[1].length > 0) ? [["More", () => lead(1)]] : [];
  lead(0);
  offer([...claim, ["Show me", show], ["Apply", () => apply(...steps.map((step) => step.work))]]);
}

/**
 * Names the player's wrong notes. The reason may give a digit away, so it comes only on request.
 * @param {Reply} reply
 */
function blame(reply) {
  const own = marks();
  const wrong = (reply.cells ?? []).flatMap((name) => {
    const [cells, [place, layer]] = [cellsNamed([name]), name.split(".")];
    if (!own || cells.length === 0) return [];
    if (layer)
      return [
        { note: `${layer} mark ${cells.length > 1 ? "between" : "in"}`, place: place.replace("-", " and "), cells },
      ];
    const isNoted = MODES.some((mode) => mode !== "colours" && own.noted(mode, cells[0]).length);
    return isNoted ? [{ note: own.digits[cells[0]] === undefined ? "marks in" : "digit in", place, cells }] : [];
  });
  if (wrong.length === 0) return tellReason(reply);
  /** @type {Phrase[]} */
  const named = wrong.flatMap(({ note, place, cells }, index) => [
    [`${index > 0 ? ", and " : ""}your ${note} `, []],
    [place, cells],
  ]);
  say();
  tell([["Something is wrong:", [["check ", []], ...named, [".", []]]]], "wrong");
  offer([["Why?", () => tellReason(reply)]]);
}
