// The Play view: the player's own notes, and what is wrong with them at a glance.

import { cellsNamed, light } from "./board.js";
import { button, element, make, say, sentence } from "./dom.js";
import { endHint } from "./hints.js";
import { eraseMarking, marking, markingKeys, pressMarking } from "./marking.js";
import { MODES } from "./marks.js";
import { candidates, marks, setMarks, showPosition } from "./position.js";
import { puzzle } from "./puzzle.js";
import { select, selected, selecting } from "./selection.js";
import { options } from "./store.js";
import { plain } from "./told.js";
import { knownValues } from "./values.js";
import { walkPath } from "./walk.js";

button("path", walkPath);

/** @param {import("./api.js").Reply} reply */
function showGlance(reply) {
  const isFull = marks()?.digits.every((digit) => digit !== undefined);
  if (!element("told").hidden) return;
  if (reply.status === "solved") say("Solved. Every rule holds.", "good");
  else if (reply.status !== "contradiction") {
    if (reply.reason) say(sentence(reply.reason), reply.status === "ok" ? "" : "bad");
  } else if (options.checking || isFull) {
    say(sentence(plain(reply.told ?? [])), "bad");
    light([cellsNamed(reply.cells)], "wrong");
  }
}

/**
 * Selects the cells that share the first kind of note that this one shows.
 * @param {number} cell
 */
function selectAlike(cell) {
  const own = marks();
  if (!own) return;
  const [one, cells] = [marking(), [...own.board.cells.keys()]];
  if (one) {
    const known = knownValues(one, own.play.unseen).filter((value) => value.cells.length === 1);
    const alike = known.filter(({ choice }) => choice === known.find((value) => value.cells[0] === cell)?.choice);
    if (alike.length > 0) select(alike.flatMap((value) => value.cells));
    return;
  }
  const mode = [options.mode, ...MODES].find((kind) =>
    kind === "digits"
      ? own.digits[cell] !== undefined
      : own.taking(kind, [cell]).length && own.noted(kind, cell).length,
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
    endHint();
    element("author").textContent = opened?.author ? `By ${opened.author}` : "";
    const warnings =
      puzzle.loaded?.warnings?.map(({ code, reason }) =>
        make("li", { className: code === "understood" ? "quiet" : "bad" }, sentence(reason)),
      ) ?? [];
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
  press(point, event) {
    const one = marking();
    return one ? pressMarking(one, point, event) : selecting(point, event);
  },
  doubleClick: selectAlike,
  keys() {
    const one = marking();
    return one && markingKeys(one);
  },
  digit(digit, mode) {
    const own = marks();
    setMarks(
      own?.toggled(mode, selected(), digit, mode === "centre" && options.automatic ? candidates(own) : undefined),
    );
  },
  erase(mode) {
    const one = marking();
    if (one) eraseMarking(one);
    else setMarks(marks()?.erased(mode, selected()));
  },
};
