// A list of steps to look through: the path from here, or the steps that one position has side by side.

import { showOverlay } from "./board.js";
import { button, element, make, say, sentence } from "./dom.js";
import { apply } from "./position.js";
import { change, events, puzzle } from "./puzzle.js";
import { tell, tellReason } from "./told.js";

/** @type {import("./api.js").Step[]} */
let steps = [];
let place = 0;
let isPath = false;

const list = element("steps");
const back = button("back", () => goTo(place - 1));
const forward = button("forward", () => goTo(place + 1));
const nextHard = button("next-hard", () => goTo(hardAhead()));
const take = button("take", () => apply(...steps.slice(isPath ? 0 : place, place + 1).map((step) => step.work)));
const useSets = button("use-sets", () => {
  const { truths, links, clues } = steps[place];
  events.dispatchEvent(new Event("sets"));
  change({ sets: { ...puzzle.state.sets, truths: truths.join(" "), links: links.join(" "), clues } });
});
button("leave", () => events.dispatchEvent(new Event("change")));

function hardAhead() {
  return steps.findIndex((step, index) => index > place && step.hard);
}

/** @param {number} index */
function goTo(index) {
  const step = steps[index];
  if (!step) return;
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  list.children[index].firstElementChild?.setAttribute("aria-current", "true");
  list.children[index].scrollIntoView({ block: "nearest" });
  place = index;
  [back.disabled, forward.disabled, nextHard.disabled] = [index === 0, index === steps.length - 1, hardAhead() < 0];
  useSets.hidden = isPath || step.truths.length + step.clues.length === 0;
  showOverlay(step.overlay, true);
  tell([[`${step.name}:`, step.told]]);
}

export function isWalking() {
  return steps.length > 0;
}

export function endWalk() {
  steps = [];
  element("walk").hidden = true;
}

/**
 * @param {import("./api.js").Reply | undefined} reply
 * @param {boolean} follows whether each step follows the one before
 */
export function walk(reply, follows) {
  if (!reply) return;
  if (!reply.found?.length)
    return reply.reason ? tellReason(reply) : say("The grid is already full, and correct.", "good");
  [steps, isPath] = [reply.found, follows];
  const label = (/** @type {import("./api.js").Step} */ { name, told }, /** @type {number} */ index) =>
    follows ? `${index + 1}. ${name}` : `${name}: ${told.map(([text]) => text).join("")}`;
  const items = steps.map((step, index) =>
    make(
      "li",
      {},
      make("button", { className: step.hard ? "hard" : "", onclick: () => goTo(index) }, label(step, index)),
    ),
  );
  const ending = reply.more ? `And ${reply.more} more.` : sentence(reply.reason);
  list.replaceChildren(...items, ending && make("li", { className: "quiet" }, ending));
  say(reply.several ? "This grid has several solutions. These steps hold in all of them." : "");
  if (reply.uncounted) say("Uniqueness is open, since counting takes long. These steps hold in every solution.");
  take.textContent = follows ? "Play to here" : "Apply";
  nextHard.hidden = !follows;
  element("walk").hidden = false;
  goTo(0);
}
