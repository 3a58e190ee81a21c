// The numbers of a clue: their fields, and their keypad.

import { element, make, titled } from "./dom.js";
import { events } from "./puzzle.js";

/** @typedef {{name: string, value: string, placeholder: string}} Field */

const box = element("fields");
const inputs = () => [...box.querySelectorAll("input")];

let subject = "";
/** @type {HTMLInputElement | undefined} The one that the keypad writes in. */
let active;
/** Whether the next key replaces what is there. */
let isFresh = true;

/**
 * What has been typed stays until the fields are those of something else.
 * @param {string} about
 * @param {Field[]} fields
 */
export function showFields(about, fields) {
  if (about === subject) return;
  const made = fields.map(({ name, value, placeholder }) => {
    const input = make("input", { name, placeholder, defaultValue: value, autocomplete: "off" });
    input.onfocus = () => (active = input);
    input.oninput = () => ((isFresh = false), events.dispatchEvent(new Event("typed")));
    return make("label", {}, `${titled(name)} `, input);
  });
  if (box.contains(document.activeElement)) element("board").focus({ preventScroll: true });
  box.replaceChildren(...made);
  [subject, active, isFresh] = [about, inputs().at(0), true];
}

/** @returns {[name: string, value: string][]} */
export function typedValues() {
  return inputs().map(({ name, value }) => [name, value]);
}

/**
 * The values that differ from those that were shown. They count as shown from now on.
 * @returns {[name: string, value: string][]}
 */
export function takeChanges() {
  const changed = inputs().filter(({ value, defaultValue }) => value !== defaultValue);
  isFresh = true;
  return changed.map((input) => [input.name, (input.defaultValue = input.value)]);
}

/** @param {[name: string, value: string][]} values */
export function fill(values) {
  for (const [name, value] of values) for (const input of inputs()) if (input.name === name) input.value = value;
  [active, isFresh] = [inputs().at(0), true];
  events.dispatchEvent(new Event("typed"));
}

/** On a touch screen the keypad serves, since the system's keyboard would cover the grid. */
export function focusField() {
  if (matchMedia("(pointer: coarse)").matches) return;
  inputs().at(0)?.focus({ preventScroll: true });
  inputs().at(0)?.select();
}

/** @param {(old: string) => string} change */
function write(change) {
  if (!active) return;
  active.value = change(active.value);
  active.dispatchEvent(new Event("input"));
}

export function backspace() {
  write((old) => old.slice(0, -1));
}

/**
 * @param {() => void} confirm
 * @returns {import("./keys.js").Key[] | undefined}
 */
export function numberKeys(confirm) {
  const key = (/** @type {string} */ label, typed = label) => ({
    label,
    typed,
    act: () => write((old) => (isFresh ? "" : old) + typed),
  });
  return (
    active && [
      ...[..."1234567890"].map((figure) => key(figure)),
      key("␣", " "),
      key("×", "*"),
      { label: "OK", act: confirm },
    ]
  );
}
