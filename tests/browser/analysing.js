import assert from "node:assert/strict";
import { byEachHand } from "./hands.js";
import { EASTER_MONSTER, LOOP, click, idle, load, marked, pointIn, shows } from "./harness.js";

/** Where a 1 stands among the candidates. */
const ONE = [-0.3, -0.3];
/** Golden Nugget, by tarek. */
const GOLDEN_NUGGET = ".......39.....1..5..3.5.8....8.9...6.7...2...1..4.......9.8..5..2....6..4..7.....";

const chips = async (page, list) => (
  await idle(page),
  page.locator(`#${list}-list .set > :first-child`).allTextContents()
);

/** A click on the candidate 1. */
async function takeOne(page, hand, cell) {
  if (hand.name === "keyboard") await hand.select(cell).then(() => page.keyboard.press("1"));
  else if (hand.name === "touch") await page.touchscreen.tap(...(await pointIn(page, cell, ONE)));
  else await click(page, cell, ONE);
  await idle(page);
}

export default function analysing(test) {
  const byHand = byEachHand(test, "#analyse");

  byHand("typed and found sets are one list to edit, and each can be seen alone", async (page, hand) => {
    await load(page, EASTER_MONSTER);
    await page.fill("#truths", LOOP);
    assert.deepEqual([(await chips(page, "truth")).length, (await chips(page, "link")).length], [16, 16]);
    if (hand.name === "keyboard") await page.focus('#link-list >> text="3c8"');
    else await hand.press('#link-list >> text="3c8"');
    assert.ok((await page.isHidden("#overlay")) && (await page.locator("#alone circle").count()) > 1);
    await hand.press('[aria-label="Remove 3c8"]');
    assert.equal((await chips(page, "link")).length, 15);
    await takeOne(page, hand, "r2c3");
    assert.deepEqual((await chips(page, "truth")).slice(0, 2), ["r2c1", "r2c7"]);
    await page.$eval("#words", (words) => (words.scrollTop = 0));
    const [told, words] = await Promise.all(["#told", "#words"].map((part) => page.locator(part).boundingBox()));
    assert.ok(hand.name !== "touch" || told.y + 60 < words.y + words.height, "the answer is in view");
  });

  byHand("a click adds the second diagonal or a cage, and leaves a cell its last candidate", async (page, hand) => {
    await load(page, "extends = 'diagonal'\ncages = [{ cells = 'r1c23', sum = 3 }]\neliminated = 'r9c2<>23456789'");
    await page.selectOption("#kind", "diagonal");
    for (const listed of [["1d1"], ["1d1", "1d2"], ["1d2"], []]) {
      await takeOne(page, hand, "r5c5");
      assert.deepEqual(await chips(page, "truth"), listed);
    }
    await page.selectOption("#kind", { label: "the cage's total, or the clue" });
    await takeOne(page, hand, "r1c2");
    await shows(page, "#cited", "3(2) at r1c2");
    await hand.press("#probes >> text=Remove");
    await takeOne(page, hand, "r9c2");
    await shows(page, "#message", "the last candidate of r9c2");
  });

  byHand("a search shows what it has so far, can be stopped, and clears the last", async (page, hand) => {
    await load(page, "eliminated = 'r25c2346789<>1'");
    await page.fill("#find-size", "40");
    await page.fill("#find-rank", "8");
    await hand.press("#find button");
    await shows(page, "#steps", "1r2 1r5");
    await shows(page, "#ending", "Searching for up to 40");
    await hand.press("#stop");
    await shows(page, "#ending", "Stopped, so the list is cut");
    await page.fill("#find-size", "2");
    await page.fill("#find-through", "r9, c9");
    await hand.press("#find button");
    await shows(page, "#ending", "Nothing was found");
    assert.deepEqual([await page.locator("#steps li").count(), await page.isHidden("#told")], [0, true]);
  });

  test("a route leads to the candidate that was clicked", async (open) => {
    const page = await open("#analyse");
    await load(page, "givens = 'r1c5=1 r2c8=1 r4c2=1 r7c3=1'");
    await page.click("#probes >> text=Route");
    await click(page, "r3c1", ONE);
    await shows(page, "#told", "r3c1=1");
    assert.equal(await page.locator("#steps [data-step]").count(), 1);
  });

  test("links of one house run side by side", async (open) => {
    const page = await open("#analyse");
    await load(page, EASTER_MONSTER);
    await page.fill("#truths", "r1379c8");
    await page.fill("#links", "3c8 9c8");
    await shows(page, "#legend", "link 9 in c");
    const starts = await page.$$eval("#overlay path[stroke-dasharray]", (lines) =>
      lines.map((line) => line.getBBox().x),
    );
    assert.ok(Math.max(...starts) - Math.min(...starts) > 4, String(starts));
  });

  test("the sets of a step are offered only where they give its conclusion", async (open) => {
    const page = await open("#analyse");
    await load(page, "size = 4\ncages = [{ cells = 'r1c12 r2c1', sum = 6 }]");
    for (const [rules, isOffered] of [
      ["innies", false],
      ["cage-combinations", true],
    ]) {
      await page.click("#options");
      await page.fill("#profile", rules);
      await page.keyboard.press("Escape");
      await page.click("#steps-here");
      await page.locator("#steps [aria-current]").waitFor();
      await idle(page);
      assert.equal(await page.isVisible("#use-sets"), isOffered);
      await page.click("#leave");
    }
  });

  test("clicks build an X-Wing, undo covers its sets, and each link has its own entry", async (open) => {
    const page = await open("#logic");
    await load(page, "eliminated = 'r15c2346789<>1'");
    await page.selectOption("#kind", "row");
    await click(page, "r1c1", ONE);
    await click(page, "r5c5", ONE);
    await shows(page, "#told", /Rank 0.*r2346789c15/s);
    const signs = await page
      .locator("#legend li", { hasText: /link 1 in c/ })
      .evaluateAll((items) => items.map((item) => new XMLSerializer().serializeToString(item.firstChild)));
    assert.equal(new Set(signs).size, 2);
    await page.click("#probes >> text=Link");
    await page.selectOption("#kind", "column");
    await click(page, "r1c1", ONE);
    await shows(page, "#told", "uncovered: (1)r15c1");
    await page.click("#undo");
    assert.deepEqual([await page.inputValue("#truths"), await page.inputValue("#links")], ["1r1 1r5", ""]);
    await page.click("#apply");
    await idle(page);
    assert.equal(await marked(page, "r9c1", "automatic"), "23456789");
  });

  test("typed truths are evaluated, and a mistake in them is named", async (open) => {
    const page = await open("#analyse");
    await load(page, EASTER_MONSTER);
    await page.fill("#truths", LOOP);
    await shows(page, "#told", /Rank 0.*-1 r7c3/s);
    await page.fill("#truths", "5q7");
    await shows(page, "#told", "no house `q7`");
  });

  test("a search finds sets, and a candidate tells why it is false", async (open) => {
    const page = await open("#analyse");
    await load(page, "eliminated = 'r15c2346789<>1'");
    await page.fill("#find-size", "2");
    await page.fill("#find-rank", "0");
    await page.click("#find button");
    await page.click("#use-sets");
    assert.equal(await page.inputValue("#truths"), "1r1 1r5");
    await page.click("#probes >> text=Why?");
    await click(page, "r9c1", ONE);
    await shows(page, "#steps", "2 truths");
  });

  test("an Exocet is tested by clicking its cells", async (open) => {
    const page = await open("#analyse");
    await load(page, GOLDEN_NUGGET);
    await page.click("#probes >> text=Exocet base");
    for (const cell of ["r1c7", "r2c7"]) await click(page, cell);
    await page.click("#probes >> text=Targets");
    for (const cell of ["r4c8", "r9c9"]) await click(page, cell);
    await shows(page, "#told", "in no target");
    assert.equal(await page.textContent("#roles"), "BBTT");
    assert.equal(await page.locator("#lights .wrong").count(), 1);
    await page.fill("#targets", "r4c8 r7c9");
    await shows(page, "#told", /Exocet.*r4c8/s);
    assert.ok(await page.isEnabled("#apply"));
  });

  test("the sets of a step keep the clues that it cites", async (open) => {
    const page = await open("#analyse");
    await load(page, "size = 4\ncages = [{ cells = 'r1c12', sum = 3 }]");
    await page.click("#steps-here");
    await page.click("#use-sets");
    await page.locator("#cited button").waitFor();
    await page.click("#apply");
    await idle(page);
    assert.equal(await marked(page, "r1c1", "automatic"), "12");
  });
}
