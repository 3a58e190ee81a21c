import assert from "node:assert/strict";
import {
  EASTER_MONSTER,
  PHONE,
  SMALL,
  click,
  coverset,
  digits,
  drag,
  idle,
  load,
  marked,
  pointIn,
  shows,
} from "./harness.js";

const solutionOf = (puzzle) => JSON.parse(coverset("count", puzzle, "--json")).grid;

export default function playing(test) {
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

  test("a hint names the technique, lights where to look, and then shows the step that solve takes", async (open) => {
    const page = await open();
    await idle(page);
    const [first] = JSON.parse(coverset("solve", "example:killer", "--json")).steps;
    await page.click("#hint");
    await shows(page, "#told", first.name);
    assert.equal(await page.locator("#lights .look").count(), 0);
    await page.click("#hint");
    assert.equal(await page.locator("#lights .look").count(), 1);
    await page.click("#hint");
    await shows(page, "#told mark", first.place[0].cell);
    assert.doesNotMatch(await page.textContent("#told"), /\bk\d/);
    await page.click("#hint");
    assert.equal(await marked(page, first.place[0].cell, "digit"), String(first.place[0].digit));
  });

  test("a hint names a wrong mark or digit without giving the right one", async (open) => {
    const page = await open();
    await load(page, EASTER_MONSTER);
    await click(page, "r1c2");
    for (const key of ["Control+Digit4", "Control+Digit8"]) await page.keyboard.press(key);
    await page.click("#hint");
    await shows(page, "#told", /check your marks in r1c2\.$/);
    await page.keyboard.press("4");
    await page.click("#hint");
    await shows(page, "#told", /check your digit in r1c2\.$/);
    assert.equal(await page.locator("#lights .wrong").count(), 1);
  });

  test("the path is stepped through, jumped along and played", async (open) => {
    const page = await open();
    const puzzle = JSON.parse(coverset("generate", "--needs", "x-wing")).givens;
    await load(page, puzzle);
    await page.click("#path");
    await page.click("#forward");
    await page.keyboard.press("ArrowRight");
    await page.click("#back");
    await shows(page, "#steps [aria-current]", /^2\. /);
    await page.click("#next-hard");
    await page.locator("#steps .hard[aria-current]").waitFor();
    await page.click("#steps li:last-child button");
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
    for (let stage = 0; stage < 3; stage += 1) await page.tap("#hint").then(() => idle(page));
    for (const part of await page.locator("#board, #told, #controls button:visible").all()) {
      const { x, y, width, height } = await part.boundingBox();
      assert.ok(x >= 0 && y >= 0 && x + width <= 375 && y + height <= 667);
      assert.ok(Math.min(width, height) >= 44 || (await part.getAttribute("id")) === "told");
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
