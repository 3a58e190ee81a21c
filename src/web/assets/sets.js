// The truths and links as lists that can be edited, whether they were typed, clicked or found.

import { Channel } from "./api.js";
import { frame, patch } from "./board.js";
import { element, make, say, sentence, shape } from "./dom.js";
import { position } from "./position.js";
import { change, puzzle } from "./puzzle.js";

/**
 * @typedef {import("./api.js").NamedSet} NamedSet
 * @typedef {"truths" | "links" | "base" | "targets"} Field
 */

const naming = new Channel();
/** @type {Promise<unknown>} Clicks take turns, since each needs the list that the last has left. */
let queue = Promise.resolve();
/** @type {{truths: string, names: string[]}} The links that the engine found for some truths. */
let found = { truths: "", names: [] };

/**
 * @param {Partial<import("./store.js").Sets>} changes
 * @param {string} [field]
 */
export function setSets(changes, field) {
  change({ sets: { ...puzzle.state.sets, ...changes } }, { field });
}

/**
 * The choices that are taken after one more click: the first, then one more each time, and then one less.
 * @param {string[]} listed
 * @param {string[]} choices
 */
export function toggled(listed, choices) {
  const missing = choices.findIndex((one) => !listed.includes(one));
  const gone = choices.slice(Math.max(missing, 0)).find((one) => listed.includes(one));
  return gone ? listed.filter((one) => one !== gone) : [...listed, choices[missing]];
}

/**
 * Adds or removes a set, however the field spells it.
 * @param {Field} field
 * @param {string[]} choices the sets that the click may mean
 */
export function toggleSet(field, choices) {
  const { id } = puzzle;
  queue = queue.then(async () => {
    const { sets } = puzzle.state;
    const text =
      field === "links" && !sets.links.trim() && found.truths === sets.truths ? found.names.join(" ") : sets[field];
    const [own, other] = field === "links" ? ["links", "truths"] : ["truths", "links"];
    const reply = await naming.ask(position(), { ask: "sets", [own]: text, [other]: choices.join(" ") });
    if (!reply || puzzle.id !== id) return;
    if (!reply.sets) return say(sentence(reply.reason), "bad");
    const names = reply.sets.map((list) => list.map(([name]) => name));
    const [listed, clicked] = field === "links" ? names.reverse() : names;
    setSets({ [field]: toggled(listed, clicked).join(" ") });
  });
}

/** @param {import("./api.js").Place[]} [members] of the one set to show, or none for them all */
function showAlone(members) {
  const board = puzzle.loaded?.opened?.board;
  frame.classList.toggle("alone", members !== undefined);
  if (!board || !members) return element("alone").replaceChildren();
  const drawn = members.filter(([cell]) => board.cells[cell]);
  const rings = drawn.map(([cell, digit]) => {
    const [cx, cy] = [0, 1].map((axis) => board.cells[cell].corner[axis] + board.digits[digit].offset[axis]);
    return shape("circle", { cx, cy, r: board.radius });
  });
  element("alone").replaceChildren(
    patch(
      drawn.map(([cell]) => cell),
      "chosen",
      "",
    ),
    ...rings,
  );
}

/**
 * @param {Field} field
 * @param {NamedSet} set
 */
function chip(field, [name, members]) {
  const [show, hide] = [() => showAlone(members), () => showAlone()];
  const leave = (/** @type {PointerEvent} */ event) => event.pointerType === "mouse" && hide();
  const pointer = make("button", { onpointerenter: show, onpointerleave: leave, onfocus: show, onblur: hide }, name);
  return make(
    "span",
    { className: "set" },
    pointer,
    make("button", { ariaLabel: `Remove ${name}`, onclick: () => toggleSet(field, [name]) }, "✕"),
  );
}

/** @param {[NamedSet[], NamedSet[]]} [sets] the truths and the links */
export function showSets([truths, links] = [[], []]) {
  const { sets } = puzzle.state;
  showAlone();
  if (links.length > 0 && !sets.links.trim()) found = { truths: sets.truths, names: links.map(([name]) => name) };
  element("truth-list").replaceChildren(...truths.map((set) => chip("truths", set)));
  element("link-list").replaceChildren(...links.map((set) => chip("links", set)));
}
