// Runs the built command and a headless Chromium. COVERSET and CHROMIUM name other binaries.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const BINARY = process.env.COVERSET ?? "target/debug/coverset";
const QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];

/** Easter Monster, by JPF, and the truths of its loop. */
export const EASTER_MONSTER = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";
export const LOOP = "r2c1379 r8c1379 r1379c2 r1379c8";
export const MARKUP = `<img src=x onerror="document.title='run'"></title></script>&amp;`;

export function coverset(...args) {
  return execFileSync(BINARY, args, { encoding: "utf8" });
}

export async function serve(...args) {
  const server = spawn(BINARY, ["serve", "--port", "0", ...args], { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(server.stdout, "data");
  return { url: String(line).match(/http:\S+/)[0], stop: () => server.kill() };
}

export function launch() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? paths.find((path) => existsSync(path));
  assert.ok(executablePath, "Chromium is not on the path: install it, or set CHROMIUM");
  return chromium.launch({ executablePath, args: QUIET });
}

/** A fresh page that fails its test on any script error, and on any request to another place. */
export async function open(browser, test, url, options = {}) {
  const context = await browser.newContext(options);
  const page = await context.newPage();
  const faults = [];
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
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

export async function load(page, text) {
  await page.locator("#board svg").waitFor();
  await page.fill("#paste", text);
  await settled(page, () => page.click("#load"));
}

/** Does something that changes the picture, and waits for the new one. */
export async function settled(page, action) {
  const old = await page.locator("#board svg").elementHandle();
  await action();
  await page.waitForFunction((svg) => !svg.isConnected && document.querySelector("#board svg") && document.getElementById("busy").hidden, old);
}
