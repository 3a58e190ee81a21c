// What the engine says, with all that it names marked on the grid.

import { cellsNamed, light, pointingAt, showOverlay } from "./board.js";
import { element, make, sentence } from "./dom.js";

/** @typedef {import("./api.js").Phrase} Phrase */

/** @param {Phrase[]} phrases */
export function worded(phrases) {
  return phrases.map(([text, cells]) => (cells.length > 0 ? pointingAt(make("mark", {}, text), cells) : text));
}

/** @param {Phrase[]} phrases */
export function plain(phrases) {
  return phrases.map(([text]) => text).join("");
}

/**
 * @param {HTMLElement[]} parts
 * @param {[string, string][]} [terms]
 */
export function showTold(parts, terms = []) {
  const meanings = [...new Map(terms)].flatMap(([term, meaning]) => [make("dt", {}, term), make("dd", {}, meaning)]);
  element("said").replaceChildren(...parts);
  element("meanings").replaceChildren(...meanings);
  element("terms").hidden = terms.length === 0;
  element("told").hidden = parts.length === 0;
  document.body.classList.remove("reading");
  if (parts.length > 0) element("words").scrollTop = 0;
}

/**
 * Shows paragraphs, each under its heading, or none.
 * @param {[heading: string, phrases: Phrase[]][]} [paragraphs]
 * @param {"look" | "named" | "wrong"} [tone]
 * @param {[string, string][]} [terms] to explain below them
 */
export function tell(paragraphs = [], tone = "named", terms = []) {
  showTold(
    paragraphs.map(([heading, phrases]) =>
      make("p", {}, make("strong", {}, heading), heading && " ", ...worded(phrases)),
    ),
    terms,
  );
  light(
    paragraphs.flatMap(([, phrases]) => phrases.map(([, cells]) => cells)),
    tone,
  );
}

/**
 * Shows steps in full, with the picture of the last. Its last sentence stays in view while the others scroll.
 * @param {import("./api.js").Step[]} steps
 * @param {boolean} [isBrief] leaves out the sentences of a step that has a notation
 */
export function tellSteps(steps, isBrief = false) {
  const parts = steps.flatMap(({ name, notation, sentences }) => {
    const lines = (isBrief && notation.length > 0 ? [] : sentences).map(([depth, phrases]) => {
      const line = make("p", {}, ...worded(phrases));
      line.style.marginLeft = `${0.8 * depth}rem`;
      return line;
    });
    const all = notation.length > 0 ? [make("p", { className: "notation" }, ...worded(notation)), ...lines] : lines;
    all[0]?.prepend(make("strong", {}, `${name}:`), " ");
    return all;
  });
  if (parts.length > 1) parts.at(-1)?.classList.add("conclusion");
  showTold(
    parts,
    steps.flatMap(({ terms }) => terms),
  );
  light();
  showOverlay(steps.at(-1)?.overlay, true);
}

/**
 * Tells why there is no answer.
 * @param {import("./api.js").Reply} reply
 */
export function tellReason({ status, reason, told, cells }) {
  /** @type {Record<string, string>} */
  const headings = {
    multiple: "Several solutions:",
    contradiction: "No solution:",
    timeout: "Out of time:",
    stuck: "Nothing found:",
  };
  const isWrong = status === "contradiction";
  tell(
    [status in headings && told ? [headings[status], told] : ["", [[sentence(reason), []]]]],
    isWrong ? "wrong" : "named",
  );
  if (cells?.length) light([cellsNamed(cells)], "wrong");
}
