// The open puzzle: its state, its history, and what the engine makes of its text.

import { Channel } from "./api.js";
import { button, say, titled } from "./dom.js";
import { find, save, setOptions, watch } from "./store.js";

/**
 * @typedef {import("./store.js").Kept} Kept
 * @typedef {import("./store.js").State} State
 * @typedef {import("./api.js").Reply} Reply
 */

const MOST_UNDONE = 1000;
const SAVING_DELAY = 150;
const opening = new Channel();
const undo = button("undo", () => travel("past", "future"));
const redo = button("redo", () => travel("future", "past"));

/** @type {Kept} */
let kept;
let unsaved = 0;
/** The field that made the latest change. Typing on in it is one step to undo. */
let typingIn = "";
/** The text that was last sent to be read. */
let asked = "";
/** @type {Promise<void>} */
let reading = Promise.resolve();

export const puzzle = {
  /** @type {Reply | undefined} The latest text of this puzzle that loaded. */
  loaded: undefined,
  /** @type {Reply | undefined} Why its present text does not. */
  fault: undefined,
  get id() {
    return kept?.id;
  },
  get title() {
    return kept.name || kept.title;
  },
  get state() {
    return kept.now;
  },
  get source() {
    // A link that is among the puzzles already opens as far as it can be read. One that is typed in does not.
    return { text: kept.now.text, variants: kept.now.variants, asRead: kept.now.asRead ?? true };
  },
};

/** Tells of a `change` to the state, and that its text has been `read`. */
export const events = new EventTarget();

/** Waits until the present text is read, and tells whether it loaded. */
export async function ready() {
  for (let awaited; awaited !== reading;) await (awaited = reading);
  return puzzle.loaded !== undefined && !puzzle.fault;
}

function flush() {
  if (!unsaved) return;
  clearTimeout(unsaved);
  unsaved = 0;
  const { id } = kept;
  if (!save(kept)) say("This browser cannot keep your work. Save it under Share before you leave.", "bad");
  if (kept.id === id) return;
  setOptions({ last: kept.id });
  say("Another tab changed this puzzle at the same time. Both versions are among your puzzles.");
}

function saveSoon() {
  unsaved ||= setTimeout(flush, SAVING_DELAY);
}

/**
 * Its name, or else its rules and size.
 * @param {Reply} reply
 */
export function titleOf({ name, opened }) {
  const [rules, size] = [opened?.extends.filter((one) => one !== "classic") ?? [], opened?.board.digits.length];
  return name ?? (opened && `${titled(rules.join(", ") || "classic")} ${size}×${size}`);
}

/**
 * @param {string} id
 * @param {string} name none brings back its title
 */
export function rename(id, name) {
  flush();
  const renamed = id === kept.id ? kept : find(id);
  if (renamed) save(Object.assign(renamed, { name }));
  events.dispatchEvent(new Event("change"));
}

/** @param {Reply} reply */
function accept(reply) {
  puzzle.fault = reply.opened ? undefined : reply;
  if (reply.opened) puzzle.loaded = reply;
  const title = titleOf(reply);
  if (title && title !== kept.title) {
    kept.title = title;
    saveSoon();
  }
  events.dispatchEvent(new Event("read"));
}

export function reread() {
  reading = opening.ask(puzzle.source, { ask: "open" }).then((reply) => reply && accept(reply));
}

/** @param {Reply} [known] what the engine makes of the text, if that has been asked already */
function announce(known) {
  const source = JSON.stringify(puzzle.source);
  undo.disabled = kept.past.length === 0;
  redo.disabled = kept.future.length === 0;
  if (known) {
    opening.abandon();
    accept(known);
  } else if (source !== asked) reread();
  asked = source;
  events.dispatchEvent(new Event("change"));
}

/**
 * @param {Kept} other
 * @param {Reply} [known]
 */
export function open(other, known) {
  flush();
  [kept, asked, typingIn] = [other, "", ""];
  puzzle.loaded = puzzle.fault = undefined;
  setOptions({ last: kept.id });
  if (!kept.saved) saveSoon();
  events.dispatchEvent(new Event("read"));
  announce(known);
}

/**
 * @param {Partial<State>} changes
 * @param {{field?: string, known?: Reply}} [how]
 */
export function change(changes, { field = "", known } = {}) {
  if (!field || field !== typingIn) kept.past = [...kept.past.slice(1 - MOST_UNDONE), kept.now];
  typingIn = field;
  Object.assign(kept, { now: { ...kept.now, ...changes }, future: [] });
  saveSoon();
  announce(known);
}

/**
 * @param {"past" | "future"} from
 * @param {"past" | "future"} to
 */
function travel(from, to) {
  const state = kept[from].pop();
  if (!state) return;
  kept[to].push(kept.now);
  [kept.now, typingIn] = [state, ""];
  saveSoon();
  announce();
}

watch((id) => {
  const theirs = id === kept?.id && !unsaved && find(id);
  if (!theirs) return;
  [kept, typingIn] = [theirs, ""];
  announce();
});
addEventListener("pagehide", flush);
document.addEventListener("visibilitychange", flush);

export { flush as saveNow };
