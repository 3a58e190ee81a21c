// The Set view: the grid to draw on, and its document to type in.

import { pointingAt, showOverlay } from "./board.js";
import { button, element, make, menu, say, sentence } from "./dom.js";
import { paint } from "./entries.js";
import { change, events, puzzle } from "./puzzle.js";
import { selected } from "./selection.js";
import { options, setOptions } from "./store.js";
import { draw, give, pendingGivens, withoutUnseen } from "./strokes.js";
import { survey } from "./survey.js";
import { chooseKind, chooseRegions, confirm, isPaintingRegions, press, regions, showTools, type } from "./tools.js";

const source = element("source", HTMLTextAreaElement);
const possible = element("possible", HTMLInputElement);
const fault = button("fault", () => {
  const { line = 1, columns } = puzzle.fault ?? {};
  const lines = source.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
  const [from, to] = columns ?? [0, lines[line - 1]?.length ?? 0];
  source.focus();
  source.setSelectionRange(start + from, start + to);
});

function paintGivens() {
  const board = puzzle.loaded?.opened?.board;
  if (!board) return;
  const digits = board.cells.map(
    ({ digit }, cell) => (pendingGivens.findLast(({ cells }) => cells.includes(cell)) ?? { digit }).digit ?? undefined,
  );
  const labels = isPaintingRegions() ? regions() : undefined;
  const looks = digits.map((digit, cell) => ({
    digit,
    isGiven: true,
    clashes: digit !== undefined && board.cells[cell].peers.some((peer) => digits[peer] === digit) ? [digit] : [],
    colours: labels && [labels[cell]],
  }));
  if (pendingGivens.length > 0) showOverlay();
  paint(board, looks);
}

/** Says which regions are not yet of the right size. */
function showMisfits() {
  const [board, labels] = [puzzle.loaded?.opened?.board, regions()];
  if (!board || !puzzle.state.regions) return;
  const sizes = [...new Set(labels)].map((label) => ({
    first: board.cells[labels.indexOf(label)].name,
    size: labels.filter((other) => other === label).length,
  }));
  const misfits = sizes
    .filter(({ size }) => size !== board.digits.length)
    .map(({ first, size }) => `the one at ${first} has ${size}`);
  say(`The new regions count once each has ${board.digits.length} cells: ${misfits.join(", ")}.`);
}

function showDocument() {
  const { loaded, state } = puzzle;
  const opened = loaded?.opened;
  const text = puzzle.fault || document.activeElement === source ? state.text : undefined;
  const shown =
    text ?? (opened && (state.variants.length > 0 || !state.text.includes("=")) ? opened.document : state.text);
  if (source.value !== shown) source.value = shown;
  fault.hidden = !puzzle.fault;
  fault.textContent = (puzzle.fault?.line ? `Line ${puzzle.fault.line}: ` : "") + sentence(puzzle.fault?.reason);
  const parents = (opened?.extends ?? []).map((variant) =>
    make(
      "button",
      { className: "chip", title: "Remove this rule", onclick: () => draw({ tool: "retract", variant }) },
      `${variant} ✕`,
    ),
  );
  element("extends").replaceChildren(...parents);
  const pieces = (opened?.pieces ?? []).map(({ id, title, shapes }) => {
    // Strokes still on their way may move it in the list, or remove it.
    const onclick = () =>
      draw((now) => {
        const piece = now.pieces.findIndex((other) => other.id === id);
        return piece < 0 ? undefined : { tool: "erase", piece };
      });
    const item = make("li", {}, title, make("button", { ariaLabel: `Remove ${title}`, onclick }, "✕"));
    return pointingAt(
      item,
      shapes.flatMap(({ cells }) => cells),
    );
  });
  element("pieces").replaceChildren(...pieces);
  const warnings = [...(loaded?.warnings ?? []).map(({ reason }) => reason), ...(opened?.wordless ?? [])];
  if (warnings.length > 0 && !puzzle.fault) say(warnings.map((warning) => sentence(warning)).join("\n"));
}

/** @param {import("./api.js").Variant[]} variants */
export function offerRules(variants) {
  menu("add-rule", "Add a rule…", variants, (index) => {
    const { name } = variants[index];
    const known = puzzle.loaded?.opened?.kinds.map((kind) => kind.name);
    const chooseNew = () =>
      chooseKind(puzzle.loaded?.opened?.kinds.find((kind) => !known?.includes(kind.name))?.name ?? name);
    if (name === "jigsaw") chooseRegions();
    else if (puzzle.loaded?.opened?.extends.includes(name)) chooseNew();
    else draw({ tool: "extend", variant: name }, chooseNew);
  });
}

source.oninput = () =>
  change(
    { text: source.value, variants: [], asRead: false, play: withoutUnseen(puzzle.state.play) },
    { field: "source" },
  );
possible.checked = options.possible;
possible.onchange = () => (setOptions({ possible: possible.checked }), events.dispatchEvent(new Event("change")));
events.addEventListener("givens", () => document.body.dataset.shown === "set" && paintGivens());

/** @type {import("./main.js").View} */
export const set = {
  refresh() {
    showTools();
    showDocument();
    showMisfits();
    paintGivens();
    survey();
  },
  room: () => (puzzle.loaded?.opened?.kinds.some(({ style }) => style === "outside") ? 1 : 0),
  press,
  digit: type,
  erase: () => give(selected(), null),
  confirm,
};
