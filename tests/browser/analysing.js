import assert from "node:assert/strict";
import { EASTER_MONSTER, LOOP, click, idle, load, marked, shows } from "./harness.js";

/** Where a 1 stands among the candidates. */
const ONE = [-0.3, -0.3];
/** Golden Nugget, by tarek. */
const GOLDEN_NUGGET = ".......39.....1..5..3.5.8....8.9...6.7...2...1..4.......9.8..5..2....6..4..7.....";

export default function analysing(test) {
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
    await shows(page, "#told", "uncovered: (1)r15c5");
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
    for (const cell of ["r4c8", "r7c9"]) await click(page, cell);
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
