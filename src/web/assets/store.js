// What the browser keeps: each puzzle under a key of its own, so that tabs do not write over each other.

/**
 * @typedef {import("./api.js").Work} Work
 * @typedef {Record<string, string[]>} Notes symbols, by the name of their cell
 * @typedef {"digits" | "corner" | "centre" | "colours"} Mode
 * @typedef {Record<Mode, Notes> & {unseen: Work}} Play `unseen` is what is known of layers and unknowns
 * @typedef {{truths: string, links: string, clues: string[], base: string, targets: string}} Sets
 * @typedef {object} State all that undo covers
 * @property {string} text
 * @property {string[]} variants
 * @property {boolean} [asRead] false if the text was typed in, so that a link there must be read in full
 * @property {Sets} sets
 * @property {Play} [play] until there is any, it follows from `work` or else from the text
 * @property {Work} [work]
 * @property {number[]} [regions] each cell's region, or -1 for none, while their sizes do not fit
 * @typedef {{id: string, stamp: string, title: string, name?: string, saved: number, now: State, past: State[],
 *   future: State[]}} Kept its `name` is the user's own, and comes before the `title` that its text gives it
 */

const OPTIONS = "coverset.2";
const PUZZLE = "coverset.2.puzzle.";
/** Of a longer history, only the steps nearest to the present are stored. */
const MOST_STORED = 500;
const MOST_CHARACTERS = 400_000;

/** @type {Sets} */
export const NO_SETS = { truths: "", links: "", clues: [], base: "", targets: "" };

const defaults = {
  rules: "default",
  automatic: false,
  snyder: false,
  possible: false,
  checking: true,
  /** @type {Mode} */
  mode: "digits",
  probe: "truths",
  kind: "cell",
  paste: "",
  plan: "",
  /** The puzzle that was opened last. */
  last: "",
  /** @type {string[]} The work of format 1 that has been taken over, by its fingerprints. */
  migrated: [],
};

/**
 * @param {() => Storage} storage
 * @param {string} key
 */
export function read(storage, key) {
  try {
    return JSON.parse(storage().getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Tells whether the browser took it.
 * @param {() => Storage} storage
 * @param {string} key
 * @param {string} text
 */
function write(storage, key, text) {
  try {
    storage().setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

const local = () => localStorage;
const session = () => sessionStorage;

/** @type {typeof defaults} */
export const options = { ...defaults, ...read(local, OPTIONS), ...read(session, OPTIONS) };

/** @param {Partial<typeof defaults>} changes */
export function setOptions(changes) {
  Object.assign(options, changes);
  write(local, OPTIONS, JSON.stringify({ ...read(local, OPTIONS), ...changes }));
  if (changes.last) write(session, OPTIONS, JSON.stringify({ last: changes.last }));
}

function unique() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

/**
 * @param {Partial<State> & {text: string}} state
 * @param {string} [title]
 * @returns {Kept}
 */
export function fresh(state, title = "Untitled") {
  return {
    id: unique(),
    stamp: "",
    title,
    saved: 0,
    now: { variants: [], sets: NO_SETS, ...state },
    past: [],
    future: [],
  };
}

/**
 * @param {string} id
 * @returns {Kept | null}
 */
export function find(id) {
  return read(local, PUZZLE + id);
}

/** The latest first. */
export function all() {
  try {
    const ids = Object.keys(localStorage).filter((key) => key.startsWith(PUZZLE));
    return ids.flatMap((key) => find(key.slice(PUZZLE.length)) ?? []).sort((a, b) => b.saved - a.saved);
  } catch {
    return [];
  }
}

/** @param {string} id */
export function forget(id) {
  localStorage.removeItem(PUZZLE + id);
}

/**
 * Stores a puzzle, and tells whether it could. If another tab has changed it meanwhile, it becomes a copy.
 * @param {Kept} kept
 * @param {number} [room] for its history, in characters
 */
export function save(kept, room = MOST_CHARACTERS) {
  const stored = find(kept.id);
  if (stored && stored.stamp !== kept.stamp) kept.id = unique();
  const stamped = { stamp: unique(), saved: Date.now() };
  for (let depth = MOST_STORED; ; depth >>= 1) {
    const [past, future] = [kept.past, kept.future].map((states) => (depth > 0 ? states.slice(-depth) : []));
    const text = JSON.stringify({ ...kept, ...stamped, past, future });
    if ((text.length <= room || depth === 0) && write(local, PUZZLE + kept.id, text)) {
      Object.assign(kept, stamped);
      return true;
    }
    if (depth === 0) return false;
  }
}

/** @param {(id: string) => void} listener is told of each puzzle that another tab stores */
export function watch(listener) {
  addEventListener("storage", ({ key }) => key?.startsWith(PUZZLE) && listener(key.slice(PUZZLE.length)));
}
