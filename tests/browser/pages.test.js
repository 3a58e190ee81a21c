import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { MARKUP, coverset, launch, open, shows } from "./harness.js";

const browser = await launch();
const folder = mkdtempSync(join(tmpdir(), "coverset-"));
after(() => browser.close().then(() => rmSync(folder, { recursive: true })));

const killer = JSON.stringify({ ...JSON.parse(coverset("convert", "example:killer", "--to", "json")), name: MARKUP });

test("the walk-through follows the arrow keys, offline, and shows a name as text", async (t) => {
  const file = join(folder, "solve.html");
  const { steps } = JSON.parse(coverset("solve", killer, "--html", file, "--json"));
  const page = await open(browser, t, pathToFileURL(file).href, { offline: true });
  assert.deepEqual(
    [await page.title(), await page.textContent("h1"), await page.locator("img").count()],
    [MARKUP, MARKUP, 0],
  );
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
  await page.reload();
  assert.equal(await page.textContent("section:visible pre"), steps[1].text);
  assert.ok((await page.locator("section:visible use").boundingBox()).width > 300, "the grid is drawn");
  await page.keyboard.press("End");
  await shows(page, "section:visible", `Solved in ${steps.length} steps`);
  await page.check("#skip");
  await page.click("#back");
  assert.equal(
    await page.textContent("section:visible pre"),
    steps.findLast(({ rule }) => !/single|full-house/.test(rule)).text,
  );
});

test("a booklet has each puzzle and each solution, and prints on few pages", async (t) => {
  const [puzzles, file] = [join(folder, "puzzles.jsonl"), join(folder, "booklet.html")];
  writeFileSync(puzzles, `${killer}\n${coverset("generate", "--count", "3", "--seed", "1")}`);
  coverset("convert", puzzles, "--to", "html", "--out", file);
  const page = await open(browser, t, pathToFileURL(file).href, { offline: true });
  assert.deepEqual(await page.locator(".solutions figcaption").allTextContents(), [
    `1. ${MARKUP}`,
    "2. Classic",
    "3. Classic",
    "4. Classic",
  ]);
  assert.deepEqual([await page.locator("figure svg").count(), await page.locator("img").count()], [8, 0]);
  // The killer takes half a page, and the others a quarter each.
  assert.equal(String(await page.pdf({ format: "A4" })).match(/\/Type \/Page\b/g).length, 3);
});
