import assert from "node:assert/strict";
import { byEachHand } from "./hands.js";
import {
  EASTER_MONSTER,
  PHONE,
  SMALL,
  click,
  coverset,
  digits,
  drag,
  example,
  hintUntil,
  idle,
  load,
  marked,
  pointIn,
  shows,
} from "./harness.js";

const solutionOf = (puzzle) => JSON.parse(coverset("count", puzzle, "--json")).grid;

export default function playing(test) {
  const byHand = byEachHand(test, "#play");

  test("marks and colours go to many cells, and a digit leaves them as they are", async (open) => {
    const page = await open();
    await load(page, EASTER_MONSTER);
    await drag(page, "r1c2 r1c3 r1c4");
    for (const key of ["Shift+Digit7", "Control+Digit4", "Control+Digit7", "Control+Shift+Digit2"])
      await page.keyboard.press(key);
    assert.equal(await page.locator("#colours rect").count(), 3);
    await click(page, "r1c4");
    await page.keyboard.press("7");
    assert.equal((await digits(page)).slice(0, 9), "1..7....2");
    assert.deepEqual([await marked(page, "r1c2", "corner"), await marked(page, "r1c2", "centre")], ["7", "47"]);
    await page.keyboard.press("Backspace");
    assert.equal(await marked(page, "r1c4", "centre"), "47");
    await page.keyboard.press("Control+z");
    await page.reload();
    await shows(page, "[data-cell=r1c4] .digit", "7");
    await page.click("#redo");
    assert.equal(await digits(page), EASTER_MONSTER);
  });

  test("the keyboard alone moves, selects and switches modes, and candidates are a switch", async (open) => {
    const page = await open();
    await load(page, SMALL);
    for (const key of ["ArrowDown", "ArrowDown", "Shift+ArrowRight", "c", "3", "z", "ArrowRight", "1"])
      await page.keyboard.press(key);
    assert.deepEqual(
      [await marked(page, "r2c1", "centre"), await marked(page, "r2c2", "centre"), await digits(page)],
      ["3", "3", "12.4..12....43.1"],
    );
    assert.equal(await marked(page, "r3c3", "automatic"), "");
    await page.click("#options");
    await page.check("#automatic");
    assert.equal(await marked(page, "r3c3", "automatic"), "234");
  });

  byHand("a hint goes by stages, explains its terms, shows only the marks it needs, and closes", async (page, hand) => {
    await idle(page);
    const [first] = JSON.parse(coverset("solve", "example:killer", "--json")).steps;
    await hand.press("#hint");
    await shows(page, "#told", `${first.name}: look at`);
    assert.ok((await page.locator("#lights .look").count()) > 0);
    await hand.press("#terms summary");
    await shows(page, "#meanings dt", first.name);
    await hand.press("#close-told");
    assert.deepEqual([await page.isHidden("#told"), await page.textContent("#hint")], [true, "Hint"]);
    await hintUntil(page, "Apply", hand.press);
    await shows(page, "#told .conclusion", first.place[0].cell);
    const [last, words] = await Promise.all([".conclusion", "#words"].map((part) => page.locator(part).boundingBox()));
    assert.ok(last.y + last.height <= words.y + words.height + 1 && words.height > 9 * 19, "the conclusion is in view");
    const marks = await page.locator("#overlay g[font-size]").last().textContent();
    assert.ok(marks.length > 0 && marks.length <= 9, marks);
    await hand.press("#hint");
    assert.equal(await marked(page, first.place[0].cell, "digit"), String(first.place[0].digit));
  });

  test("a double click selects cells that are alike, and applies no hint unread", async (open) => {
    const page = await open("", PHONE);
    await load(page, SMALL);
    const point = await pointIn(page, "r1c1");
    await page.mouse.dblclick(...point);
    assert.equal(await page.textContent("#cursor"), "2 cells");
    await page.keyboard.press("Escape");
    await Promise.all([page.touchscreen.tap(...point), page.touchscreen.tap(...point)]);
    assert.equal(await page.textContent("#cursor"), "2 cells");
    await hintUntil(page, "Show me");
    await page.dblclick("#hint");
    assert.deepEqual([await page.textContent("#hint"), await digits(page)], ["Apply", SMALL]);
  });

  byHand("the unasked check can be switched off, and Space then stays with the grid", async (page, hand) => {
    await load(page, SMALL);
    await page.keyboard.press("Space");
    assert.deepEqual(
      [await page.isHidden("#library"), await page.textContent("#modes [aria-pressed=true]")],
      [true, "Corner"],
    );
    await hand.press("#modes >> text=Digit");
    await hand.select("r2c1");
    await hand.key("1");
    await shows(page, "#message", "twice");
    await hand.press("#options");
    await (hand.name === "keyboard" ? page.press("#checking", "Space") : hand.press("#checking"));
    await idle(page);
    assert.ok(await page.isHidden("#message"));
  });

  byHand("the list of steps has a summary, moves, first and last, and keeps its place", async (page, hand) => {
    await load(page, example("killer"));
    const { summary, moves, steps } = JSON.parse(coverset("solve", "example:killer", "--json"));
    await hand.press("#path");
    await shows(page, "#told", summary[0].text);
    assert.equal(await page.locator("#steps .move").count(), moves.length);
    await hand.press("#last");
    await shows(page, "#steps [aria-current]", `${steps.length}. `);
    await hand.press("#first");
    await hand.press("#forward");
    await hand.press("#leave");
    await hand.press("#path");
    await shows(page, "#steps [aria-current]", /^2\. /);
  });

  test("no dialog breaks a word on a phone", async (open) => {
    const page = await open("", PHONE);
    await idle(page);
    for (const opener of ["#puzzles", "#share", "#options"]) {
      await page.tap(opener);
      const broken = await page.$eval("dialog[open]", (dialog) => {
        const [texts, found] = [document.createTreeWalker(dialog, NodeFilter.SHOW_TEXT), []];
        while (texts.nextNode())
          for (const { 0: word, index } of texts.currentNode.data.matchAll(/\w+/g)) {
            const range = new Range();
            range.setStart(texts.currentNode, index);
            range.setEnd(texts.currentNode, index + word.length);
            if (new Set([...range.getClientRects()].map(({ y }) => y)).size > 1) found.push(word);
          }
        return found;
      });
      assert.deepEqual(broken, []);
      await page.keyboard.press("Escape");
    }
  });

  test("a hint names a wrong mark or digit without giving the right one", async (open) => {
    const page = await open();
    await load(page, EASTER_MONSTER);
    await click(page, "r1c2");
    for (const key of ["Control+Digit4", "Control+Digit8"]) await page.keyboard.press(key);
    await page.click("#hint");
    await shows(page, "#said", /check your marks in r1c2\.$/);
    await page.keyboard.press("4");
    await page.click("#hint");
    await shows(page, "#said", /check your digit in r1c2\.$/);
    assert.equal(await page.locator("#lights .wrong").count(), 1);
  });

  test("the path is stepped through, jumped along and played", async (open) => {
    const page = await open();
    const puzzle = JSON.parse(coverset("generate", "--needs", "x-wing")).givens;
    await load(page, puzzle);
    await page.click("#path");
    await page.click("#first");
    await page.click("#forward");
    await page.keyboard.press("ArrowRight");
    await page.click("#back");
    await shows(page, "#steps [aria-current]", /^2\. /);
    await page.click("#next-hard");
    await page.locator("#steps .hard[aria-current]").waitFor();
    await page.keyboard.press("End");
    await page.click("#take");
    await shows(page, "#message", "Solved.");
    assert.equal(await digits(page), solutionOf(puzzle));
  });

  test("a grid with several solutions says so", async (open) => {
    const page = await open();
    await load(page, "1...............");
    await page.click("#hint");
    await shows(page, "#told", "Several solutions");
  });

  test("a thermometer puzzle is played to its end by touch, on one screen of a phone", async (open) => {
    const page = await open("", { ...PHONE, colorScheme: "dark" });
    const puzzle = coverset("generate", "--variant", "thermometer", "--size", "6", "--rating", "easy");
    await load(page, puzzle);
    await page.tap("#hint").then(() => idle(page));
    for (const part of await page.locator("#board, #controls button:visible").all()) {
      const { x, y, width, height } = await part.boundingBox();
      assert.ok(x >= 0 && y >= 0 && x + width <= 390 && y + height <= 664);
      assert.ok(Math.min(width, height) >= 44);
    }
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(20, 23, 26)");
    const shown = await digits(page);
    for (const [cell, digit] of [...solutionOf(puzzle)].entries()) {
      if (shown[cell] !== ".") continue;
      await page.touchscreen.tap(...(await pointIn(page, `r${Math.floor(cell / 6) + 1}c${(cell % 6) + 1}`)));
      await page.tap(`#keys >> text=${digit}`);
    }
    await shows(page, "#message", "Solved.");
  });
}
