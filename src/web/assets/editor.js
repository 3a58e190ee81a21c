// The document's text, in CodeMirror. That is loaded only when the Set view is first shown.

import { Channel } from "./api.js";
import * as cm from "./codemirror.js";
import { completions } from "./completion.js";
import { element } from "./dom.js";
import { puzzle } from "./puzzle.js";

/** @typedef {import("./api.js").Reply} Reply */

const THEME = {
  "&": { height: "100%", fontSize: "0.85rem" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-gutters": { border: "none", color: "var(--quiet)", background: "var(--wash)" },
  ".cm-tooltip": { border: "1px solid var(--rule)", background: "var(--paper)" },
};
const COLOURS = [
  { tag: cm.tags.propertyName, color: "var(--accent)" },
  { tag: cm.tags.string, color: "var(--good)" },
  { tag: [cm.tags.number, cm.tags.atom], color: "var(--number)" },
  { tag: cm.tags.comment, color: "var(--quiet)", fontStyle: "italic" },
];

export class Editor {
  /** @type {import("./completion.js").Schema | undefined} */
  #schema;

  /**
   * @param {(text: string) => void} onInput
   * @param {() => import("./api.js").Variant[]} variants
   */
  constructor(onInput, variants) {
    // In a shadow root its styles need no inline element, which the page's policy forbids.
    const root = element("source").attachShadow({ mode: "open" });
    this.variants = variants;
    this.view = new cm.EditorView({
      root,
      parent: root,
      extensions: [
        cm.lineNumbers(),
        cm.lintGutter(),
        cm.history(),
        cm.keymap.of([...cm.defaultKeymap, ...cm.historyKeymap]),
        cm.StreamLanguage.define(cm.toml),
        cm.syntaxHighlighting(cm.HighlightStyle.define(COLOURS)),
        cm.autocompletion({ icons: false, override: [(context) => this.#complete(context)] }),
        cm.EditorView.theme(THEME),
        cm.EditorView.contentAttributes.of({ "aria-label": "The document, in TOML" }),
        cm.EditorView.updateListener.of(({ transactions, state }) => {
          const isTyped = transactions.some((one) => one.docChanged && !one.annotation(cm.Transaction.remote));
          if (isTyped) queueMicrotask(() => onInput(state.doc.toString()));
        }),
      ],
    });
  }

  /** @param {import("@codemirror/autocomplete").CompletionContext} context */
  async #complete(context) {
    const word = context.matchBefore(/[\w-]*/);
    if (!word || (!word.text && !context.explicit)) return null;
    this.#schema ??=
      JSON.parse((await new Channel().ask({ text: "size = 4", variants: [] }, { ask: "schema" }))?.text ?? "null") ??
      undefined;
    const known = {
      extends: this.variants().map(({ name, about }) => ({ label: name, info: about })),
      "clues.kind": (puzzle.loaded?.opened?.kinds ?? []).map(({ name }) => ({ label: name })),
    };
    const options = completions(context.state.sliceDoc(0, word.from), this.#schema ?? {}, known);
    return { from: word.from, options, validFor: /^[\w-]*$/ };
  }

  /**
   * Only the part that differs is replaced, so that the cursor and the scrolling stay.
   * @param {string} text
   * @param {Reply | undefined} fault
   */
  show(text, fault) {
    const [old, wanted] = [this.view.state.doc.toString(), text.replace(/\r\n?/g, "\n")];
    let [from, kept] = [0, 0];
    while (from < old.length && old[from] === wanted[from]) from += 1;
    while (from + kept < Math.min(old.length, wanted.length) && old.at(-1 - kept) === wanted.at(-1 - kept)) kept += 1;
    const changes = { from, to: old.length - kept, insert: wanted.slice(from, wanted.length - kept) };
    const annotations = [cm.Transaction.remote.of(true), cm.Transaction.addToHistory.of(false)];
    if (old !== wanted) this.view.dispatch({ changes, annotations });
    const marks = fault?.line
      ? [{ ...this.#range(fault), severity: /** @type {const} */ ("error"), message: fault.reason ?? "" }]
      : [];
    this.view.dispatch(cm.setDiagnostics(this.view.state, marks));
  }

  /** @param {Reply} fault */
  #range({ line = 1, columns }) {
    const { doc } = this.view.state;
    const { from, length } = doc.line(Math.min(line, doc.lines));
    const [start, end] = (columns ?? [0, length]).map((column) => from + Math.min(column, length));
    return { from: start, to: end };
  }

  /** @param {Reply} fault */
  select(fault) {
    const { from, to } = this.#range(fault);
    this.view.focus();
    this.view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
  }
}
