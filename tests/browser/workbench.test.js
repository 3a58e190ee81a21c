import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { EASTER_MONSTER, LOOP, MARKUP, coverset, launch, load, open, serve, settled, shows } from "./harness.js";

const [server, browser] = await Promise.all([serve(), launch()]);
after(() => Promise.all([server.stop(), browser.close()]));

const SMALL = "12.4...2....43.1";
const at = (name) => `#board [data-name="${name}"]`;

async function saved(page, button = "#save") {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return readFile(await download.path(), "utf8");
}

const entered = async (page) => coverset("hint", await saved(page), "--json", "--all", "--rules", "singles");
const grid = async (page) => JSON.parse(await entered(page)).grid;

test("Solve: digits are entered, undone, kept over a reload and saved", async (t) => {
  const page = await open(browser, t, server.url);
  await load(page, SMALL);
  await page.click(at("r1c3"));
  await settled(page, () => page.keyboard.press("3"));
  await page.keyboard.press("ArrowDown");
  await settled(page, () => page.click("#keypad >> text=1"));
  assert.equal(await grid(page), "1234..12....43.1");
  await page.reload();
  await settled(page, () => page.click("#undo"));
  assert.equal(await grid(page), "1234...2....43.1");
  await settled(page, () => page.click("#redo"));
  assert.equal(await grid(page), "1234..12....43.1");
});

test("Solve: a hint comes in three stages, and hints finish a puzzle", async (t) => {
  const page = await open(browser, t, server.url);
  await load(page, SMALL);
  for (let open = SMALL.split(".").length - 1; open > 0; open -= 1) {
    await page.click("#hint");
    await shows(page, "#hint", "Where?");
    assert.doesNotMatch(await page.textContent("#words"), /r\dc\d/);
    await page.click("#hint");
    await shows(page, "#words", "look at");
    await page.click("#hint");
    await shows(page, "#board", "placed");
    await settled(page, () => page.click("#apply"));
  }
  await shows(page, "#message", "Solved.");
});

test("Solve: a wrong digit is named, and bad input changes nothing", async (t) => {
  const page = await open(browser, t, server.url);
  await load(page, EASTER_MONSTER);
  await page.click(at("r1c2"));
  await settled(page, () => page.keyboard.press("4"));
  await page.click("#hint");
  await shows(page, "#message", /No solution: .*r1c2/);
  assert.equal(await page.locator(".blamed").count(), 1);
  await page.fill("#paste", EASTER_MONSTER.slice(1));
  await page.click("#load");
  await shows(page, "#message", "80");
  assert.equal(await page.locator("rect.target").count(), 81);
});

test("Solve: a link loads, and any of the steps here can be applied", async (t) => {
  const page = await open(browser, t, server.url);
  await load(page, coverset("convert", "example:killer", "--to", "sudokupad"));
  await page.fill("#rules", "basic");
  await page.click("#list");
  await page.click("#steps button:has-text('r7c7=4')");
  await settled(page, () => page.click("#apply"));
  await page.click(at("r7c7"));
  await shows(page, "#cursor", "r7c7 is 4");
  await page.click("#basics");
  await shows(page, "#message", "Solved.");
});

test("Logic: clicks build an X-Wing, and a candidate tells why it is false", async (t) => {
  const page = await open(browser, t, `${server.url}#logic`);
  await load(page, "eliminated = 'r15c2346789<>1'");
  await page.selectOption("#kind", "row");
  await settled(page, () => page.click(at("1r1c1")));
  await settled(page, () => page.click(at("1r5c5")));
  await shows(page, "#words", /Rank 0.*counting: +-1 r2346789c15/s);
  await page.check("#tool [value=links]");
  await page.selectOption("#kind", "column");
  await settled(page, () => page.click(at("1r1c1")));
  await shows(page, "#words", "uncovered: (1)r15c5");
  await page.reload();
  await shows(page, "#words", "uncovered: (1)r15c5");
  assert.deepEqual([await page.inputValue("#truths"), await page.inputValue("#links")], ["1r1 1r5", "1c1"]);
  await page.check("#tool [value=why]");
  await page.click(at("1r9c1"));
  await shows(page, "#words", /^2 truths \{1r1 1r5\}.*-1 r2346789c15/);
});

test("Logic: typed truths are evaluated, and a mistake in them is named", async (t) => {
  const page = await open(browser, t, `${server.url}#logic`);
  await load(page, EASTER_MONSTER);
  await page.fill("#truths", LOOP);
  await shows(page, "#words", /16 Truths.*Rank 0/s);
  await page.fill("#truths", "5q7");
  await shows(page, "#message", "there is no house `q7`");
});

test("Variant: errors show at their line, and the count follows the text", async (t) => {
  const page = await open(browser, t, `${server.url}#variant`);
  await shows(page, "#message", "One solution.");
  const typed = "size = 4\nextends = 'diagonal'\ngivns = '12..............'";
  await page.fill("#source", typed);
  await shows(page, "#message", /Line 3: .*givens/);
  await shows(page, "#gutter .bad", "3");
  await page.click("#fault");
  await page.keyboard.type("givens");
  await shows(page, "#message", "4 solutions.");
  await page.reload();
  await shows(page, "#message", "4 solutions.");
  const document = await saved(page, "#download");
  assert.equal(document, typed.replace("givns", "givens"));
  const marks = (await page.locator("#board g[font-size] text").allTextContents()).join("");
  const { candidates } = JSON.parse(coverset("count", document, "--candidates", "--json"));
  assert.deepEqual([...marks].sort(), [...candidates.replaceAll(".", "")].sort());
  await page.click("#play");
  await page.locator(at("r4c4")).waitFor();
});

test("a view shows nothing that belongs to another, or to an earlier question", async (t) => {
  const page = await open(browser, t, server.url);
  await load(page, SMALL);
  await page.click("#list");
  await shows(page, "#board", "placed");
  await page.click("#hint");
  await shows(page, "#hint", "Where?");
  assert.doesNotMatch(await page.textContent("#board"), /placed/);
  await settled(page, () => page.click("#basics"));
  await settled(page, () => page.keyboard.press("Control+z"));
  assert.equal(await grid(page), SMALL);
  await page.click('a[href="#variant"]');
  await page.fill("#source", "size = ");
  await page.click('a[href="#solve"]');
  await page.locator(at("r1c3")).waitFor();
  await page.click('a[href="#variant"]');
  await shows(page, "#message", "Line 1");
  assert.equal(await page.locator("#board svg").count(), 0);
});

test("a name with markup stays text", async (t) => {
  const page = await open(browser, t, server.url);
  const houses = [{ cells: "r1c1 r4c4", name: "mine", kind: "<b>kind" }];
  await load(page, JSON.stringify({ name: MARKUP, about: MARKUP, givens: SMALL, houses }));
  assert.equal(await page.textContent("#name"), MARKUP);
  await shows(page, "#board", "<b>kind");
  assert.deepEqual([await page.locator("img, b").count(), await page.title()], [0, "coverset"]);
});

test("every view fits a phone", async (t) => {
  const page = await open(browser, t, server.url, { viewport: { width: 360, height: 700 } });
  for (const view of ["logic", "variant", "solve"]) {
    await settled(page, () => page.click(`a[href="#${view}"]`));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, view);
  }
});
