// A list of steps to look through: the path from here in its moves, or the steps that one position has side by side.

import { Channel } from "./api.js";
import { light, showOverlay } from "./board.js";
import { button, element, make, say, sentence } from "./dom.js";
import { apply, ask, marks, position } from "./position.js";
import { change, events, puzzle } from "./puzzle.js";
import { options } from "./store.js";
import { plain, showTold, tellReason, tellSteps } from "./told.js";

/**
 * @typedef {import("./api.js").Reply} Reply
 * @typedef {import("./api.js").Step} Step
 * @typedef {import("./api.js").Work} Work
 */

/** The place of a path's summary, before its first step. */
const SUMMARY = -1;
const checking = new Channel();

/** @type {Step[]} */
let steps = [];
let place = 0;
let isPath = false;
/** @type {{of: string, reply: Reply, place: number} | undefined} The latest path, and where it was left. */
let path;
/** @type {Step["sets"][0] | undefined} */
let usable;

const list = element("steps");
const first = button("first", () => goTo(0));
const back = button("back", () => goTo(place - 1));
const forward = button("forward", () => goTo(place + 1));
const last = button("last", () => goTo(steps.length - 1));
const nextHard = button("next-hard", () => goTo(hardAhead()));
const take = button("take", () => apply(...steps.slice(isPath ? 0 : place, place + 1).map((step) => step.work)));
const useSets = button("use-sets", () => {
  events.dispatchEvent(new Event("sets"));
  change({ sets: { ...puzzle.state.sets, ...usable } });
});
button("leave", () => events.dispatchEvent(new Event("change")));

function hasSummary() {
  return list.querySelector(`[data-step="${SUMMARY}"]`) !== null;
}

function hardAhead() {
  return steps.findIndex((step, index) => index > place && step.hard);
}

/**
 * Offers a step's sets only if they give all that it concludes.
 * @param {Step} step
 */
async function offerSets(step) {
  const has = (/** @type {Work} */ work, /** @type {keyof Work} */ part) =>
    step.work[part].every((one) => work[part].some((other) => String(other) === String(one)));
  for (const sets of step.sets) {
    const reply = await ask({ ask: "evaluate", ...sets, rules: options.rules }, checking);
    if (!reply || steps[place] !== step) return;
    if (!reply.work || !has(reply.work, "placed") || !has(reply.work, "eliminated")) continue;
    [usable, useSets.hidden] = [sets, false];
    return;
  }
}

function markPlace() {
  const row = list.querySelector(`[data-step="${place}"]`);
  for (const old of list.querySelectorAll("[aria-current]")) old.removeAttribute("aria-current");
  row?.setAttribute("aria-current", "true");
  for (const move of list.querySelectorAll("ol")) move.hidden = !move.contains(row);
  first.disabled = place === 0 || steps.length === 0;
  back.disabled = place <= (hasSummary() ? SUMMARY : 0);
  forward.disabled = last.disabled = place >= steps.length - 1;
  [nextHard.disabled, take.disabled] = [hardAhead() < 0, !steps[place]];
  return row;
}

function showSummary() {
  const stages = (path?.reply.summary ?? []).map(({ text, key }) =>
    make("p", {}, `${text} `, make("button", { className: "chip", onclick: () => goTo(key) }, `Step ${key + 1}`)),
  );
  showTold([make("p", {}, make("strong", {}, "Summary")), ...stages]);
  light();
  showOverlay();
}

/** @param {number} index */
function goTo(index) {
  if (!steps[index] && !(hasSummary() && index === SUMMARY)) return;
  [place, useSets.hidden] = [index, true];
  if (path && isPath) path.place = index;
  markPlace()?.scrollIntoView({ block: "nearest" });
  checking.abandon();
  if (index === SUMMARY) return showSummary();
  tellSteps([steps[index]], !isPath);
  offerSets(steps[index]);
}

/**
 * @param {number} index
 * @param {string} label
 */
function row(index, label) {
  const made = make("button", { className: steps[index]?.hard ? "hard" : "", onclick: () => goTo(index) }, label);
  made.dataset.step = String(index);
  return make("li", {}, made);
}

