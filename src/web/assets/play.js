// The Play view: the player's own notes, and hints in three stages.

import { cellAt, cellsNamed, light, showOverlay } from "./board.js";
import { button, element, make, say, sentence } from "./dom.js";
import { MODES } from "./marks.js";
import { apply, ask, candidates, marks, setMarks, showPosition } from "./position.js";
import { puzzle } from "./puzzle.js";
import { select, selected, selecting } from "./selection.js";
import { options } from "./store.js";
import { tell, tellReason } from "./told.js";
import { isWalking, walk } from "./walk.js";

/**
 * @typedef {import("./api.js").Reply} Reply
 * @typedef {import("./api.js").Step} Step
 * @typedef {[label: string, act: () => unknown]} Stage
 */

/** @type {Stage[]} What the hint button does next. */
let stages = [];
const hint = button("hint", () => {
  const [, act] = stages.shift() ?? ["", askForHint];
  act();
  offer(stages);
});
button("path", async () => walk(await ask({ ask: "path", rules: options.rules }), true));

/** @param {Stage[]} next */
function offer(next) {
  stages = next;
  hint.textContent = stages[0]?.[0] ?? "Hint";
}

async function askForHint() {
  const reply = await ask({ ask: "hint", rules: options.rules });
  if (!reply) return;
  if (reply.status === "contradiction") return blame(reply);
  if (reply.reason) return tellReason(reply);
  if (!reply.found?.length) return say("The grid is already full, and correct.", "good");
  if (reply.several) say("This grid has several solutions. The hint holds in all of them.");
  if (reply.uncounted) say("Uniqueness is open, since counting takes long. The hint holds in every solution.");
  nudge(reply.found);
}

/** @param {Step[]} steps the last changes the grid, and any others prove facts for it */
function nudge(steps) {
  const kinds = new Map(steps.map(({ name, summary }) => [name, summary]));
  tell([...kinds].map(([name, summary]) => [`${name}:`, [[summary, []]]]));
  const show = () => {
    tell(steps.map(({ name, told }) => [`${name}:`, told]));
    showOverlay(steps.at(-1)?.overlay, true);
  };
  offer([
    [
      "Where?",
      () =>
        tell(
          steps.map(({ name, focus }) => [`${name}:`, [["look at ", []], ...focus, [".", []]]]),
          "look",
        ),
    ],
    ["Show me", show],
    ["Apply", () => apply(...steps.map((step) => step.work))],
  ]);
}

/**
 * Names the player's wrong notes. The reason may give a digit away, so it comes only on request.
 * @param {Reply} reply
 */
function blame(reply) {
  const own = marks();
  const isNoted = (/** @type {number} */ cell) =>
    MODES.some((mode) => mode !== "colours" && own?.noted(mode, cell).length);
  const cells = cellsNamed(reply.cells).filter(isNoted);
  if (!own || cells.length === 0) return tellReason(reply);
  /** @type {import("./api.js").Phrase[]} */
  const named = cells.flatMap((cell, index) => [
    [`${index > 0 ? ", and " : ""}your ${own.digits[cell] === undefined ? "marks" : "digit"} in `, []],
    [own.board.cells[cell].name, [cell]],
  ]);
  tell([["Something is wrong:", [["check ", []], ...named, [".", []]]]], "wrong");
  offer([["Why?", () => tellReason(reply)]]);
}

/** @param {Reply} reply */
function showGlance(reply) {
  if (stages.length > 0 || isWalking()) return;
  showOverlay(reply.overlay);
  if (reply.status === "solved") say("Solved. Every rule holds.", "good");
  else if (reply.status === "contradiction") {
    say(sentence(reply.told?.map(([text]) => text).join("")), "bad");
    light([cellsNamed(reply.cells)], "wrong");
  } else if (reply.reason) say(sentence(reply.reason), "bad");
}

/**
 * Selects the cells that share the first kind of note that this one shows.
 * @param {number} cell
 */
function selectAlike(cell) {
  const own = marks();
  if (!own) return;
  const cells = [...own.board.cells.keys()];
  const mode = [options.mode, ...MODES].find((one) =>
    one === "digits" ? own.digits[cell] !== undefined : own.taking(one, [cell]).length && own.noted(one, cell).length,
  );
  if (mode === "digits") select(cells.filter((other) => own.digits[other] === own.digits[cell]));
  else if (mode)
    select(
      own
        .taking(mode, cells)
        .filter((other) => own.noted(mode, cell).every((digit) => own.noted(mode, other).includes(digit))),
    );
}

/** @type {import("./main.js").View} */
export const play = {
  refresh() {
    const opened = puzzle.loaded?.opened;
    offer([]);
    element("author").textContent = opened?.author ? `By ${opened.author}` : "";
    const warnings =
      puzzle.loaded?.warnings?.map(({ reason }) => make("li", { className: "bad" }, sentence(reason))) ?? [];
    element("rules").replaceChildren(...(opened?.rules ?? []).map((rule) => make("li", {}, rule)), ...warnings);
    showPosition((own, cell, automatic) => {
      const [digit, corner, centre, colours] = [
        own.digits[cell],
        own.noted("corner", cell),
        own.noted("centre", cell),
        own.noted("colours", cell),
      ];
      const clashes = (digit === undefined ? [...corner, ...centre] : [digit]).filter((one) => own.isSeen(cell, one));
      return {
        digit,
        isGiven: own.board.cells[cell].given,
        corner,
        centre,
        colours,
        clashes,
        candidates: options.automatic ? automatic : [],
      };
    }, showGlance);
  },
  press: selecting,
  doubleClick(point) {
    const cell = cellAt(point);
    if (cell !== undefined) selectAlike(cell);
  },
  digit(digit, mode) {
    const own = marks();
    setMarks(
      own?.toggled(mode, selected(), digit, mode === "centre" && options.automatic ? candidates(own) : undefined),
    );
  },
  erase(mode) {
    setMarks(marks()?.erased(mode, selected()));
  },
};
