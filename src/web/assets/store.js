// All that the user has entered, kept in the browser so that a reload loses nothing.

import { say } from "./page.js";

/** @typedef {import("./api.js").Puzzle} Puzzle */

const KEY = "coverset.1";

const defaults = {
  /** @type {Puzzle | null} */
  puzzle: null,
  /** @type {Puzzle[]} */
  past: [],
  /** @type {Puzzle[]} */
  future: [],
  paste: "",
  rules: "default",
  marks: true,
  pencil: false,
  truths: "",
  links: "",
  tool: "truths",
  kind: "cell",
  /** @type {string | null} */
  source: null,
};

/** A tab keeps its own work. A new tab starts from the latest of any. */
function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}

/** @type {typeof defaults} */
export const state = { ...defaults, ...stored() };

/** @param {Partial<typeof defaults>} changes */
export function keep(changes) {
  Object.assign(state, changes);
  // Where there is no room for everything, the oldest of the steps to undo go first.
  for (let skipped = 0; ; skipped = 2 * skipped + 1) {
    try {
      const text = JSON.stringify({ ...state, past: state.past.slice(skipped), future: state.future.slice(skipped) });
      sessionStorage.setItem(KEY, text);
      localStorage.setItem(KEY, text);
      return;
    } catch {
      if (skipped >= Math.max(state.past.length, state.future.length)) {
        return say("This browser cannot keep your work. Save it before you reload.", true);
      }
    }
  }
}

/**
 * Ties a field to its entry in the state.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {"paste" | "rules" | "marks" | "pencil" | "truths" | "links" | "source"} key
 * @param {() => unknown} [onChange]
 */
export function bind(field, key, onChange) {
  const property = field.type === "checkbox" ? "checked" : "value";
  Reflect.set(field, property, state[key] ?? "");
  field.addEventListener("input", () => {
    keep({ [key]: Reflect.get(field, property) });
    onChange?.();
  });
}
