// The keypad, and the keyboard as SudokuPad has it.

import { element, make, titled } from "./dom.js";
import { tint } from "./entries.js";
import { chooseMarking, marking } from "./marking.js";
import { MODES } from "./marks.js";
import { events, puzzle } from "./puzzle.js";
import { move, select } from "./selection.js";
import { options, setOptions } from "./store.js";
import { isWalking } from "./walk.js";

/**
 * @typedef {import("./store.js").Mode} Mode
 * @typedef {import("./main.js").View} View
 * @typedef {{label: string, face?: Node, typed?: string, act?: () => void}} Key `typed` stands for it on the keyboard
 */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const MODE_KEYS = ["z", "x", "c", "v"];
const keys = element("keys");
const modes = element("modes");

/** @type {() => View} */
let view;
let labels = "";
/** @type {import("./api.js").Opened | undefined} The puzzle whose markings have buttons. */
let offered;

const modeButtons = () => [...modes.querySelectorAll("button")];

/** @param {Mode} mode */
function showMode(mode) {
  const own = mode === options.mode ? marking()?.name : undefined;
  keys.dataset.mode = view().keys?.() ? "own" : modes.hidden ? "digits" : mode;
  for (const one of modeButtons()) one.ariaPressed = String(own ? one.name === own : one.dataset.mode === mode);
}

/**
 * @param {Mode} mode
 * @param {string} [name] of a marking, whose values then take the keys
 */
function setMode(mode, name = "") {
  setOptions({ mode });
  chooseMarking(name);
  showKeys();
}

/** @param {HTMLButtonElement[]} buttons */
function pressNext(buttons) {
  buttons[(buttons.findIndex((one) => one.ariaPressed === "true") + 1) % buttons.length]?.click();
}

function offerMarkings() {
  if (offered === puzzle.loaded?.opened) return;
  offered = puzzle.loaded?.opened;
  const made = (offered?.markings ?? []).map(({ name }) =>
    make("button", { name, title: "B", onclick: () => setMode(options.mode, name) }, titled(name)),
  );
  modes.replaceChildren(...modeButtons().filter((one) => one.dataset.mode), ...made);
}

/**
 * @param {KeyboardEvent} event
 * @returns {Mode}
 */
function heldMode({ ctrlKey, metaKey, shiftKey }) {
  if (ctrlKey || metaKey) return shiftKey ? "colours" : "centre";
  return shiftKey ? "corner" : options.mode;
}

/** The puzzle's digits, unless the view has keys of its own. */
export function showKeys() {
  const mode = () => (keys.dataset.mode === "own" ? options.mode : /** @type {Mode} */ (keys.dataset.mode));
  /** @type {Key[]} */
  const all = view().keys?.() ?? (puzzle.loaded?.opened?.board.digits ?? []).map(({ symbol }) => ({ label: symbol }));
  offerMarkings();
  showMode(options.mode);
  const wanted = JSON.stringify(all.map(({ label, typed }) => [label, typed]));
  if (wanted === labels) return;
  labels = wanted;
  const made = all.map(({ label, face, typed }, place) => {
    const onclick = () => (view().keys?.()?.[place]?.act ?? (() => view().digit(place, mode())))();
    const key = make(
      "button",
      { className: face ? "key worded" : "key", title: typed?.trim() ?? "", onclick },
      face ?? "",
      label,
    );
    key.style.setProperty("--tint", `color-mix(in srgb, ${tint(place)} 55%, transparent)`);
    return key;
  });
  keys.replaceChildren(...made, make("button", { ariaLabel: "Erase", onclick: () => view().erase(mode()) }, "⌫"));
  keys.style.gridTemplateColumns = `repeat(${Math.min(modes.hidden ? 7 : 5, Math.ceil((all.length + 1) / 2))}, 1fr)`;
}

/**
 * What a key does, if anything. A letter that is a digit of the puzzle is that digit.
 * @param {KeyboardEvent} event
 * @returns {(() => unknown) | undefined}
 */
function action(event) {
  const board = puzzle.loaded?.opened?.board;
  const click = (/** @type {string} */ id) => () => element(id).closest("[hidden]") || element(id).click();
  const hasControl = event.ctrlKey || event.metaKey;
  const key = event.code.match(/^(?:Digit|Numpad)(\d)$/)?.[1] ?? event.key.toLowerCase();
  if (hasControl && (key === "z" || key === "y")) return click(key === "y" || event.shiftKey ? "redo" : "undo");
  if (!board) return undefined;
  if (hasControl && key === "a") return () => select(event.shiftKey ? [] : [...board.cells.keys()]);
  const own = hasControl || event.shiftKey ? undefined : view().keys?.();
  const typed = own?.find((one) => one.typed === key);
  if (typed) return typed.act;
  const digit = [key.toUpperCase(), key]
    .map((typed) => board.digits.findIndex(({ symbol }) => symbol === typed))
    .find((place) => place >= 0);
  if (digit !== undefined) return own ? undefined : () => view().digit(digit, heldMode(event));
  if (event.key in ARROWS) {
    const [right, down] = ARROWS[event.key];
    if (isWalking()) return click(right + down > 0 ? "forward" : "back");
    const span = Math.max(...board.cells.flatMap(({ corner }) => corner)) / board.side + 1;
    const extending = hasControl || event.shiftKey;
    return () => (extending || view().moveOn?.(), move(right, down, extending, span));
  }
  if (isWalking() && (key === "home" || key === "end")) return click(key === "home" ? "first" : "last");
  if (key === "delete" && !element("chosen").closest("[hidden]")) return click("delete");
  if (key === "backspace" || key === "delete") return () => view().erase(heldMode(event));
  if (hasControl) return undefined;
  if (MODE_KEYS.includes(key)) return () => setMode(MODES[MODE_KEYS.indexOf(key)]);
  // On a button, these two press it.
  const isFree = !(event.target instanceof Element && event.target.matches("button, a, summary, input"));
  if (key === " " && isFree) return () => pressNext(modeButtons());
  if (key === "b") return () => pressNext(modeButtons().filter((one) => one.name));
  if (key === "enter" && isFree) return view().confirm;
  const escape = () => (select([]), view().escape?.(), events.dispatchEvent(new Event("change")));
  return { m: click("many"), h: click("hint"), r: click("reverse"), e: click("reshape"), escape }[key];
}

/** @param {() => View} current */
export function listen(current) {
  view = current;
  events.addEventListener("keys", showKeys);
  for (const one of modeButtons()) one.onclick = () => setMode(/** @type {Mode} */ (one.dataset.mode));
  // The keyboard stays with the grid when the pointer presses a key.
  element("controls").onmousedown = (event) => {
    event.preventDefault();
    if (!document.activeElement?.closest("#values")) element("board").focus({ preventScroll: true });
  };
  addEventListener("keydown", (event) => {
    const isTyping =
      event.target instanceof Element &&
      event.target.closest("#source, textarea, input:not([type=checkbox]), select, dialog");
    if (event.key === "Escape" && event.target instanceof HTMLInputElement && !event.target.closest("dialog"))
      element("board").focus({ preventScroll: true });
    else if (isTyping || event.altKey) return;
    showMode(heldMode(event));
    const act = action(event);
    if (act) event.preventDefault();
    act?.();
  });
  addEventListener("keyup", (event) => showMode(heldMode(event)));
  addEventListener("blur", () => showMode(options.mode));
}
