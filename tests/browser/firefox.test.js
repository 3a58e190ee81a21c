// One puzzle under Firefox. Playwright drives only its own build of it, hence Puppeteer. FIREFOX names another binary.

import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { backEnds, click, coverset, example, idle, onPath } from "./harness.js";
import { fill } from "./marking.js";

function shows(page, selector, text) {
  const hasText = (selector, text) => document.querySelector(selector)?.textContent.includes(text);
  return page.waitForFunction(hasText, {}, selector, text);
}

test("a yin-yang is hinted at and played to its end under Firefox", async (t) => {
  const executablePath = process.env.FIREFOX ?? onPath(["firefox-esr", "firefox"]);
  const [browser, ends] = await Promise.all([
    puppeteer.launch({ browser: "firefox", executablePath, defaultViewport: { width: 1280, height: 720 } }),
    backEnds(),
  ]);
  t.after(() => Promise.all([browser.close(), ...ends.map(({ stop }) => stop())]));
  for (const { url } of ends) {
    const page = await browser.newPage();
    await page.goto(url);
    await page.waitForSelector("[data-cell]");
    await page.click("#puzzles");
    await page.$eval("#paste", (box, text) => (box.value = text), example("yin-yang"));
    await page.click("#load");
    await page.waitForSelector("#library", { hidden: true });
    await idle(page);
    await page.click("#hint");
    await shows(page, "#told", "look at");
    const hand = { select: (cell) => click(page, cell), key: (digit) => page.keyboard.press(digit) };
    await fill(page, hand, JSON.parse(coverset("count", "example:yin-yang", "--json")).grid);
    await shows(page, "#message", "Solved.");
    await page.click('a[href="#set"]');
    await page.waitForSelector("#source >>> ::-p-text(a.shade)");
  }
});
