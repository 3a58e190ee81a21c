// The Analyse view: truths and links, why a candidate is false, Exocets, and searches.

import { cellAt, cellsNamed, patch, showOverlay, spotOf, tag } from "./board.js";
import { button, element, make, say } from "./dom.js";
import { apply, ask, candidates, marks, setMarks, showPosition } from "./position.js";
import { events, puzzle } from "./puzzle.js";
import { search } from "./search.js";
import { select, selected } from "./selection.js";
import { setSets, showSets, toggleSet, toggled } from "./sets.js";
import { NO_SETS, options, setOptions } from "./store.js";
import { tell, tellReason, tellSteps } from "./told.js";
import { listReply, walkPath } from "./walk.js";

/** @type {Record<string, [label: string, help: string]>} What a click does. */
const PROBES = {
  truths: ["Truth", "Click a candidate to add or remove a set of which at least one is true."],
  links: ["Link", "Click a candidate to add or remove a set of which at most one is true."],
  why: ["Why?", "Click a candidate to see why it is false, or true."],
  route: ["Route", "Click a candidate to see the steps that it takes to place it, or to remove it."],
  base: ["Exocet base", "Click the base cells. Their targets are found, unless you choose some."],
  targets: ["Targets", "Click the cells where the base digits must recur."],
  remove: ["Remove", "Click a candidate to remove it, or its place to bring it back."],
};
/** @type {("truths" | "links" | "base" | "targets")[]} */
const FIELDS = ["truths", "links", "base", "targets"];
/** What a click may take besides a cell, or a digit in some kind of house. */
const CLUE = " clue";
const kind = element("kind", HTMLSelectElement);

/** @type {import("./api.js").Work | undefined} */
let offered;
const applier = button("apply", () => offered && apply(offered));

const probe = () => (options.probe in PROBES ? options.probe : "truths");
const isExocet = () => ["base", "targets"].includes(probe());

/** @param {import("./api.js").Work | null} [work] */
function offer(work) {
  offered = work?.placed.length || work?.eliminated.length ? work : undefined;
  applier.disabled = !offered;
}

async function evaluate() {
  const { truths, links, clues } = puzzle.state.sets;
  const canEvaluate = truths.trim() || clues.length > 0;
  if (!canEvaluate && !links.trim()) return showSets();
  const reply = await ask({ ask: canEvaluate ? "evaluate" : "sets", truths, links, clues, rules: options.rules });
  if (!reply) return;
  if (reply.overlay) {
    tell([["", reply.told ?? []]]);
    showOverlay(reply.overlay, true);
    offer(reply.work);
  } else if (reply.reason) tellReason(reply);
  // A set that is no truth must still be there to be removed.
  showSets(reply.sets ?? (await ask({ ask: "sets", truths, links }))?.sets);
}

async function testExocet() {
  const { base, targets } = puzzle.state.sets;
  const named = await ask({ ask: "sets", truths: base, links: targets });
  const parts = (named?.sets ?? []).flatMap((sets, part) => {
    const [cells, tone] = [cellsNamed(sets.map(([name]) => name)), ["base", "target"][part]];
    return [patch(cells, tone, `${tone}-edge`), ...cells.map((cell) => tag(cell, "BT"[part], tone))];
  });
  if (!named) return;
  element("roles").replaceChildren(...parts);
  const reply = base.trim() && (await ask({ ask: "exocet", base, targets }));
  const steps = (reply && reply.found) || [];
  if (steps.length > 0) {
    element("roles").replaceChildren();
    tellSteps(steps, true);
    offer({
      placed: steps.flatMap(({ work }) => work.placed),
      eliminated: steps.flatMap(({ work }) => work.eliminated),
    });
  } else if (reply) tellReason(reply);
}

/**
 * @param {import("./marks.js").Marks} own
 * @param {number} cell
 * @param {number} digit
 */
function remove(own, cell, digit) {
  const changed = own.toggled("centre", [cell], digit, candidates(own));
  if (own.digits[cell] !== undefined || changed.noted("centre", cell).length > 0) setMarks(changed);
  else say(`That is the last candidate of ${own.board.cells[cell].name}.`, "bad");
}

/**
 * A click on a candidate.
 * @param {number} cell
 * @param {number} digit
 */
async function choose(cell, digit) {
  const [own, { sets }] = [marks(), puzzle.state];
  if (!own) return;
  const field = FIELDS.find((one) => one === probe());
  if (probe() === "remove") return remove(own, cell, digit);
  if (probe() === "route") return walkPath([cell, digit]);
  if (!field) return listReply(await ask({ ask: "why", candidate: [cell, digit], truths: sets.truths }));
  const { name, houses } = own.board.cells[cell];
  if (isExocet() || options.kind === "cell") return toggleSet(field, [name]);
  const clues = puzzle.loaded?.opened?.clues.filter(([, cells]) => cells.includes(cell)).map(([clue]) => clue) ?? [];
  const inHouses = houses
    .filter(([one]) => one === options.kind)
    .map(([, house]) => own.board.digits[digit].value + house);
  if (options.kind === CLUE && clues.length > 0) setSets({ clues: toggled(sets.clues, clues) });
  else if (inHouses.length > 0) toggleSet(field, inHouses);
  else say(`${name} lies in no ${options.kind.trim()}.`, "bad");
}

function showControls() {
  const { sets } = puzzle.state;
  const kinds = new Set([
    "cell",
    ...(puzzle.loaded?.opened?.board.cells.flatMap(({ houses }) => houses.map(([one]) => one)) ?? [options.kind]),
    ...(puzzle.loaded?.opened?.clues.length ? [CLUE] : []),
  ]);
  if (!kinds.has(options.kind)) setOptions({ kind: "cell" });
  kind.replaceChildren(
    ...[...kinds].map(
      (one) =>
        new Option(
          { cell: "the cell", [CLUE]: "the cage's total, or the clue" }[one] ?? `the digit in its ${one}`,
          one,
          false,
          one === options.kind,
        ),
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
button("steps-here", async () => listReply(await ask({ ask: "steps", rules: options.rules })));
button("basics", async () => {
  const reply = await ask({ ask: "advance", rules: "basic" });
  if (reply?.work?.placed.length || reply?.work?.eliminated.length) apply(reply.work);
  else if (reply?.work) say("No basic step applies here.");
  else if (reply) tellReason(reply);
});
element("find").onsubmit = (event) => (event.preventDefault(), search());

/** @type {import("./main.js").View} */
export const analyse = {
  refresh() {
    showControls();
    offer();
    showPosition((own, cell, automatic) => {
      const centre = own.noted("centre", cell);
      const left = automatic.filter((digit) => centre.length === 0 || centre.includes(digit));
      return {
        digit: own.digits[cell],
        isGiven: own.board.cells[cell].given,
        candidates: left,
        colours: own.noted("colours", cell),
      };
    });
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
