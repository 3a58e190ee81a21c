// Clues that would finish a draft. A click on one adds it.

import { Channel } from "./api.js";
import { pointingAt } from "./board.js";
import { element, make, menu, sentence, titled } from "./dom.js";
import { puzzle } from "./puzzle.js";
import { draw } from "./strokes.js";

const suggesting = new Channel();
const list = element("suggestions");

export function endSuggestions() {
  suggesting.abandon();
  list.replaceChildren();
  element("suggest").hidden = true;
}

/**
 * @param {import("./api.js").Puzzle} draft
 * @param {string[]} kinds
 */
async function suggest(draft, kinds) {
  const reply = await suggesting.ask(draft, { ask: "suggest", kinds });
  if (!reply) return;
  const rows = (reply.suggestions ?? []).map(({ clues, named, result }) => {
    const words = `${named.map(([name]) => name).join("; ")}: ${result}`;
    const add = make("button", { ariaLabel: `Add ${words}`, onclick: () => draw({ tool: "written", clues }) }, "Add");
    const row = make("li", {}, make("span", {}, sentence(words)), add);
    return pointingAt(
      row,
      named.flatMap(([, cells]) => cells),
    );
  });
  const reason = reply.reason?.replace(/: raise --limit.*/, ", which is too many to go through");
  list.replaceChildren(...rows, ...(reason ? [make("li", {}, sentence(reason))] : []));
}

/** @param {import("./api.js").Puzzle} draft one with several solutions */
export function offerSuggestions(draft) {
  const drawn = puzzle.loaded?.opened?.kinds.filter(({ style }) => style !== "none").map(({ name }) => name) ?? [];
  const choices = [...(drawn.length > 1 ? [drawn] : []), ...[...new Set([...drawn, "cage"])].map((kind) => [kind])];
  const names = choices.map((kinds) => ({ name: kinds.length > 1 ? "Any kind of this puzzle" : titled(kinds[0]) }));
  menu("suggest", "Suggest clues…", names, (index) => suggest(draft, choices[index]));
  element("suggest").hidden = false;
}
