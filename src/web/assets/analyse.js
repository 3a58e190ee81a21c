// The Analyse view: truths and links, why a candidate is false, Exocets, and searches.

import { cellAt, light, showOverlay, spotOf } from "./board.js";
import { button, element, make, say } from "./dom.js";
import { apply, ask, candidates, marks, setMarks, showPosition } from "./position.js";
import { change, events, puzzle } from "./puzzle.js";
import { select, selected } from "./selection.js";
import { NO_SETS, options, setOptions } from "./store.js";
import { tell, tellReason } from "./told.js";
import { isWalking, walk } from "./walk.js";

/** @type {Record<string, [label: string, help: string]>} What a click does. */
const PROBES = {
  truths: ["Truth", "Click a candidate to add or remove a set of which at least one is true."],
  links: ["Link", "Click a candidate to add or remove a set of which at most one is true."],
  why: ["Why?", "Click a candidate to see why it is false, or true."],
  base: ["Exocet base", "Click the base cells, then choose the targets."],
  targets: ["Targets", "Click the cells where the base digits must recur."],
  remove: ["Remove", "Click a candidate to remove it, or its place to bring it back."],
};
/** @type {("truths" | "links" | "base" | "targets")[]} */
const FIELDS = ["truths", "links", "base", "targets"];
const kind = element("kind", HTMLSelectElement);

/** @type {import("./api.js").Work | undefined} */
let offered;
const applier = button("apply", () => offered && apply(offered));

const probe = () => (options.probe in PROBES ? options.probe : "truths");
const isExocet = () => ["base", "targets"].includes(probe());
const wordsOf = (/** @type {string} */ text) => text.split(/\s+/).filter(Boolean);

/**
 * @param {Partial<import("./store.js").Sets>} changes
 * @param {string} [field]
 */
function setSets(changes, field) {
  change({ sets: { ...puzzle.state.sets, ...changes } }, { field });
}

/** @param {import("./api.js").Work | null} [work] */
function offer(work) {
  offered = work?.placed.length || work?.eliminated.length ? work : undefined;
  applier.disabled = !offered;
}

async function evaluate() {
  const { truths, links, clues } = puzzle.state.sets;
  const reply =
    (truths.trim() || clues.length > 0) && (await ask({ ask: "evaluate", truths, links, clues, rules: options.rules }));
  if (!reply) return;
  if (!reply.overlay) return tellReason(reply);
  tell([["", reply.told ?? []]]);
  showOverlay(reply.overlay, true);
  offer(reply.work);
}

async function testExocet() {
  const { base, targets } = puzzle.state.sets;
  const cells = puzzle.loaded?.opened?.board.cells ?? [];
  const named = (/** @type {string} */ text) =>
    wordsOf(text).map((word) => cells.findIndex(({ name }) => name === word));
  light([named(base), named(targets)]);
  const reply = base.trim() && targets.trim() && (await ask({ ask: "exocet", base, targets }));
  const step = reply && reply.found?.at(0);
  if (step) {
    tell([[`${step.name}:`, step.told]]);
    showOverlay(step.overlay, true);
    offer(step.work);
  } else if (reply) {
    tellReason(reply);
    light([named(base), named(targets)]);
  }
}

/**
 * A click on a candidate.
 * @param {number} cell
 * @param {number} digit
 */
async function choose(cell, digit) {
  const own = marks();
  if (!own) return;
  const field = FIELDS.find((one) => one === probe());
  if (probe() === "remove") return setMarks(own.toggled("centre", [cell], digit, candidates(own)));
  if (!field) return walk(await ask({ ask: "why", candidate: [cell, digit], truths: puzzle.state.sets.truths }), false);
  const { name, houses } = own.board.cells[cell];
  const house = isExocet() || options.kind === "cell" ? undefined : houses.find(([one]) => one === options.kind);
  if (!house && !isExocet() && options.kind !== "cell") return say(`${name} lies in no ${options.kind}.`, "bad");
  const set = house ? own.board.digits[digit].value + house[1] : name;
  const sets = wordsOf(puzzle.state.sets[field]);
  setSets({ [field]: (sets.includes(set) ? sets.filter((other) => other !== set) : [...sets, set]).join(" ") });
}

