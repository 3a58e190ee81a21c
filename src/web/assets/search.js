// The search for sets. It asks for the small ones first, and lists them while it looks for the rest.

import { showOverlay } from "./board.js";
import { button, element } from "./dom.js";
import { ask, questions } from "./position.js";
import { tell, tellReason } from "./told.js";
import { endWalk, listSteps } from "./walk.js";

/** Up to this many truths the search is exhaustive, and quick. */
const SMALL = 4;
const MOST_LISTED = 200;

/** @type {import("./api.js").Step[]} */
let found = [];

const stop = button("stop", () => {
  questions.abandon();
  end("Stopped, so the list is cut.");
});

/** @param {string} ending */
function end(ending) {
  stop.hidden = true;
  listSteps(found, ending);
}

export async function search() {
  const field = (/** @type {string} */ name) => element(`find-${name}`, HTMLInputElement);
  const most = field("size").valueAsNumber;
  const bounds = {
    rank: { start: 0, end: field("rank").valueAsNumber },
    through: field("through").value.match(/[^\s,]+/g) ?? [],
    minimal: field("minimal").checked,
  };
  const sizes = [
    { start: 1, end: Math.min(most, SMALL) },
    { start: SMALL + 1, end: most },
  ];
  found = [];
  endWalk();
  tell();
  showOverlay();
  stop.hidden = false;
  for (const size of sizes.filter(({ start, end }) => start <= end)) {
    listSteps(found, `Searching for up to ${size.end} truths.`);
    const reply = await ask({ ask: "find", ...bounds, size, limit: MOST_LISTED - found.length });
    if (!reply) return;
    if (!["ok", "stuck", "timeout"].includes(reply.status)) return (endWalk(), tellReason(reply));
    found = [...found, ...(reply.found ?? [])];
    if (reply.status === "timeout") return end("The search took too long, so the list is cut.");
    if (found.length === MOST_LISTED) return end(`The list is cut at ${MOST_LISTED}.`);
  }
  end(found.length > 0 ? "That is all that was found." : "Nothing was found within these bounds.");
}
