// Finding and making elements. Text is only ever set as text.

const SVG = "http://www.w3.org/2000/svg";

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? Element))) throw new Error(`the page has no #${id}`);
  return /** @type {T} */ (/** @type {Element} */ (found));
}

/**
 * @param {string} id
 * @param {() => unknown} onClick
 */
export function button(id, onClick) {
  const found = element(id, HTMLButtonElement);
  found.addEventListener("click", () => onClick());
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (made);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(tag, attributes = {}, ...children) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * @param {BlobPart} content
 * @param {string} name of the file
 */
export function saveAs(content, name) {
  const href = URL.createObjectURL(new Blob([content]));
  make("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/**
 * The elements that the engine drew.
 * @param {string} svg
 */
export function drawn(svg) {
  return new DOMParser().parseFromString(`<g xmlns="${SVG}">${svg}</g>`, "image/svg+xml").documentElement;
}

/**
 * Makes a list act as a menu: it always shows its label, so the same choice can be made twice.
 * @param {string} id
 * @param {string} label
 * @param {{name: string, about?: string}[]} choices
 * @param {(index: number) => unknown} onChoice
 */
export function menu(id, label, choices, onChoice) {
  const list = element(id, HTMLSelectElement);
  const options = choices.map(({ name, about }) => make("option", { title: about ?? "" }, name));
  list.replaceChildren(make("option", {}, label), ...options);
  list.onchange = () => {
    const index = list.selectedIndex - 1;
    list.selectedIndex = 0;
    if (index >= 0) onChoice(index);
  };
}

/**
 * A message of the engine's, as a sentence.
 * @param {string} [text]
 */
export function sentence(text = "") {
  const start = /^r\d/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
  return /[.?]$|^$/.test(text) ? start : `${start}.`;
}

/**
 * A name of the engine's, as a label.
 * @param {string} name
 */
export function titled(name) {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ");
}

/**
 * Shows a line above the panel, or none.
 * @param {string} [text]
 * @param {"" | "bad" | "good"} [tone]
 * @param {() => unknown} [retry]
 */
export function say(text = "", tone = "", retry) {
  const message = element("message");
  message.replaceChildren(text, ...(retry ? [" ", make("button", { onclick: retry }, "Try again")] : []));
  Object.assign(message, { className: tone, hidden: text === "" });
}
