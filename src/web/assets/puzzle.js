// The position that the Solve and Logic views share: loading it, changing it, undoing, and saving.

import { Channel } from "./api.js";
import { blame } from "./board.js";
import { button, download, element, report, say } from "./page.js";
import { bind, keep, state } from "./store.js";

/** @typedef {import("./api.js").Puzzle} Puzzle */
/** @typedef {import("./api.js").Work} Work */

const MOST_UNDONE = 500;
const loading = new Channel();
const saving = new Channel();
const paste = element("paste", HTMLTextAreaElement);
const undo = button("undo", () => travel("past", "future"));
const redo = button("redo", () => travel("future", "past"));
const applier = button("apply", () => offered && apply(offered));
/** @type {Work | undefined} */
let offered;

/** For questions whose answers hold only until the position or the view changes. */
export const questions = new Channel();

/** Tells of a `change` to the position. */
export const changes = new EventTarget();

/** @returns {Puzzle} */
export function current() {
  return state.puzzle ?? { text: "", variants: [] };
}

/** @returns {Work} */
export function currentWork() {
  return current().work ?? { placed: [], eliminated: [] };
}

/** Forgets what was found in the position. */
export function clearFindings() {
  questions.abandon();
  offer("");
  element("steps", HTMLElement).replaceChildren();
  undo.disabled = state.past.length === 0;
  redo.disabled = state.future.length === 0;
}

/**
 * Shows a finding in words, with a button if there is work to apply.
 * @param {string} words
 * @param {Work} [work]
 */
export function offer(words, work) {
  offered = work;
  element("words", HTMLElement).textContent = words;
  element("result", HTMLElement).hidden = words === "";
  applier.hidden = !work || isEmpty(work);
}

/** @param {Work} work */
function isEmpty({ placed, eliminated }) {
  return placed.length + eliminated.length === 0;
}

/** @param {Puzzle} puzzle */
function change(puzzle) {
  keep({ puzzle, past: state.puzzle ? [...state.past, state.puzzle].slice(-MOST_UNDONE) : [], future: [] });
  changes.dispatchEvent(new Event("change"));
}

/** @param {Work} work */
export function setWork(work) {
  change({ ...current(), work });
}

/** @param {Work} work */
function apply(work) {
  const { placed, eliminated } = currentWork();
  setWork({ placed: [...placed, ...work.placed], eliminated: [...eliminated, ...work.eliminated] });
}

/**
 * @param {"past" | "future"} from
 * @param {"past" | "future"} to
 */
function travel(from, to) {
  const puzzle = state[from].at(-1);
  if (!puzzle) return;
  keep({ puzzle, [from]: state[from].slice(0, -1), [to]: [...state[to], current()] });
  changes.dispatchEvent(new Event("change"));
}

/**
 * Takes up another puzzle if it loads, and tells whether it did. Undo leads back to the one before.
 * @param {string} text
 * @param {string[]} variants
 */
export async function load(text, variants = []) {
  const reply = await loading.ask({ text, variants }, { ask: "show", marks: false });
  if (reply?.work) change({ text, variants, work: reply.work });
  else if (reply) report(reply);
  element("message", HTMLElement).scrollIntoView({ block: "nearest" });
  return reply?.work !== undefined && reply.work !== null;
}

/** @param {string} text */
function loadWithExtra(text) {
  const { value } = element("extra", HTMLSelectElement);
  return load(text, value ? [value] : []);
}

bind(paste, "paste");
button("load", () => loadWithExtra(paste.value));

const file = element("file", HTMLInputElement);
file.addEventListener("change", async () => {
  const text = await file.files?.[0]?.text();
  file.value = "";
  if (text !== undefined) await loadWithExtra(text);
});

button("basics", async () => {
  const reply = await questions.ask(current(), { ask: "advance", rules: "basic" });
  if (!reply) return;
  if (reply.work && !isEmpty(reply.work)) return apply(reply.work);
  if (reply.work) return say("No basic step applies here.");
  report(reply);
  blame(reply.cells);
});

button("save", async () => {
  const reply = await saving.ask(current(), { ask: "save" });
  if (reply?.text) download(reply.text, reply.name);
  else if (reply) report(reply);
});

addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("textarea, input:not([type])");
  if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z" && undo.offsetParent && !isTyping) {
    event.preventDefault();
    (event.shiftKey ? redo : undo).click();
  }
});
