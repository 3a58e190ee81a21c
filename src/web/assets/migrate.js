// Takes over the work that format 1 kept under one key. That key is left as it is.

import { NO_SETS, fresh, options, read, save, setOptions } from "./store.js";

const KEY = "coverset.1";

/**
 * @typedef {import("./api.js").Puzzle} Puzzle
 * @typedef {{puzzle?: Puzzle | null, past?: Puzzle[], future?: Puzzle[], paste?: string, rules?: string, marks?: boolean,
 *   pencil?: boolean, truths?: string, links?: string, tool?: string, kind?: string, source?: string | null}} Old
 */

/** FNV-1a. @param {string} text */
function fingerprint(text) {
  return [...text].reduce((hash, char) => Math.imul(hash ^ char.charCodeAt(0), 16777619), 2166136261).toString(36);
}

/**
 * Tells whether all of it was stored.
 * @param {Old} old
 */
function takeOver({ puzzle, past = [], future = [], source, truths = "", links = "", ...old }) {
  const sets = { ...NO_SETS, truths, links };
  const withSets = (/** @type {Puzzle} */ state) => ({ ...state, sets });
  const kept = [];
  if (source) kept.push(fresh({ text: source }, "Your variant"));
  if (puzzle)
    kept.push({ ...fresh(withSets(puzzle), "Your puzzle"), past: past.map(withSets), future: future.map(withSets) });
  const { paste = "", rules = "default", marks = true, pencil, tool = "truths", kind = "cell" } = old;
  const last = kept.at(-1)?.id ?? options.last;
  setOptions({ paste, rules, automatic: marks, mode: pencil ? "centre" : "digits", probe: tool, kind, last });
  return kept.every((one) => save(one, Infinity));
}

/** The latest work of any tab, and then this tab's own. */
export function migrate() {
  for (const old of [read(() => localStorage, KEY), read(() => sessionStorage, KEY)]) {
    const print = fingerprint(JSON.stringify(old));
    if (old && !options.migrated.includes(print) && takeOver(old))
      setOptions({ migrated: [...options.migrated, print] });
  }
}
