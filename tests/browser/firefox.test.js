// One puzzle under Firefox. FIREFOX names another binary.

import assert from "node:assert/strict";
import { test } from "node:test";
import { firefox } from "playwright-core";
import { backEnds, click, coverset, example, load, onPath, shows, source } from "./harness.js";
import { fill } from "./marking.js";

/** Firefox's own protocol cannot emulate these. */
const AS_THEY_ARE = { colorScheme: null, contrast: null, forcedColors: null, reducedMotion: null };

test("a yin-yang is hinted at and played to its end under Firefox", async (t) => {
  const executablePath = process.env.FIREFOX ?? onPath(["firefox-esr", "firefox"]);
  const [browser, ends] = await Promise.all([firefox.launch({ channel: "moz-firefox", executablePath }), backEnds()]);
  t.after(() => Promise.all([browser.close(), ...ends.map(({ stop }) => stop())]));
  for (const { url } of ends) {
    const page = await browser.newPage(AS_THEY_ARE);
    await page.goto(url);
    await load(page, example("yin-yang"));
    await page.click("#hint");
    await shows(page, "#told", "look at");
    const hand = { select: (cell) => click(page, cell), key: (digit) => page.keyboard.press(digit) };
    await fill(page, hand, JSON.parse(coverset("count", "example:yin-yang", "--json")).grid);
    await shows(page, "#message", "Solved.");
    await page.click('a[href="#set"]');
    assert.match(await source(page), /yin-yang/);
  }
});
