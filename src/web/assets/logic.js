// The Logic view: truths and links by click or by hand, and why a candidate is false.

import { Channel } from "./api.js";
import { blame, board, draw, showPosition } from "./board.js";
import { button, element, report } from "./page.js";
import { clearFindings, current, offer, questions } from "./puzzle.js";
import { bind, keep, state } from "./store.js";

/** @typedef {{ truths: string[], links: string[] }} Sets */

const showing = new Channel();
const fields = { truths: element("truths", HTMLTextAreaElement), links: element("links", HTMLTextAreaElement) };
const kind = element("kind", HTMLSelectElement);
const adopter = button("adopt", () => proposed && write(proposed));
/** The position without any sets. */
let plain = "";
/** @type {Sets | undefined} The sets that were typed, one name each, once the server has read them. */
let spelled;
/** @type {Sets | undefined} The sets that the server found. */
let proposed;

export function leave() {
  showing.abandon();
  clearFindings();
}

export async function show() {
  clearFindings();
  propose((spelled = undefined));
  board.onCandidate = pick;
  board.onKey = (cell, digit) => digit !== undefined && pick(cell, digit);
  const reply = await showing.ask(current(), { ask: "show", marks: true });
  if (!reply) return;
  showPosition(reply, "candidates");
  report(reply);
  plain = reply.picture ?? "";
  const kinds = new Set(["cell", ...(reply.board?.cells ?? []).flatMap(({ houses }) => houses.map(([word]) => word))]);
  kind.replaceChildren(...[...kinds].map((word) => new Option(word, word, false, word === state.kind)));
  if (state.truths.trim() && plain) await evaluate();
}

/** @param {Sets | undefined} sets */
function propose(sets) {
  proposed = sets;
  adopter.hidden = !sets;
}

async function evaluate() {
  spelled = undefined;
  if (!state.truths.trim()) {
    clearFindings();
    propose(undefined);
    report({ status: "ok" });
    return draw(plain);
  }
  const reply = await questions.ask(current(), { ask: "evaluate", truths: state.truths, links: state.links });
  if (!reply) return;
  const hasLinks = state.links.trim() !== "";
  const sets = reply.truths && reply.links && { truths: reply.truths, links: reply.links };
  spelled = sets && { ...sets, links: hasLinks ? sets.links : [] };
  propose(hasLinks ? undefined : sets);
  report(reply);
  offer(reply.text ?? "", reply.work);
  draw(reply.picture ?? plain);
  blame(reply.cells);
}

/** @param {Partial<Sets>} sets */
function write(sets) {
  for (const key of /** @type {const} */ (["truths", "links"])) {
    fields[key].value = sets[key]?.join(" ") ?? fields[key].value;
    keep({ [key]: fields[key].value });
  }
  evaluate();
}

/**
 * Adds the next set of the chosen kind through a candidate, or takes them out once all are in.
 * @param {number} cell
 * @param {number} digit
 */
function pick(cell, digit) {
  if (state.tool === "why") return void askWhy(cell, digit);
  if (!board.map) return;
  const key = state.tool === "links" ? "links" : "truths";
  const { name, houses } = board.map.cells[cell];
  const { value } = board.map.digits[digit];
  const names = kind.value === "cell" ? [name] : houses.filter(([word]) => word === kind.value).map(([, house]) => value + house);
  if (names.length === 0) return report({ status: "error", reason: `${name} lies in no ${kind.value}` });
  const sets = spelled?.[key] ?? fields[key].value.split(/\s+/).filter(Boolean);
  const missing = names.find((one) => !sets.includes(one));
  write({ [key]: missing ? [...sets, missing] : sets.filter((one) => !names.includes(one)) });
}

/**
 * @param {number} cell
 * @param {number} digit
 */
async function askWhy(cell, digit) {
  const reply = await questions.ask(current(), { ask: "why", candidate: [cell, digit], truths: state.truths });
  if (!reply) return;
  const step = reply.found?.[0];
  report(reply);
  propose(step?.truths.length ? step : undefined);
  offer(step?.text ?? "", step?.work);
  draw(step?.picture ?? plain);
  blame(reply.cells);
}

bind(fields.truths, "truths", evaluate);
bind(fields.links, "links", evaluate);
button("clear", () => write({ truths: [], links: [] }));
kind.addEventListener("change", () => keep({ kind: kind.value }));
for (const radio of element("tool", HTMLElement).querySelectorAll("input")) {
  radio.checked = radio.value === state.tool;
  radio.addEventListener("change", () => keep({ tool: radio.value }));
}