/**
 * A move is called after its idea, and says how many digits it gives. Only the present one shows its steps.
 * @param {number[]} indices
 * @param {number} number
 */
function move(indices, number) {
  const cellCount = marks()?.board.cells.length ?? 0;
  const digits = indices.flatMap((index) => steps[index].work.placed).filter(([cell]) => cell < cellCount).length;
  const idea = steps[indices.find((index) => steps[index].hard) ?? indices[0]];
  const yields = make("span", { className: "quiet" }, digits > 0 ? `${digits} digit${digits > 1 ? "s" : ""}` : "");
  const title = make("span", {}, `Move ${number}: ${idea.name}, ${plain(idea.focus)}`);
  const heading = make(
    "button",
    { className: idea.hard ? "move hard" : "move", onclick: () => goTo(indices[0]) },
    title,
    yields,
  );
  const rows = indices.map((index) => row(index, `${index + 1}. ${steps[index].name}: ${plain(steps[index].focus)}`));
  return make("li", {}, heading, make("ol", {}, ...rows));
}

/**
 * @param {HTMLElement[]} rows
 * @param {string} ending
 */
function show(rows, ending) {
  list.replaceChildren(...rows);
  element("ending").textContent = ending;
  take.textContent = isPath ? "Play to here" : "Apply";
  nextHard.hidden = !isPath;
  element("walk").hidden = false;
}

/**
 * Tells whether a reply has steps, and says what holds for them, or else why there are none.
 * @param {Reply} reply
 */
function hasSteps(reply) {
  say(reply.several && reply.found?.length ? "This grid has several solutions. These steps hold in all of them." : "");
  if (reply.uncounted) say("Uniqueness is open, since counting takes long. These steps hold in every solution.");
  if (reply.found?.length) return true;
  if (reply.reason) tellReason(reply);
  else say("The grid is already full, and correct.", "good");
  return false;
}

/** @param {Reply} reply */
function endingOf({ more, reason }) {
  return more ? `The list is cut: there are ${more} more.` : sentence(reason);
}

export function isWalking() {
  return !element("walk").hidden;
}

export function endWalk() {
  [steps, place] = [[], 0];
  checking.abandon();
  element("walk").hidden = element("stop").hidden = useSets.hidden = true;
}

/**
 * Opens the path from here, at the step where it was left.
 * @param {import("./api.js").Place} [candidate] one to go toward, by only the steps that it needs
 */
export async function walkPath(candidate) {
  const of = JSON.stringify([position(), options.rules, candidate]);
  const question = { ask: candidate ? "route" : "path", candidate, rules: options.rules };
  const reply = path?.of === of ? path.reply : await ask(question);
  if (!reply || !hasSteps(reply)) return;
  if (path?.of !== of) path = { of, reply, place: candidate ? 0 : SUMMARY };
  [steps, isPath] = [reply.found ?? [], true];
  const moves = (reply.moves ?? [])
    .map((one) => one.steps.filter((index) => steps[index]))
    .filter((one) => one.length > 0);
  const summary = candidate ? [] : [row(SUMMARY, "Summary")];
  show([...summary, ...moves.map((indices, index) => move(indices, index + 1))], endingOf(reply));
  goTo(path.place);
}

/**
 * Lists steps side by side. The one that is being looked at stays, if it is among them.
 * @param {Step[]} found
 * @param {string} ending
 */
export function listSteps(found, ending) {
  const kept = found.indexOf(steps[place]);
  [steps, isPath, place] = [found, false, Math.max(kept, 0)];
  const label = (/** @type {Step} */ { name, notation, sentences }) =>
    `${name}: ${plain(notation.length > 0 ? notation : (sentences.at(-1)?.[1] ?? []))}`;
  show(
    steps.map((step, index) => row(index, label(step))),
    ending,
  );
  markPlace();
  if (kept < 0) goTo(0);
}

/** @param {Reply | undefined} reply */
export function listReply(reply) {
  endWalk();
  if (reply && hasSteps(reply)) listSteps(reply.found ?? [], endingOf(reply));
}
