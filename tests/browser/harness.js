// Runs the built command, the built static site and a headless Chromium. COVERSET and CHROMIUM name other
// binaries, BACK_END keeps to `server` or `static`, and PATIENCE is the longest wait in milliseconds.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, delimiter, extname, join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const BINARY = process.env.COVERSET ?? "target/debug/coverset";
const QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];

/** Easter Monster, by JPF, and the truths of its loop. */
export const EASTER_MONSTER = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";
export const SMALL = "12.4...2....43.1";
export const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };
export const LOOP = "r2c1379 r8c1379 r1379c2 r1379c8";
export const MARKUP = `<img src=x onerror="document.title='run'"></title></script>&amp;`;

export function coverset(...args) {
  return execFileSync(BINARY, args, { encoding: "utf8" });
}

export function example(variant) {
  return coverset("convert", `example:${variant}`, "--to", "toml");
}

export async function serve(...args) {
  const server = spawn(BINARY, ["serve", "--port", "0", ...args], { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(server.stdout, "data");
  return { url: String(line).match(/http:\S+/)[0], stop: () => server.kill() };
}

/** A host that knows nothing of WebAssembly, and has the site in a folder. */
export async function host(folder = "target/js/site") {
  assert.ok(existsSync(folder), `there is no ${folder}: run \`npm run build\``);
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
  const server = createServer(async ({ url }, response) => {
    const name = url.endsWith("/") ? "index.html" : basename(url);
    const content = url.startsWith("/puzzles/") && (await readFile(join(folder, name)).catch(() => undefined));
    response
      .writeHead(content ? 200 : 404, { "Content-Type": types[extname(name)] ?? "application/octet-stream" })
      .end(content || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/puzzles/`,
    stop: () => (server.close(), server.closeAllConnections()),
  };
}

export async function backEnds() {
  const chosen = Object.entries({ server: serve, static: host }).filter(
    ([name]) => name === (process.env.BACK_END ?? name),
  );
  return Promise.all(chosen.map(async ([name, start]) => ({ name, ...(await start()) })));
}

/** Gives a `test` that runs on each back end. Its body gets a way to open the page, and the back end's name. */
export async function onBothBackEnds() {
  const [ends, browser] = await Promise.all([backEnds(), launch()]);
  after(() => Promise.all([...ends.map(({ stop }) => stop()), browser.close()]));
  return (title, body) => {
    for (const { name, url } of ends)
      test(`${title} (${name})`, (t) => body((hash = "", options = {}) => open(browser, t, url + hash, options), name));
  };
}

export function onPath(names) {
  const paths = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  return paths.find((path) => existsSync(path)) ?? assert.fail(`${names[0]} is not on the path: install it`);
}

export function launch() {
  const executablePath = process.env.CHROMIUM ?? onPath(["chromium", "chromium-browser", "google-chrome"]);
  return chromium.launch({ executablePath, args: QUIET });
}

/** A fresh page that fails its test on any script error, and on any request to another place. */
export async function open(browser, test, url, { before, ...options } = {}) {
  const context = await browser.newContext(options);
  await before?.(context);
  const page = await context.newPage();
  const faults = [];
  page.setDefaultTimeout(Number(process.env.PATIENCE ?? 30_000));
  page.on("pageerror", (error) => faults.push(error.message));
  // Chromium itself tries an inline style where typing replaces coloured text, and the page's policy stops that.
  const isFault = (text) => !text.includes("net::ERR_FAILED") && !(page.isTypedIn && text.includes("inline style"));
  page.on("console", (message) => message.type() === "error" && isFault(message.text()) && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(url.split("#")[0]) || faults.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

/** Waits until the element has this text. */
export function shows(page, selector, text) {
  return page.locator(selector).filter({ hasText: text }).first().waitFor();
}

/** Waits until the engine has been left alone for two frames. */
export function idle(page) {
  return page.evaluate(async () => {
    for (let calm = 0; calm < 2; calm = document.getElementById("busy").hidden ? calm + 1 : 0)
      await new Promise(requestAnimationFrame);
  });
}

export async function load(page, text) {
  await page.locator("[data-cell]").first().waitFor({ state: "attached" });
  await page.click("#puzzles");
  await page.fill("#paste", text);
  await page.click("#load");
  await page.locator("#library").waitFor({ state: "hidden" });
  await idle(page);
}

/** The point of a cell's middle on the screen, moved by parts of a cell. */
export function pointIn(page, cell, [right, down] = [0, 0]) {
  return page.evaluate(
    ([cell, right, down]) => {
      const [one, next, wanted] = ["r1c1", "r1c2", cell].map((name) =>
        document.querySelector(`#colours [data-cell=${name}]`).getScreenCTM(),
      );
      return [wanted.e + (next.e - one.e) * (0.5 + right), wanted.f + (next.e - one.e) * (0.5 + down)];
    },
    [cell, right, down],
  );
}

export async function click(page, cell, offset) {
  await page.mouse.click(...(await pointIn(page, cell, offset)));
}

/** Drags through cells, named with spaces between them. */
export async function drag(page, cells) {
  for (const [index, cell] of cells.split(" ").entries()) {
    await page.mouse.move(...(await pointIn(page, cell)));
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

/** The digits on the grid, as a line. */
export function digits(page) {
  return page.$$eval("#entries [data-cell]", (cells) =>
    cells.map((cell) => cell.querySelector(".digit")?.textContent ?? ".").join(""),
  );
}

/** The marks of one kind in a cell. */
export async function marked(page, cell, kind) {
  return (await page.locator(`#entries [data-cell=${cell}] .${kind}`).allTextContents()).join("");
}

/** The document in the editor, once the strokes so far are in it. */
export async function source(page) {
  await page.locator("#source .cm-content").waitFor({ state: "attached" });
  await idle(page);
  return (await page.locator("#source .cm-line").allTextContents()).join("\n").trimEnd();
}

export async function typeDocument(page, text) {
  await idle(page);
  page.isTypedIn = true;
  await page.click("#source .cm-content");
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

/** Presses the hint button until it offers this. */
export async function hintUntil(page, label, press = (selector) => page.click(selector)) {
  for (let stage = 0; stage < 3 && (await page.textContent("#hint")) !== label; stage += 1) {
    await press("#hint");
    await idle(page);
  }
}

export async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return readFile(await download.path());
}
