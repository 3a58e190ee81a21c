// The Variant view: a document beside its grid, with its errors, its count and its possible candidates.

import { Channel } from "./api.js";
import { blame, draw, setStale, showPosition } from "./board.js";
import { button, complaints, download, element, say } from "./page.js";
import { load } from "./puzzle.js";
import { bind, keep } from "./store.js";

/** @typedef {import("./api.js").Reply} Reply */

/** Milliseconds without typing before the document is read. */
const PAUSE = 150;
const channel = new Channel();
const source = element("source", HTMLTextAreaElement);
const gutter = element("gutter", HTMLElement);
const finder = button("fault", goToFault);
/** @type {Reply | undefined} The latest reading of the document. */
let reading;
let timer = 0;

export function leave() {
  clearTimeout(timer);
  channel.abandon();
}

export async function show() {
  numberLines();
  const puzzle = { text: source.value, variants: [] };
  const reply = await channel.ask(puzzle, { ask: "show", marks: false });
  if (!reply) return;
  reading = reply;
  numberLines();
  finder.hidden = !reply.line;
  finder.textContent = `Go to line ${reply.line}`;
  if (reply.status === "error") {
    setStale(true);
    return say(complaints(reply).join("\n"), true);
  }
  showPosition(reply, "nothing");
  say("Counting…");
  const count = await channel.ask(puzzle, { ask: "count" });
  if (!count) return;
  if (count.picture) draw(count.picture);
  blame(count.cells);
  say([...summary(count), ...complaints({ ...count, reason: count.solutions === 0 ? undefined : count.reason }, true)].join("\n"), !count.solutions);
}

/** @param {Reply} count */
function summary({ solutions, complete, reason }) {
  if (solutions === undefined) return [];
  if (solutions === 0) return [reason ? `No solution: ${reason}` : "No solution."];
  if (!complete) return [`${solutions} or more solutions.`];
  return [solutions === 1 ? "One solution." : `${solutions} solutions.`];
}

function numberLines() {
  const lines = source.value.split("\n").map((_, index) => {
    const className = index + 1 === reading?.line ? "bad" : "";
    return Object.assign(document.createElement("span"), { textContent: index + 1, className });
  });
  gutter.replaceChildren(...lines);
  gutter.scrollTop = source.scrollTop;
}

function goToFault() {
  const line = reading?.line ?? 1;
  const start = source.value.split("\n", line - 1).reduce((length, text) => length + text.length + 1, 0);
  const [from, to] = reading?.columns ?? [0, 0];
  source.focus();
  source.setSelectionRange(start + from, start + to);
  source.scrollTop = (line - 3) * (gutter.firstElementChild?.clientHeight ?? 0);
}

/**
 * Replaces the document. Where the browser allows it, the editor's own undo brings the old one back.
 * @param {string} text
 */
export function startFrom(text) {
  source.focus();
  source.select();
  if (!document.execCommand("insertText", false, text)) source.value = text;
  source.setSelectionRange(0, 0);
  source.scrollTop = 0;
  keep({ source: source.value });
}

bind(source, "source", () => {
  leave();
  numberLines();
  timer = setTimeout(show, PAUSE);
});
source.addEventListener("scroll", () => (gutter.scrollTop = source.scrollTop));
button("download", () => download(source.value, reading?.name));
button("play", async () => {
  if (await load(source.value)) location.hash = "solve";
});
