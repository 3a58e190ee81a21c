// The user's puzzles. Opening or starting one never replaces another.

import { Channel } from "./api.js";
import { button, element, menu, say, sentence } from "./dom.js";
import { open, saveNow } from "./puzzle.js";
import { showShelf } from "./shelf.js";
import { all, fresh, options, setOptions } from "./store.js";

const SIZES = [4, 6, 8, 9, 12, 16];
const loading = new Channel();
const dialog = element("library", HTMLDialogElement);
const paste = element("paste", HTMLTextAreaElement);
const extra = element("extra", HTMLSelectElement);
const drawn = element("drawn", HTMLInputElement);
const asRead = element("as-read");
const file = element("file", HTMLInputElement);

/** Whether the box holds an earlier text, which the next paste replaces. */
let isOld = false;

export function showLibrary(refusal = "") {
  saveNow();
  showShelf();
  asRead.hidden = true;
  element("refusal").textContent = refusal;
  if (!dialog.open) dialog.showModal();
}

/**
 * Opens a puzzle, and tells whether it loaded. One that is in the list already comes back with the work on it.
 * @param {import("./api.js").Puzzle} source
 * @param {string} [view] where to go on with it, as a new one
 */
export async function add(source, view) {
  const reply = await loading.ask(source, { ask: "open" });
  if (!reply) return false;
  if (!reply.opened) {
    const reason = reply.reason
      ?.replace(/\. --as-read .*/, "")
      .replace(/with --drawn '(.*)'/, "in the field above, as $1")
      .replace(/--drawn '(.*)'/, "$1 in the field above")
      .replace(/\. Add a rule with --variant.*/, "");
    showLibrary((reply.line ? `Line ${reply.line}: ` : "") + sentence(reason));
    isOld = true;
    asRead.hidden = reply.code !== "partly-read";
    asRead.onclick = async () => (await add({ ...source, asRead: true }, view)) && clearPaste();
    return false;
  }
  dialog.close();
  saveNow();
  const text = reply.opened.document;
  const known = view ? undefined : all().find(({ now }) => now.text === text && now.variants.length === 0);
  open(known ?? fresh({ text }), reply);
  if (view) location.hash = view;
  else if (known?.now.play) say("You had this puzzle already. Here is your work on it.");
  else if (reply.warnings?.length) {
    const isFine = reply.warnings.every(({ code }) => code === "understood");
    say(reply.warnings.map(({ reason }) => sentence(reason)).join("\n"), isFine ? "" : "bad");
  }
  return true;
}

function clearPaste() {
  paste.value = extra.value = drawn.value = "";
  setOptions({ paste: "" });
}

/** @param {string} text */
async function addWithExtras(text) {
  const meanings = drawn.value.split(",").filter((meaning) => meaning.trim());
  if (await add({ text, variants: extra.value ? [extra.value] : [], drawn: meanings })) clearPaste();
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
  (index) => add({ text: `size = ${SIZES[index]}\n`, variants: [] }, "set"),
);
button("puzzles", () => {
  paste.value = options.paste;
  isOld = true;
  showLibrary();
});
button("load", () => addWithExtras(paste.value));
paste.onpaste = () => void (isOld && paste.select());
paste.oninput = () => ((isOld = false), setOptions({ paste: paste.value }));
file.onchange = async () => {
  const text = await file.files?.[0]?.text();
  file.value = "";
  if (text !== undefined) await addWithExtras(text);
};
