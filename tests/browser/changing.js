// A setter who changes their mind.

import assert from "node:assert/strict";
import { byEachHand } from "./hands.js";
import { PHONE, click, idle, load, shows, source, typeDocument } from "./harness.js";

const tool = (hand, name) => hand.press(`#tools >> text="${name}"`);
const lines = async (page, word) =>
  (await source(page))
    .split("\n")
    .filter((line) => line.includes(word))
    .map((line) => line.trim());

export default function changing(test) {
  const byHand = byEachHand(test, "#set");

  byHand("totals typed without Enter are kept, and a cage is changed, extended and deleted", async (page, hand) => {
    await load(page, "size = 6");
    await tool(hand, "Cage");
    for (const [cells, total] of [
      ["r1c1 r1c2", "10"],
      ["r3c1 r3c2", "7"],
      ["r5c1 r5c2", "8"],
    ]) {
      await hand.select(cells);
      await hand.keys(...total);
    }
    await tool(hand, "Select");
    const others = ['{ cells = "r1c1 r1c2", sum = 10 },', '{ cells = "r5c1 r5c2", sum = 8 },'];
    assert.deepEqual(await lines(page, "cells"), others.toSpliced(1, 0, '{ cells = "r3c1 r3c2", sum = 7 },'));
    await hand.use("r3c2");
    await hand.keys("9", "0", "⌫", "OK");
    await hand.press("#reshape");
    await hand.use("r3c3");
    await hand.use("r3c1");
    assert.deepEqual(await lines(page, "cells"), others.toSpliced(1, 0, '{ cells = "r3c2 r3c3", sum = 9 },'));
    await hand.press("#delete");
    assert.deepEqual(await lines(page, "cells"), others);
    const { y, height } = await page.locator("#board").boundingBox();
    assert.ok(y >= 0 && y + height <= page.viewportSize().height, "the grid stays in view");
  });

  byHand("a line is reversed, extended and shortened, and keeps its other keys", async (page, hand) => {
    await load(
      page,
      "size = 6\nextends = 'thermometer'\nclues = [{ kind = 'thermometer', cells = 'r2c234', about = 'Mine.' }]",
    );
    await tool(hand, "Select");
    await hand.use("r2c3");
    await hand.press("#reverse");
    await hand.press("#reshape");
    await hand.use("r2c2 r3c2 r4c2");
    await hand.use("r2c4");
    assert.match(await source(page), /\[\{ kind = 'thermometer', cells = "r2c3 r2c2 r3c2 r4c2", about = 'Mine.' \}\]/);
  });

  byHand("counting circles grow and shrink by a cell, and go with their rule", async (page, hand) => {
    await load(
      page,
      "size = 6\nextends = ['counting-circles', 'kropki']\nclues = [{ kind = 'white-dot', cells = 'r6c12' }]",
    );
    await tool(hand, "Counting circles");
    for (const cell of ["r1c1", "r3c3", "r5c5"]) await hand.use(cell);
    assert.match(await source(page), /"r1c1 r3c3 r5c5"/);
    await tool(hand, "Erase");
    await hand.use("r3c3");
    assert.match(await source(page), /"r1c1 r5c5"/);
    await hand.press("#extends >> text=counting-circles");
    assert.deepEqual((await source(page)).match(/circles|white-dot/g), ["white-dot"]);
  });

  byHand("regions are started again and reset, and fog, walls and ends are drawn", async (page, hand) => {
    await load(page, "size = 4");
    await tool(hand, "Regions");
    await hand.press("text=Start again");
    await hand.use("r1c1 r1c2 r1c3 r2c3");
    await shows(page, "#message", "12 cells have none");
    for (const cells of ["r1c4 r2c4 r3c4 r4c4", "r2c2 r2c1 r3c1 r4c1", "r3c2 r3c3 r4c3 r4c2"]) await hand.use(cells);
    assert.match(await source(page), /regions = """\n(\w) \1 \1 (?!\1)/);
    await hand.press("text=Reset to boxes");
    assert.equal(await source(page), "size = 4");
    await tool(hand, "Fog");
    await hand.use("r1c1 r1c2 r1c3");
    await hand.use("r1c2");
    await page.selectOption("#add-rule", "path");
    await tool(hand, "Path end");
    await hand.use("r3c2");
    await tool(hand, "Path walls");
    await hand.use("r1c1 r1c2");
    await hand.use("r2c2 r2c3");
    await hand.use("r1c2 r1c1");
    for (const key of ['lit = "r1c1 r1c3"', 'from = "r1c1"', 'to = "r3c2"', 'walls = ["r2c2 r2c3"]'])
      assert.ok((await source(page)).includes(key), key);
  });

  test("with its own tool, a click on a little killer, a cage or a circle selects it", async (open) => {
    const page = await open("#set", { viewport: { width: 1400, height: 800 } });
    const clues =
      "{ kind = 'little-killer', cells = 'r1c2', toward = 'down-right', total = 6 }, { kind = 'counting-circles', cells = 'r4c13' }";
    await load(
      page,
      `size = 4\nextends = ['little-killer', 'counting-circles']\ncages = [{ cells = 'r3c12', sum = 3 }]\nclues = [${clues}]`,
    );
    const before = await source(page);
    for (const [name, cell, offset, typed] of [
      ["Little killer", "r1c2", [-0.8, -0.8], "8\n"],
      ["Cage", "r3c2", [0, 0], "4\n"],
    ]) {
      await page.click(`#tools >> text="${name}"`);
      await click(page, cell, offset);
      await page.keyboard.type(typed);
    }
    await page.click('#tools >> text="Counting circles"');
    for (const cell of ["r4c1", "r4c3"]) await click(page, cell);
    assert.equal(await source(page), before.replace("= 6", "= 8").replace("= 3", "= 4").replace("'r4c13'", '"r4c1"'));
  });

  test("a total that is refused can be mended", async (open) => {
    const page = await open("#set", PHONE);
    await load(page, "size = 4");
    await page.tap('#tools >> text="Cage"');
    await click(page, "r1c1");
    for (const key of ["9", "OK"]) await page.tap(`#keys >> text=${key}`);
    await shows(page, "#message", "9");
    for (const key of ["3", "OK"]) await page.tap(`#keys >> text=${key}`);
    assert.match(await source(page), /"r1c1", sum = 3/);
  });

  test("the editor numbers and colours its lines, marks a fault and completes from the schema", async (open) => {
    const page = await open("#set", { viewport: { width: 1400, height: 800 } });
    await typeDocument(page, "size = 4 # small\ngivns = ''\n");
    await shows(page, ".cm-lintRange-error", "givns");
    await shows(page, ".cm-lineNumbers .cm-gutterElement", /^3$/);
    const colours = await page
      .locator(".cm-line span")
      .evaluateAll((words) => words.map((word) => getComputedStyle(word).color));
    assert.ok(new Set(colours).size >= 3);
    await typeDocument(page, "size = 4\n");
    for (const [typed, label] of [
      ["ext", "extends"],
      ['"therm', "thermometer"],
      ['"\ncages = [{ dis', "distinct"],
      ["f", "false"],
    ]) {
      await page.keyboard.type(typed);
      await page
        .locator(".cm-tooltip-autocomplete li")
        .filter({ hasText: new RegExp(`^${label}$`) })
        .click();
    }
    await idle(page);
    assert.equal(await source(page), 'size = 4\nextends = "thermometer"\ncages = [{ distinct = false');
  });
}
