// Starts the workbench, and switches between its views.

import { clear } from "./board.js";
import * as logic from "./logic.js";
import { element } from "./page.js";
import { changes, load } from "./puzzle.js";
import * as solve from "./solve.js";
import { keep, state } from "./store.js";
import * as variant from "./variant.js";

/** @type {Record<string, { show: () => unknown, leave: () => void }>} */
const VIEWS = { solve, logic, variant };
let view = VIEWS.solve;

function followAddress() {
  const name = Object.keys(VIEWS).find((known) => location.hash === `#${known}`) ?? "solve";
  for (const link of document.querySelectorAll("a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  for (const section of document.querySelectorAll("section")) section.hidden = !section.dataset.views?.includes(name);
  view.leave();
  clear();
  view = VIEWS[name];
  view.show();
}

/** @type {{ name: string, example: string }[]} */
const variants = await (await fetch("variants")).json();
const exampleOf = (/** @type {string} */ wanted) => variants.find(({ name }) => name === wanted)?.example ?? "";

/**
 * @param {string} id
 * @param {(example: string) => unknown} action
 */
function offerExamples(id, action) {
  const menu = element(id, HTMLSelectElement);
  menu.append(...variants.map(({ name }) => new Option(name)));
  menu.addEventListener("change", () => {
    if (menu.value) action(exampleOf(menu.value));
    menu.value = "";
  });
}

element("extra", HTMLSelectElement).append(...variants.map(({ name }) => new Option(`as ${name}`, name)));
offerExamples("examples", load);
offerExamples("templates", variant.startFrom);
if (state.source === null) keep({ source: (element("source", HTMLTextAreaElement).value = exampleOf("thermometer")) });
if (state.puzzle === null) await load(exampleOf("killer"));

changes.addEventListener("change", () => view.show());
addEventListener("hashchange", followAddress);
followAddress();