function showControls() {
  const { sets } = puzzle.state;
  const kinds = new Set([
    "cell",
    ...(puzzle.loaded?.opened?.board.cells.flatMap(({ houses }) => houses.map(([one]) => one)) ?? [options.kind]),
  ]);
  if (!kinds.has(options.kind)) setOptions({ kind: "cell" });
  kind.replaceChildren(
    ...[...kinds].map(
      (one) => new Option(one === "cell" ? "the cell" : `the digit in its ${one}`, one, false, one === options.kind),
    ),
  );
  for (const one of element("probes").querySelectorAll("button")) one.ariaPressed = String(one.value === probe());
  for (const part of document.querySelectorAll("[data-probe]"))
    part.toggleAttribute("hidden", !part.getAttribute("data-probe")?.includes(probe()));
  element("probe-help").textContent = PROBES[probe()][1];
  for (const field of FIELDS) {
    const input = element(field, HTMLInputElement);
    if (input.value !== sets[field]) input.value = sets[field];
  }
  const without = (/** @type {string} */ clue) => setSets({ clues: sets.clues.filter((other) => other !== clue) });
  element("cited").replaceChildren(
    ...sets.clues.map((clue) =>
      make("button", { className: "chip", title: "Leave this clue out", onclick: () => without(clue) }, `${clue} ✕`),
    ),
  );
}

element("probes").append(
  ...Object.entries(PROBES).map(([value, [label]]) => {
    const onclick = () => (setOptions({ probe: value }), events.dispatchEvent(new Event("change")));
    return make("button", { value, onclick }, label);
  }),
);
kind.onchange = () => setOptions({ kind: kind.value });
for (const field of FIELDS)
  element(field).oninput = () => setSets({ [field]: element(field, HTMLInputElement).value }, field);
events.addEventListener("sets", () => setOptions({ probe: "truths" }));
button("clear-sets", () => setSets(NO_SETS));
button("steps-here", async () => walk(await ask({ ask: "steps", rules: options.rules }), false));
button("basics", async () => {
  const reply = await ask({ ask: "advance", rules: "basic" });
  if (reply?.work?.placed.length || reply?.work?.eliminated.length) apply(reply.work);
  else if (reply?.work) say("No basic step applies here.");
  else if (reply) tellReason(reply);
});
element("find").onsubmit = async (event) => {
  event.preventDefault();
  const [size, rank] = ["find-size", "find-rank"].map((id) => ({
    start: 0,
    end: element(id, HTMLInputElement).valueAsNumber,
  }));
  walk(await ask({ ask: "find", size, rank }), false);
};

/** @type {import("./main.js").View} */
export const analyse = {
  refresh() {
    showControls();
    offer();
    showPosition(
      (own, cell, automatic) => {
        const centre = own.noted("centre", cell);
        const left = automatic.filter((digit) => centre.length === 0 || centre.includes(digit));
        return {
          digit: own.digits[cell],
          isGiven: own.board.cells[cell].given,
          candidates: left,
          colours: own.noted("colours", cell),
        };
      },
      (reply) => element("told").hidden && !isWalking() && showOverlay(reply.overlay),
    );
    if (isExocet()) testExocet();
    else evaluate();
  },
  press(point) {
    const [cell, board] = [cellAt(point), puzzle.loaded?.opened?.board];
    if (cell === undefined || !board) return select([]);
    const { x, y } = spotOf(cell);
    const distances = board.digits.map(({ offset }) =>
      Math.hypot((point.x - x) * board.side - offset[0], (point.y - y) * board.side - offset[1]),
    );
    select([]);
    choose(cell, distances.indexOf(Math.min(...distances)));
  },
  digit(digit) {
    const cell = selected().at(-1);
    if (cell !== undefined) choose(cell, digit);
  },
  erase() {
    setMarks(marks()?.erased("centre", selected()));
  },
  confirm: () => analyse.digit(0, "digits"),
};
