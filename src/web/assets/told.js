// What the engine says, with all that it names marked on the grid.

import { cellsNamed, light, pointingAt } from "./board.js";
import { element, make, sentence } from "./dom.js";

/** @typedef {import("./api.js").Phrase} Phrase */

/** @param {Phrase[]} phrases */
export function worded(phrases) {
  return phrases.map(([text, cells]) => (cells.length > 0 ? pointingAt(make("mark", {}, text), cells) : text));
}

/**
 * Shows paragraphs, each under its heading, or none.
 * @param {[heading: string, phrases: Phrase[]][]} [paragraphs]
 * @param {"look" | "named" | "wrong"} [tone]
 */
export function tell(paragraphs = [], tone = "named") {
  const told = element("told");
  told.hidden = paragraphs.length === 0;
  told.replaceChildren(
    ...paragraphs.map(([heading, phrases]) =>
      make("p", {}, make("strong", {}, heading), heading && " ", ...worded(phrases)),
    ),
  );
  light(
    paragraphs.flatMap(([, phrases]) => phrases.map(([, cells]) => cells)),
    tone,
  );
  if (!told.hidden) element("words").scrollTop = 0;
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
  if (isWrong && cells?.length) light([cellsNamed(cells)], "wrong");
}
