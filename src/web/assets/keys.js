// The keypad, and the keyboard as SudokuPad has it.

import { element, make } from "./dom.js";
import { tint } from "./entries.js";
import { MODES } from "./marks.js";
import { events, puzzle } from "./puzzle.js";
import { move, select } from "./selection.js";
import { options, setOptions } from "./store.js";
import { isWalking } from "./walk.js";

/**
 * @typedef {import("./store.js").Mode} Mode
 * @typedef {import("./main.js").View} View
 */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const MODE_KEYS = ["z", "x", "c", "v"];
const keys = element("keys");
const modeButtons = [...element("modes").querySelectorAll("button")];

/** @type {() => View} */
let view;
let symbols = "";

/** @param {Mode} mode */
function showMode(mode) {
  keys.dataset.mode = element("modes").hidden ? "digits" : mode;
  for (const one of modeButtons) one.ariaPressed = String(one.dataset.mode === mode);
}

/** @param {Mode} mode */
function setMode(mode) {
  setOptions({ mode });
  showMode(mode);
}

/**
 * @param {KeyboardEvent} event
 * @returns {Mode}
 */
function heldMode({ ctrlKey, metaKey, shiftKey }) {
  if (ctrlKey || metaKey) return shiftKey ? "colours" : "centre";
  return shiftKey ? "corner" : options.mode;
}

export function showKeys() {
  const digits = puzzle.loaded?.opened?.board.digits.map(({ symbol }) => symbol) ?? [];
  showMode(options.mode);
  if (String(digits) === symbols) return;
  symbols = String(digits);
  const mode = () => /** @type {Mode} */ (keys.dataset.mode);
  const made = digits.map((symbol, digit) => {
    const key = make("button", { className: "key", onclick: () => view().digit(digit, mode()) }, symbol);
    key.style.setProperty("--tint", `color-mix(in srgb, ${tint(digit)} 55%, transparent)`);
    return key;
  });
  keys.replaceChildren(...made, make("button", { ariaLabel: "Erase", onclick: () => view().erase(mode()) }, "⌫"));
  keys.style.gridTemplateColumns = `repeat(${Math.min(5, Math.ceil((digits.length + 1) / 2))}, 1fr)`;
}

/**
 * What a key does, if anything. A letter that is a digit of the puzzle is that digit.
 * @param {KeyboardEvent} event
 * @returns {(() => unknown) | undefined}
 */
function action(event) {
  const board = puzzle.loaded?.opened?.board;
  const click = (/** @type {string} */ id) => () => element(id).hidden || element(id).click();
  const hasControl = event.ctrlKey || event.metaKey;
  const key = event.code.match(/^(?:Digit|Numpad)(\d)$/)?.[1] ?? event.key.toLowerCase();
  if (hasControl && (key === "z" || key === "y")) return click(key === "y" || event.shiftKey ? "redo" : "undo");
  if (!board) return undefined;
  if (hasControl && key === "a") return () => select(event.shiftKey ? [] : [...board.cells.keys()]);
  const digit = [key.toUpperCase(), key]
    .map((typed) => board.digits.findIndex(({ symbol }) => symbol === typed))
    .find((place) => place >= 0);
  if (digit !== undefined) return () => view().digit(digit, heldMode(event));
  if (event.key in ARROWS) {
    const [right, down] = ARROWS[event.key];
    if (isWalking()) return click(right + down > 0 ? "forward" : "back");
    const span = Math.max(...board.cells.flatMap(({ corner }) => corner)) / board.side + 1;
    return () => move(right, down, hasControl || event.shiftKey, span);
  }
  if (key === "backspace" || key === "delete") return () => view().erase(heldMode(event));
  if (hasControl) return undefined;
  if (MODE_KEYS.includes(key)) return () => setMode(MODES[MODE_KEYS.indexOf(key)]);
  // On a button, these two press it.
  const isFree = !(event.target instanceof Element && event.target.matches("button, a, summary, input"));
  if (key === " " && isFree) return () => setMode(MODES[(MODES.indexOf(options.mode) + 1) % MODES.length]);
  if (key === "enter" && isFree) return view().confirm;
  return { m: click("many"), h: click("hint"), escape: () => (select([]), events.dispatchEvent(new Event("change"))) }[
    key
  ];
}

/** @param {() => View} current */
export function listen(current) {
  view = current;
  for (const one of modeButtons) one.onclick = () => setMode(/** @type {Mode} */ (one.dataset.mode));
  // The keyboard stays with the grid when the pointer presses a key.
  element("controls").onmousedown = (event) => {
    event.preventDefault();
    element("board").focus({ preventScroll: true });
  };
  addEventListener("keydown", (event) => {
    const isTyping =
      event.target instanceof Element && event.target.closest("textarea, input:not([type=checkbox]), select, dialog");
    if (isTyping || event.altKey) return;
    showMode(heldMode(event));
    const act = action(event);
    if (act) event.preventDefault();
    act?.();
  });
  addEventListener("keyup", (event) => showMode(heldMode(event)));
  addEventListener("blur", () => showMode(options.mode));
}
