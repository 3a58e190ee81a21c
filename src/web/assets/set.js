// The Set view: the grid to draw on, and its document to type in.

import { awaited } from "./api.js";
import { patch, pointingAt, showFog, showOverlay } from "./board.js";
import { choose, chosen, erase } from "./chosen.js";
import { button, element, make, menu, say, sentence } from "./dom.js";
import { paint } from "./entries.js";
import { backspace, numberKeys } from "./fields.js";
import { NO_WORK } from "./marks.js";
import { change, events, puzzle } from "./puzzle.js";
import { regions, showMisfits } from "./regions.js";
import { selected } from "./selection.js";
import { options, setOptions } from "./store.js";
import { draw, give, pendingGivens, withoutUnseen } from "./strokes.js";
import { survey } from "./survey.js";
import { REGIONS, toolsFor } from "./toolbox.js";
import { chooseTool, confirm, isPaintingRegions, keepTyped, press, showTools } from "./tools.js";
import { paintValues } from "./values.js";

const possible = element("possible", HTMLInputElement);
const fault = button("fault", async () => puzzle.fault && (await editor())?.select(puzzle.fault));

/** @type {import("./api.js").Variant[]} */
let builtins = [];
/** @type {Promise<import("./editor.js").Editor | undefined> | undefined} */
let loading;

function editor() {
  const onInput = (/** @type {string} */ text) =>
    change({ text, variants: [], asRead: false, play: withoutUnseen(puzzle.state.play) }, { field: "source" });
  return (loading ??= awaited(import("./editor.js")).then(
    ({ Editor }) => new Editor(onInput, () => builtins),
    () => void say("The editor could not be loaded.", "bad", () => location.reload()),
  ));
}

function paintGivens() {
  const opened = puzzle.loaded?.opened;
  if (!opened) return;
  const { board, fog } = opened;
  const digits = board.cells.map(
    ({ digit }, cell) => (pendingGivens.findLast(({ cells }) => cells.includes(cell)) ?? { digit }).digit ?? undefined,
  );
  const labels = isPaintingRegions() ? regions() : undefined;
  const looks = digits.map((digit, cell) => ({
    digit,
    isGiven: true,
    clashes: digit !== undefined && board.cells[cell].peers.some((peer) => digits[peer] === digit) ? [digit] : [],
    colours: labels && labels[cell] >= 0 ? [labels[cell]] : [],
  }));
  if (pendingGivens.length > 0) showOverlay();
  paint(board, looks);
  paintValues(opened, NO_WORK);
  const dark = [...board.cells.keys()].filter((cell) => fog && !fog.lit.includes(cell));
  showFog(dark.length > 0 ? new XMLSerializer().serializeToString(patch(dark, "mist", "")) : "");
}

async function showText() {
  const shown = await editor();
  const { loaded, state } = puzzle;
  const isAsTyped = puzzle.fault || shown?.view.hasFocus || (state.variants.length === 0 && state.text.includes("="));
  shown?.show(isAsTyped ? state.text : (loaded?.opened?.document ?? state.text), puzzle.fault);
}

function showDocument() {
  const { loaded } = puzzle;
  const opened = loaded?.opened;
  fault.hidden = !puzzle.fault;
  fault.textContent = (puzzle.fault?.line ? `Line ${puzzle.fault.line}: ` : "") + sentence(puzzle.fault?.reason);
  const parents = (opened?.extends ?? []).map((variant) =>
    make(
      "button",
      {
        className: "chip",
        title: "Remove this rule, and its clues",
        onclick: () => draw({ tool: "retract", variant }),
      },
      `${variant} ✕`,
    ),
  );
  element("extends").replaceChildren(...parents);
  const pieces = (opened?.pieces ?? []).map((piece) => {
    const title = make("button", { className: "title", onclick: () => (keepTyped(), choose(piece)) }, piece.title);
    const item = make(
      "li",
      {},
      title,
      make("button", { ariaLabel: `Remove ${piece.title}`, onclick: () => erase({ id: piece.id }) }, "✕"),
    );
    return pointingAt(
      item,
      piece.shapes.flatMap(({ cells }) => cells),
    );
  });
  element("pieces").replaceChildren(...pieces);
  const warnings = [...(loaded?.warnings ?? []).map(({ reason }) => reason), ...(opened?.wordless ?? [])];
  if (warnings.length > 0 && !puzzle.fault) say(warnings.map((warning) => sentence(warning)).join("\n"));
}

/** @param {import("./api.js").Variant[]} variants */
export function offerRules(variants) {
  builtins = variants;
  menu("add-rule", "Add a rule…", variants, (index) => {
    const { name } = variants[index];
    const known = toolsFor(puzzle.loaded?.opened).map((tool) => tool.name);
    const chooseNew = () => chooseTool((tool) => tool.kind === name || !known.includes(tool.name));
    if (name === "jigsaw") chooseTool((tool) => tool === REGIONS);
    else if (puzzle.loaded?.opened?.extends.includes(name)) chooseNew();
    else draw({ tool: "extend", variant: name }, chooseNew);
  });
}

const isShown = () => document.body.dataset.shown === "set";
possible.checked = options.possible;
possible.onchange = () => (setOptions({ possible: possible.checked }), events.dispatchEvent(new Event("change")));
events.addEventListener("givens", () => isShown() && paintGivens());
events.addEventListener("chosen", () => isShown() && (showTools(), events.dispatchEvent(new Event("keys"))));

/** @type {import("./main.js").View} */
export const set = {
  refresh() {
    showTools();
    showDocument();
    showText();
    showMisfits();
    paintGivens();
    survey();
  },
  room: () => (puzzle.loaded?.opened?.kinds.some(({ style }) => style === "outside") ? 1 : 0),
  press,
  keys: () => numberKeys(confirm),
  digit(digit) {
    const [cells, board] = [selected(), puzzle.loaded?.opened?.board];
    give(cells, cells.every((cell) => board?.cells[cell].digit === digit) ? null : digit);
  },
  erase() {
    if (numberKeys(confirm)) backspace();
    else if (chosen()) element("delete").click();
    else give(selected(), null);
  },
  confirm,
  escape: () => choose(),
  moveOn: keepTyped,
};
