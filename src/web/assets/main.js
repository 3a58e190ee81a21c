// Starts the page, and shows the open puzzle in the view that the address names.

import { analyse } from "./analyse.js";
import { awaited, engine, watchForReturn } from "./api.js";
import { variants } from "./backend.js";
import { frame, showFog, showGround, showOverlay } from "./board.js";
import "./book.js";
import { button, element, say, sentence } from "./dom.js";
import { paint } from "./entries.js";
import { listen, showKeys } from "./keys.js";
import { add, offerExamples, showLibrary } from "./library.js";
import { NO_WORK } from "./marks.js";
import { migrate } from "./migrate.js";
import { play } from "./play.js";
import { outdate } from "./position.js";
import { change, events, open, puzzle, reread } from "./puzzle.js";
import { forgetPress, onPress, select, selected } from "./selection.js";
import { offerRules, set } from "./set.js";
import { LINK_START, unpacked } from "./share.js";
import { all, find, fresh, options, setOptions } from "./store.js";
import { endSurvey } from "./survey.js";
import { tell } from "./told.js";
import { paintValues } from "./values.js";
import { endWalk } from "./walk.js";

/**
 * @typedef {import("./board.js").Point} Point
 * @typedef {import("./store.js").Mode} Mode
 * @typedef {object} View
 * @property {() => void} refresh shows the state afresh
 * @property {(point: Point, event: MouseEvent) => import("./selection.js").Drag | void} press
 * @property {(digit: number, mode: Mode) => void} digit
 * @property {(mode: Mode) => void} erase
 * @property {() => void} [confirm] for the Enter key
 * @property {() => void} [escape]
 * @property {() => void} [moveOn] runs before the cursor goes to another cell, or another view is shown
 * @property {(cell: number) => void} [doubleClick]
 * @property {() => import("./keys.js").Key[] | undefined} [keys] in place of the digits
 * @property {() => number} [room] the margin that it needs, in cells
 */

/** @type {Record<string, View>} */
const VIEWS = { play, set, analyse };
/** @type {Record<string, string>} The views' addresses in format 1. */
const OLD_NAMES = { solve: "play", variant: "set", logic: "analyse" };
const FIRST_EXAMPLE = "killer";

let name = "play";

/** Forgets every answer, and shows the state as it is. */
function refresh() {
  for (const part of document.querySelectorAll("#controls, #editor, #share, #words > [data-view]"))
    part.toggleAttribute("inert", !puzzle.id);
  if (!puzzle.id) return say("Loading…");
  const { fault, loaded, title } = puzzle;
  outdate();
  endSurvey();
  endWalk();
  forgetPress();
  say();
  frame.classList.remove("alone");
  for (const id of ["roles", "alone"]) element(id).replaceChildren();
  showGround(loaded?.opened, VIEWS[name].room?.() ?? 0);
  select(selected().filter((cell) => loaded?.opened?.board.cells[cell]));
  tell();
  showOverlay();
  if (!loaded) (paint(undefined, []), paintValues(undefined, NO_WORK), showFog(""));
  frame.classList.toggle("stale", fault !== undefined);
  document.title = `${title} · coverset`;
  element("title").textContent = title;
  VIEWS[name].refresh();
  showKeys();
  if (fault?.failed) say(sentence(fault.reason), "bad", reread);
  else if (fault && name !== "set")
    say(`The document has a fault, which you can mend under Set. ${sentence(fault.reason)}`, "bad");
}

function showView() {
  const asked = location.hash.slice(1);
  VIEWS[name].moveOn?.();
  VIEWS[name].escape?.();
  name = Object.keys(VIEWS).find((one) => one === asked || one === OLD_NAMES[asked]) ?? "play";
  document.body.dataset.shown = name;
  for (const part of document.querySelectorAll("[data-view]"))
    part.toggleAttribute("hidden", part.getAttribute("data-view") !== name);
  for (const tab of document.querySelectorAll("nav a"))
    tab.ariaCurrent = String(tab.getAttribute("href") === `#${name}`);
  select([]);
  refresh();
}

/** Opens the puzzle in the address, if there is one. */
async function followLink() {
  const { hash } = location;
  if (!hash.startsWith(LINK_START)) return;
  history.replaceState(null, "", "#play");
  const text = await unpacked(hash).catch(() => undefined);
  if (text) await add({ text, variants: [] });
  else showLibrary("This link is cut short or damaged.");
}

function bindOptions() {
  const dialog = element("settings", HTMLDialogElement);
  const profile = element("profile", HTMLInputElement);
  button("options", () => dialog.showModal());
  button("restart", () => (dialog.close(), change({ play: undefined, work: undefined })));
  profile.value = options.rules;
  profile.oninput = () => (setOptions({ rules: profile.value.trim() || "default" }), refresh());
  for (const key of /** @type {const} */ (["automatic", "snyder", "checking"])) {
    const box = element(key, HTMLInputElement);
    box.checked = options[key];
    box.onchange = () => (setOptions({ [key]: box.checked }), refresh());
  }
}

async function offerVariants() {
  try {
    const builtins = await awaited(variants());
    offerExamples(builtins);
    offerRules(builtins);
    const example = builtins.find((variant) => variant.name === FIRST_EXAMPLE)?.example;
    if (!puzzle.id && example) open(fresh({ text: example }));
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    say(sentence(error.message), "bad", offerVariants);
    watchForReturn(error);
  }
}

migrate();
bindOptions();
listen(() => VIEWS[name]);
onPress(
  (point, event) => (puzzle.loaded ? VIEWS[name].press(point, event) : undefined),
  (cell) => VIEWS[name].doubleClick?.(cell),
);
// Otherwise the keyboard stays on the button that opened the dialog, and Space opens it again.
for (const dialog of document.querySelectorAll("dialog")) dialog.onclose = () => frame.focus({ preventScroll: true });
engine.addEventListener("back", () => (puzzle.fault?.failed ? reread() : refresh(), offerVariants()));
events.addEventListener("change", refresh);
events.addEventListener("read", refresh);
addEventListener("hashchange", () => (showView(), followLink()));
showView();
const last = find(options.last) ?? all().at(0);
if (last) open(last);
followLink().then(offerVariants);
