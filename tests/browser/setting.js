import assert from "node:assert/strict";
import {
  PHONE,
  SMALL,
  click,
  coverset,
  digits,
  downloaded,
  drag,
  idle,
  load,
  pointIn,
  shows,
  source,
  typeDocument,
} from "./harness.js";

const WIDE = { viewport: { width: 1400, height: 800 } };
const tool = (page, name) => page.click(`#tools >> text="${name}"`);

export default function setting(test) {
  test("givens, cages and clues are drawn into the document, whose comments stay", async (open) => {
    const page = await open("#set", WIDE);
    await load(page, "# Mine.\nsize = 4 # small\n");
    await shows(page, "#count", "288 solutions");
    await click(page, "r1c1");
    await page.keyboard.press("1");
    await shows(page, "#count", "72 solutions");
    await tool(page, "Cage");
    await drag(page, "r1c3 r1c4");
    await page.keyboard.type("7\n");
    await page.selectOption("#add-rule", "thermometer");
    await page.locator("#tools [aria-pressed=true]", { hasText: "Thermometer" }).waitFor();
    await drag(page, "r4c3 r4c2 r3c1");
    const same =
      "extends = 'thermometer'\ngivens = '1...............'\ncages = [{ cells = 'r1c34', sum = 7 }]\nclues = [{ kind = 'thermometer', cells = 'r4c3 r4c2 r3c1' }]";
    const drawn = await source(page);
    assert.match(drawn, /^# Mine\..*# small/s);
    assert.equal(coverset("canonical", drawn), coverset("canonical", same));
    await shows(page, "#count", "One solution");
    await tool(page, "Erase");
    await click(page, "r4c2");
    assert.doesNotMatch(await source(page), /r4c2/);
    await page.click("#undo");
    assert.equal(await source(page), drawn);
  });

  test("the eraser and the list take away the clue that was clicked", async (open) => {
    const page = await open("#set", WIDE);
    const sandwich = (toward, total) => `{ kind = "sandwich", cells = "r1c1", toward = "${toward}", total = ${total} }`;
    const cage = "cages = [{ cells = 'r4c34', sum = 3 }]\ngivens = 'r4c4=1'";
    await load(
      page,
      `size = 4\nextends = "sandwich"\n${cage}\nclues = [${sandwich("right", 5)}, ${sandwich("down", 2)}]`,
    );
    await tool(page, "Erase");
    for (const [offset, left] of [
      [[-0.85, 0], "down"],
      [[0, -0.85], "right"],
    ]) {
      await click(page, "r1c1", offset);
      assert.deepEqual((await source(page)).match(/right|down/g), [left]);
      await page.click("#undo");
      await idle(page);
    }
    await click(page, "r4c4");
    assert.match(await source(page), /sum = 3/);
    assert.equal(await digits(page), ".".repeat(16));
    await page.click("text=Cages and clues");
    await page.locator("#pieces li", { hasText: "sandwich 2" }).locator("button").last().click();
    assert.deepEqual((await source(page)).match(/right|down/g), ["right"]);
  });

  test("a link whose rules were not all read opens only on request", async (open) => {
    const page = await open("#set", WIDE);
    await idle(page);
    await page.click("#puzzles");
    await page.fill("#paste", "puzzle,rules\n1...............,Find the snake");
    await page.click("#load");
    await shows(page, "#library", /not read in full.*Find the snake/);
    await page.click("#as-read");
    await shows(page, "#count", "72 solutions");
  });

  test("a suggested clue is added by a click, and leaves one solution", async (open) => {
    const page = await open("#set", WIDE);
    await load(page, "# Mine.\nextends = 'kropki'\ngivens = '12343412.1.3.3.1'");
    await page.selectOption("#suggest", { label: "Black dot" });
    await shows(page, "#suggestions", /Black dot at r.*: 1 solution, easy/);
    await page.locator("#suggestions button").first().click();
    await shows(page, "#count", "One solution");
    assert.match(await source(page), /# Mine.*kind = "black-dot"/s);
    assert.ok(await page.isHidden("#suggest"));
  });

  test("a book is made from a plan, and a fault in that is named", async (open) => {
    const page = await open("#set", WIDE);
    await idle(page);
    await page.click("#puzzles");
    await page.click("#library summary");
    assert.match(String(await downloaded(page, "#make-book")), /<h1>My puzzles<\/h1>/);
    await page.fill("#plan", "title = 'Mine'\npaper = 'A9'\nsections = []");
    await page.click("#make-book");
    await shows(page, "#booked", "Line 2: The paper is one of");
  });

  test("a kind of the user's own is drawn by touch", async (open) => {
    const page = await open("#set", PHONE);
    await load(page, "size = 4\n[kinds.twice]\nneighbours = 'a == 2 * b'\ndraw = 'black-dot'");
    await page.tap('#tools >> text="Twice"');
    await page.locator("#board").scrollIntoViewIfNeeded();
    await page.touchscreen.tap(...(await pointIn(page, "r2c2", [0.48, 0])));
    assert.match(await source(page), /"twice", cells = "r2c2 r2c3"/);
  });

  test("regions count once each has its size", async (open) => {
    const page = await open("#set", WIDE);
    await load(page, "size = 4");
    await tool(page, "Regions");
    await drag(page, "r1c2 r1c3");
    await shows(page, "#message", "the one at r1c1 has 5");
    await drag(page, "r2c3 r2c2");
    assert.equal(
      coverset("canonical", await source(page)),
      coverset("canonical", "size = 4\nregions = 'aaab abbb ccdd ccdd'"),
    );
  });

  test("typing draws, and a fault shows at its place", async (open) => {
    const page = await open("#set", WIDE);
    await typeDocument(page, `size = 4\ngivns = '${SMALL}'`);
    await shows(page, "#fault", /Line 2: .*givens/);
    await page.click("#fault");
    await page.keyboard.insertText("givens");
    await shows(page, "#difficulty", "easy");
    await shows(page, "#spare", /could go: r1c2=2/);
    assert.equal(await digits(page), SMALL);
    assert.equal(await page.locator("#overlay text").count(), 0, "no solution is shown unasked");
    await page.check("#possible");
    await page.locator("#overlay text").first().waitFor();
    await click(page, "r1c3");
    await page.keyboard.press("1");
    await shows(page, "#count", "No solution");
    await shows(page, "#spare", /Without any one of these .*r1c3/);
  });

  test("a puzzle leaves as a file, a picture and links", async (open) => {
    const page = await open("#set", WIDE);
    await idle(page);
    const form = coverset("canonical", "example:killer");
    await page.click("#share");
    assert.equal(coverset("canonical", String(await downloaded(page, "#to-toml"))), form);
    assert.match(String(await downloaded(page, "#to-svg")), /^<svg/);
    assert.equal(String((await downloaded(page, "#to-png")).subarray(1, 4)), "PNG");
    await page.click("#to-sudokupad");
    await idle(page);
    assert.equal(coverset("canonical", await page.inputValue("#link")), form);
    await page.keyboard.press("Escape");
    await load(page, SMALL);
    await page.click("#share");
    await page.click("#to-workbench");
    await shows(page, "#shared", "only on this computer");
    const other = await open(new URL(await page.inputValue("#link")).hash);
    await shows(other, "[data-cell=r4c4]", "1");
    assert.equal(await digits(other), SMALL);
  });
}
