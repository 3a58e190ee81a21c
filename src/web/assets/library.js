// The user's puzzles. Opening or starting one never replaces another.

import { Channel } from "./api.js";
import { button, element, make, menu, say, sentence } from "./dom.js";
import { open, puzzle, saveNow } from "./puzzle.js";
import { all, find, forget, fresh, options, setOptions } from "./store.js";

const SIZES = [4, 6, 8, 9, 12, 16];
const loading = new Channel();
const dialog = element("library", HTMLDialogElement);
const paste = element("paste", HTMLTextAreaElement);
const extra = element("extra", HTMLSelectElement);
const drawn = element("drawn", HTMLInputElement);
const asRead = element("as-read");
const file = element("file", HTMLInputElement);

/** @param {number} size */
function blank(size) {
  return `name = "New puzzle"\nsize = ${size}\n`;
}

function showShelf() {
  const rows = all().map(({ id, title, saved }) => {
    const time = new Date(saved).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const take = () => {
      const kept = find(id);
      if (kept) open(kept);
      dialog.close();
    };
    const remove = () => {
      if (!confirm(`Delete “${title}” and your work on it?`)) return;
      forget(id);
      if (id === puzzle.id) open(all().at(0) ?? fresh({ text: blank(9) }));
      showShelf();
    };
    const opener = make(
      "button",
      { className: "open", ariaPressed: String(id === puzzle.id), onclick: take },
      title,
      make("span", { className: "quiet" }, time),
    );
    return make("li", {}, opener, make("button", { ariaLabel: `Delete ${title}`, onclick: remove }, "✕"));
  });
  element("shelf").replaceChildren(...rows);
}

export function showLibrary(refusal = "") {
  saveNow();
  showShelf();
  asRead.hidden = true;
  element("refusal").textContent = refusal;
  if (!dialog.open) dialog.showModal();
}

/**
 * Adds a puzzle to the list and opens it, if it loads.
 * @param {import("./api.js").Puzzle} source
 * @param {string} [view] where to go on
 */
export async function add(source, view) {
  const reply = await loading.ask(source, { ask: "open" });
  if (!reply) return;
  if (!reply.opened) {
    const reason = reply.reason
      ?.replace(/\. --as-read .*/, "")
      .replace(/with --drawn '(.*)'/, "in the field above, as $1")
      .replace(/--drawn '(.*)'/, "$1 in the field above")
      .replace(/\. Add a rule with --variant.*/, "");
    showLibrary((reply.line ? `Line ${reply.line}: ` : "") + sentence(reason));
    asRead.hidden = reply.code !== "partly-read";
    asRead.onclick = () => add({ ...source, asRead: true }, view);
    return;
  }
  dialog.close();
  open(fresh({ text: reply.opened.document }), reply);
  if (view) location.hash = view;
  else if (reply.warnings?.length) {
    const isFine = reply.warnings.every(({ code }) => code === "understood");
    say(reply.warnings.map(({ reason }) => sentence(reason)).join("\n"), isFine ? "" : "bad");
  }
}

/** @param {string} text */
function addWithExtras(text) {
  const meanings = drawn.value.split(",").filter((meaning) => meaning.trim());
  return add({ text, variants: extra.value ? [extra.value] : [], drawn: meanings }).then(
    () => dialog.open || (extra.value = drawn.value = ""),
  );
}

/** @param {import("./api.js").Variant[]} variants */
export function offerExamples(variants) {
  menu("example", "Open an example…", variants, (index) => add({ text: variants[index].example, variants: [] }));
  extra.replaceChildren(
    new Option("with its own rules", ""),
    ...variants.map(({ name }) => new Option(`as ${name}`, name)),
  );
}

menu(
  "blank",
  "Set a new puzzle…",
  SIZES.map((size) => ({ name: `${size} × ${size}` })),
  (index) => add({ text: blank(SIZES[index]), variants: [] }, "set"),
);
button("puzzles", () => {
  paste.value = options.paste;
  showLibrary();
});
button("load", () => addWithExtras(paste.value));
paste.oninput = () => setOptions({ paste: paste.value });
file.onchange = async () => {
  const text = await file.files?.[0]?.text();
  file.value = "";
  if (text !== undefined) await addWithExtras(text);
};
