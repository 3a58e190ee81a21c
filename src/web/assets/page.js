// The few things that every view does to the page. Text is only ever set as text.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function button(id, action) {
  const found = element(id, HTMLButtonElement);
  found.addEventListener("click", action);
  return found;
}

/**
 * @param {string} text
 * @param {() => unknown} action
 */
export function newButton(text, action) {
  const made = Object.assign(document.createElement("button"), { textContent: text });
  made.addEventListener("click", action);
  return made;
}

/** @param {string} text */
export function say(text, isBad = false) {
  const message = element("message", HTMLElement);
  message.textContent = text;
  message.classList.toggle("bad", isBad);
}

/** @type {Record<string, string>} */
const VERDICTS = {
  contradiction: "No solution: ",
  multiple: "Not unique: ",
  stuck: "Stuck: ",
  timeout: "Timeout: ",
  undecided: "Undecided: ",
};

/**
 * What a reply has to complain of, a line each.
 * @param {import("./api.js").Reply} reply
 */
export function complaints(reply, withWarnings = false) {
  const at = (/** @type {number | undefined} */ line) => (line ? `Line ${line}: ` : "");
  const reasons = reply.reason ? [(VERDICTS[reply.status] ?? (at(reply.line) || "Error: ")) + reply.reason] : [];
  const warnings = withWarnings ? (reply.warnings ?? []) : [];
  return [...reasons, ...warnings.map((warning) => `${at(warning.line) || "Note: "}${warning.reason}`)];
}

/** @param {import("./api.js").Reply} reply */
export function report(reply, withWarnings = false) {
  say(complaints(reply, withWarnings).join("\n"), reply.reason !== undefined);
}

/**
 * @param {string} text
 * @param {string | undefined} name
 */
export function download(text, name) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  const stem = name?.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "puzzle";
  Object.assign(document.createElement("a"), { href, download: `${stem}.toml` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
