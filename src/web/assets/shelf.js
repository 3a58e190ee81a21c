// The list of the user's puzzles, each with its picture, its progress and a name that can be changed.

import { Channel } from "./api.js";
import { viewBox } from "./board.js";
import { drawn, element, make, shape } from "./dom.js";
import { Marks, NO_PLAY, NO_WORK } from "./marks.js";
import { open, puzzle, rename, titleOf } from "./puzzle.js";
import { all, find, forget, fresh } from "./store.js";

/**
 * @typedef {import("./api.js").Reply} Reply
 * @typedef {import("./store.js").Kept} Kept
 */

const sketching = new Channel();
const dialog = element("library", HTMLDialogElement);
/** @type {Map<string, Reply>} What the engine made of each text. */
const replies = new Map();

/**
 * A small picture, and how far the player has come. Fog stays as it is at the start.
 * @param {import("./store.js").State} state
 * @param {import("./api.js").Opened} opened
 * @param {import("./api.js").Work} work
 */
function sketch(state, opened, work) {
  const board = opened.fog?.board ?? opened.board;
  const own = state.play ? new Marks(board, state.play) : new Marks(board, NO_PLAY).applied(state.work ?? work);
  const digits = board.cells.flatMap(({ corner: [x, y], given }, cell) => {
    const symbol = board.digits[own.digits[cell] ?? -1]?.symbol;
    return symbol
      ? [shape("text", { x: x + board.side / 2, y: y + board.side / 2, class: given ? "given" : "" }, symbol)]
      : [];
  });
  const open = [...board.cells.keys()].filter((cell) => !opened.board.cells[cell].given);
  const filled = open.filter((cell) => own.digits[cell] !== undefined).length;
  const ground = shape("g", { class: "printed" }, drawn(opened.ground.svg + (opened.fog?.overlay.svg ?? "")));
  return {
    picture: shape(
      "svg",
      { viewBox: viewBox(opened, 0), "aria-hidden": "true" },
      ground,
      shape("g", { class: "digits" }, ...digits),
    ),
    progress:
      filled === 0 && !state.play
        ? "not begun"
        : filled === open.length
          ? "filled"
          : `${filled} of ${open.length} cells`,
  };
}

/** @param {Kept} kept */
function row({ id, name, title, saved, now }) {
  const time = new Date(saved).toLocaleString([], { dateStyle: "short", timeStyle: "short" });
  const [picture, note] = [make("span", { className: "picture" }), make("span", { className: "quiet" }, time)];
  const heading = make("span", { className: "name" }, name || title);
  const take = () => {
    const kept = find(id);
    if (kept) open(kept);
    dialog.close();
  };
  const opener = make(
    "button",
    { className: "open", ariaPressed: String(id === puzzle.id), onclick: take },
    picture,
    heading,
    note,
  );
  const edit = () => {
    const field = make("input", { value: heading.textContent ?? "", ariaLabel: "Its name" });
    field.onblur = () => {
      heading.textContent = field.value.trim() || title;
      field.replaceWith(opener);
      if (heading.textContent !== (name || title)) rename(id, (name = field.value.trim()));
    };
    field.onkeydown = (event) => {
      if (event.key === "Escape") field.value = heading.textContent ?? "";
      if (event.key === "Escape" || event.key === "Enter") (event.preventDefault(), renamer.focus());
    };
    opener.replaceWith(field);
    field.focus();
    field.select();
  };
  const remove = () => {
    if (!confirm(`Delete “${heading.textContent}” and your work on it?`)) return;
    forget(id);
    if (id === puzzle.id) open(all().at(0) ?? fresh({ text: "size = 9\n" }));
    showShelf();
  };
  const renamer = make("button", { ariaLabel: `Rename ${name || title}`, onclick: edit }, "✎");
  const complete = (/** @type {Reply} */ reply) => {
    const shown = reply.opened && sketch(now, reply.opened, reply.work ?? NO_WORK);
    title = titleOf(reply) ?? title;
    heading.textContent = name || title;
    picture.replaceChildren(shown?.picture ?? "");
    if (!reply.failed) note.textContent = `${shown?.progress ?? "has a fault"} · ${time}`;
  };
  const item = make(
    "li",
    {},
    opener,
    renamer,
    make("button", { ariaLabel: `Delete ${name || title}`, onclick: remove }, "✕"),
  );
  return { item, complete, source: { text: now.text, variants: now.variants, asRead: true } };
}

/** The pictures come one by one, while the list is open. */
export async function showShelf() {
  const rows = all().map(row);
  element("shelf").replaceChildren(...rows.map(({ item }) => item));
  for (const { complete, source } of rows) {
    const key = JSON.stringify(source);
    const reply = replies.get(key) ?? (await sketching.ask(source, { ask: "open" }));
    if (!reply) return;
    if (!reply.failed) replies.set(key, reply);
    complete(reply);
  }
}

dialog.addEventListener("close", () => sketching.abandon());
