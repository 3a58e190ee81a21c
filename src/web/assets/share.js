// Ways to leave with a puzzle: files, pictures and links.

import { Channel } from "./api.js";
import { button, element, make, saveAs, sentence } from "./dom.js";
import { marks } from "./position.js";
import { puzzle, ready } from "./puzzle.js";
import { options } from "./store.js";

export const LINK_START = "#open=";
const MOST_BYTES = 1 << 20;
const converting = new Channel();
const link = element("link", HTMLInputElement);
const shared = element("shared");

/** @param {string} text */
async function packed(text) {
  const bytes = await new Response(
    new Blob([text]).stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  return btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * The document in a link to the workbench.
 * @param {string} hash
 */
export async function unpacked(hash) {
  const bytes = Uint8Array.from(atob(decodeURIComponent(hash.slice(LINK_START.length))), (char) => char.charCodeAt(0));
  let length = 0;
  const limit = new TransformStream({
    transform: (chunk, stream) => ((length += chunk.length) > MOST_BYTES ? stream.error() : stream.enqueue(chunk)),
  });
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
  ).text();
}

/**
 * @param {BlobPart | null | undefined} content
 * @param {string} extension
 */
function download(content, extension) {
  if (content) saveAs(content, `${puzzle.title}.${extension}`);
}

/** @param {string | undefined} address */
function showLink(address) {
  element("made").hidden = !address;
  link.value = address?.trim() ?? "";
  link.select();
}

/**
 * The text that a question gives. The puzzle goes without the player's work, unless that is given.
 * @param {{ask: string, to?: string}} question
 * @param {import("./api.js").Work} [work]
 */
async function made(question, work) {
  const own = { placed: [], eliminated: puzzle.loaded?.work?.eliminated ?? [] };
  const reply = await converting.ask({ ...puzzle.source, work: work ?? own }, question);
  const remarks = [reply, ...(reply?.warnings ?? [])].map((note) => sentence(note?.reason));
  shared.textContent = remarks.join(" ").trim();
  return reply?.text;
}

/** A document that does not load is still the user's. */
async function documentText() {
  return ((await ready()) && puzzle.loaded?.opened?.document) || puzzle.state.text;
}

/** @param {string} svg */
async function pixels(svg) {
  const image = make("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

button("share", () => {
  showLink(undefined);
  shared.textContent = "";
  element("sharing", HTMLDialogElement).showModal();
});
button("to-toml", async () => download(await documentText(), "toml"));
button("to-progress", async () => download(await made({ ask: "save" }, marks()?.claimed(options.snyder)), "toml"));
button("to-svg", async () => download(await made({ ask: "convert", to: "svg" }), "svg"));
button("to-png", async () => {
  const svg = await made({ ask: "convert", to: "svg" });
  download(svg && (await pixels(svg)), "png");
});
button("to-sudokupad", async () => showLink(await made({ ask: "convert", to: "sudokupad" })));
button("to-workbench", async () => {
  showLink(new URL(LINK_START + (await packed(await documentText())), location.href).href);
  shared.textContent =
    location.hostname === "127.0.0.1" || location.hostname === "localhost"
      ? "This link opens only on this computer."
      : "";
});
button("copy", async () => {
  link.select();
  const isCopied = await navigator.clipboard?.writeText(link.value).then(
    () => true,
    () => false,
  );
  shared.textContent = isCopied ? "Copied." : "Copy it from the field.";
});
