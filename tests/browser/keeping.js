import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { byEachHand } from "./hands.js";
import {
  EASTER_MONSTER,
  MARKUP,
  SMALL,
  click,
  coverset,
  digits,
  idle,
  load,
  marked,
  shows,
  source,
} from "./harness.js";

async function titles(page) {
  await page.click("#puzzles");
  await idle(page);
  return (await page.locator("#shelf .name").allTextContents()).sort();
}

export default function keeping(test) {
  test("the work of format 1 is taken over once, with its history, sets and document", async (open) => {
    const start = { text: SMALL, variants: [] };
    const puzzle = { ...start, work: { placed: [[2, 2]], eliminated: [[10, 1]] } };
    const old = {
      puzzle,
      past: [start],
      future: [],
      paste: "12",
      rules: "basic",
      marks: true,
      truths: "r3c3",
      links: "",
      source: "# Mine.\nsize = ",
    };
    const page = await open("", {
      before: (context) => context.addInitScript((old) => localStorage.setItem("coverset.1", old), JSON.stringify(old)),
    });
    await shows(page, "[data-cell=r1c3]", "3");
    assert.equal(await marked(page, "r3c3", "centre"), "4");
    await page.reload();
    await page.click('a[href="#analyse"]');
    assert.deepEqual([await page.inputValue("#truths"), await page.inputValue("#profile")], ["r3c3", "basic"]);
    await page.click("#undo");
    await idle(page);
    assert.equal(await digits(page), SMALL);
    assert.deepEqual(await titles(page), ["Classic 4×4", "Your variant"]);
    await page.click("#shelf >> text=Your variant");
    await page.click('a[href="#set"]');
    assert.equal(await source(page), old.source.trimEnd());
  });

  test("the work of format 2 opens whole: notes, a layer, history, sets and painted regions", async (open) => {
    const stored = JSON.parse(await readFile("tests/fixtures/format-2/storage.json", "utf8"));
    const before = (context) => context.addInitScript((all) => Object.assign(localStorage, all), stored);
    const page = await open("", { before });
    await shows(page, "[data-cell=r1c3]", "3");
    const notes = [
      await marked(page, "r2c1", "centre"),
      await marked(page, "r3c1", "corner"),
      await page.locator("#colours rect").count(),
    ];
    assert.deepEqual(notes, ["34", "2", 1]);
    assert.equal(await page.locator("#marked [data-value=black]").count(), 1);
    await page.click('a[href="#analyse"]');
    await page.waitForFunction(() => document.querySelector("#truths").value !== "");
    assert.deepEqual([await page.inputValue("#truths"), await page.inputValue("#profile")], ["r3c3", "basic"]);
    await page.click('a[href="#set"]');
    await shows(page, "#message", "the one at r1c1 has 5");
    assert.match(await source(page), /^# Mine/);
    await page.click("#undo");
    await page.click('a[href="#play"]');
    assert.equal(await digits(page), SMALL);
  });

  byEachHand(test, "#play")(
    "a puzzle has a picture, its progress and a name, and its link leads back to it",
    async (page, hand) => {
      const link = coverset("convert", SMALL, "--to", "sudokupad");
      await load(page, link);
      await hand.select("r1c3");
      await hand.key("3");
      await load(page, EASTER_MONSTER);
      await hand.press("#puzzles");
      assert.equal(await page.inputValue("#paste"), "");
      await shows(page, "#shelf li", /Classic 4×4.*1 of 9 cells/);
      await shows(page, "#shelf .picture", "12342431");
      await hand.press('[aria-label^="Rename Classic 4×4"]');
      await page.keyboard.type("Tiny\n");
      await page.keyboard.press("Escape");
      await load(page, link);
      assert.deepEqual([await page.textContent("#title"), await digits(page)], ["Tiny", "1234...2....43.1"]);
      assert.deepEqual(await titles(page), ["Classic 9×9", "Tiny", "killer example"]);
    },
  );

  test("two tabs keep their own puzzles, and follow each other in the same one", async (open) => {
    const one = await open();
    await load(one, `name = "One"\ngivens = "${SMALL}"`);
    await one.waitForFunction(() => Object.values(localStorage).some((text) => text.includes('"title":"One"')));
    const two = await one.context().newPage();
    await two.goto(one.url());
    await idle(two);
    await click(two, "r1c3");
    await two.keyboard.press("3");
    await shows(one, "[data-cell=r1c3]", "3");
    await load(two, `name = "Two"\ngivens = "${EASTER_MONSTER}"`);
    await one.reload();
    await shows(one, "[data-cell=r1c3]", "3");
    assert.deepEqual(await titles(two), ["One", "Two", "killer example"]);
  });

  test("an example and bad input replace nothing, a menu does not stick, and a deleted puzzle stays gone", async (open) => {
    const page = await open();
    await idle(page);
    await page.click("#puzzles");
    await page.fill("#paste", EASTER_MONSTER.slice(1));
    await page.click("#load");
    await shows(page, "#refusal", "80");
    await page.selectOption("#example", "diagonal");
    await shows(page, "#title", "diagonal");
    assert.equal(await page.$eval("#example", (menu) => menu.selectedIndex), 0);
    assert.deepEqual(await titles(page), ["diagonal example", "killer example"]);
    page.on("dialog", (dialog) => dialog.accept());
    await page.click('[aria-label="Delete diagonal example"]');
    await page.reload();
    assert.deepEqual(await titles(page), ["killer example"]);
  });

  test("play goes on while the engine fails, and the error goes when it is back", async (open, backEnd) => {
    const page = await open();
    await load(page, SMALL);
    const engine = backEnd === "server" ? /(ask|variants)$/ : "**/*.wasm";
    await page.route(engine, (route) => route.abort());
    await click(page, "r1c3");
    await page.keyboard.press("3");
    assert.equal(await digits(page), "1234...2....43.1");
    await page.reload();
    await page.locator("#message button").waitFor();
    await page.unroute(engine);
    await shows(page, "[data-cell=r1c3]", "3");
    await page.locator("#message").waitFor({ state: "hidden" });
    assert.equal(await page.locator("#keys .key").count(), 4);
  });

  test("slow work is abandoned for the next puzzle, and leaves no trace there", async (open) => {
    const page = await open();
    await load(page, EASTER_MONSTER);
    await page.click("#path");
    await load(page, SMALL);
    await page.click("#hint");
    await shows(page, "#told", /Full House|Single/);
    assert.deepEqual(
      [await digits(page), await page.isHidden("#walk"), await page.locator("#keys .key").count()],
      [SMALL, true, 4],
    );
  });

  test("a name with markup stays text", async (open) => {
    const page = await open();
    const houses = [{ cells: "r1c1 r4c4", name: "mine", kind: "<b>kind" }];
    await load(page, JSON.stringify({ name: MARKUP, about: MARKUP, givens: SMALL.replace(/1$/, "."), houses }));
    assert.equal(await page.textContent("#title"), MARKUP);
    await shows(page, "#legend", "<b>kind");
    assert.deepEqual([await page.locator("img, b").count(), await page.title()], [0, `${MARKUP} · coverset`]);
  });
}
