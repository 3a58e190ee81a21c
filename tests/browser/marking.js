// Puzzles that have more than digits.

import assert from "node:assert/strict";
import { byEachHand } from "./hands.js";
import { SMALL, click, coverset, digits, example, idle, load, pointIn, shows } from "./harness.js";

/** Its solution is 1234 3412 2143 4321. */
const FOGGY = "size = 4\ngivens = '12.4 3..2 2..3 43.1'\nfog = { lit = 'r1c1234 r2c12' }";
const marksOf = (page, word) => page.locator(`#marked [data-value="${word}"]`).count();
const fogged = async (page) => (
  await idle(page),
  page.$eval("#fog", (fog) => fog.querySelector("path")?.getAttribute("d").split("M").length - 1 || 0)
);

/** Enters the rest of the digits. */
export async function fill(page, hand, solution) {
  const size = Math.sqrt(solution.length);
  for (const [cell, digit] of [...solution].entries()) {
    if ((await digits(page))[cell] !== ".") continue;
    await hand.select(`r${Math.floor(cell / size) + 1}c${(cell % size) + 1}`);
    await hand.key(digit);
  }
}

export default function marking(test) {
  const byHand = byEachHand(test, "#play");

  byHand("a shade is marked, a hint checks it, and the digits alone finish a yin-yang", async (page, hand) => {
    const { grid, layers } = JSON.parse(coverset("count", "example:yin-yang", "--json"));
    const [right, wrong] = layers.shade[7] === 1 ? ["black", "white"] : ["white", "black"];
    await load(page, example("yin-yang"));
    const given = await marksOf(page, wrong);
    await hand.press("#modes [name=shade]");
    await hand.select("r2c2");
    await hand.key(wrong);
    assert.equal(await marksOf(page, wrong), given + 1);
    await hand.press("#hint");
    await shows(page, "#told", "check your shade mark in r2c2.");
    await hand.select("r2c2");
    await hand.key(right);
    assert.equal(await marksOf(page, wrong), given);
    await hand.press("#modes >> text=Digit");
    await fill(page, hand, grid);
    await shows(page, "#message", "Solved.");
  });

  byHand("a path and regions are marked and cleared", async (page, hand) => {
    await load(page, "size = 4\nregions = 'find'\npaths.loop.loop = true");
    await hand.press("#modes [name=loop]");
    await hand.select("r1c1 r1c2 r2c2");
    if (hand.name === "keyboard") await hand.key("step");
    assert.equal(await marksOf(page, "step"), 2);
    await hand.select("r2c2");
    await hand.key("⌫");
    assert.equal(await marksOf(page, "step"), 1);
    await hand.press("#modes [name=region]");
    await hand.select("r4c1 r4c2 r4c3");
    await hand.key("border");
    await hand.key("no border");
    assert.deepEqual([await marksOf(page, "border"), await marksOf(page, "no border")], [4, 2]);
    await hand.press("#hint");
    await shows(page, "#told", /r4c4/);
  });

  byHand("only a right digit lifts fog, and the puzzle is played to its end", async (page, hand) => {
    await load(page, FOGGY);
    const [dark, seen] = [await fogged(page), await digits(page)];
    assert.equal(seen, "12.43...........");
    await hand.select("r2c2");
    await hand.key("1");
    assert.equal(await fogged(page), dark);
    await hand.key("4");
    assert.ok((await fogged(page)) < dark);
    assert.equal(await digits(page), "12.434..2.......");
    await hand.select("r4c4");
    await hand.key("2");
    await hand.press("#hint");
    await shows(page, "#told", "check your digit in r4c4.");
    await hand.select("r4c4");
    await hand.key("⌫");
    await fill(page, hand, "1234341221434321");
    await shows(page, "#message", "Solved.");
    assert.equal(await fogged(page), 0);
  });

  test("a click on an edge marks a border, then its absence, then nothing", async (open) => {
    const page = await open();
    await load(page, "size = 4\nregions = 'find'");
    await page.keyboard.press("b");
    for (const counts of [
      [1, 0],
      [0, 1],
      [0, 0],
    ]) {
      await click(page, "r2c2", [0.45, 0]);
      assert.deepEqual([await marksOf(page, "border"), await marksOf(page, "no border")], counts);
    }
  });

  test("in the dark theme, black is darker than an open cell and white lighter", async (open) => {
    const page = await open("", { colorScheme: "dark" });
    await load(
      page,
      `givens = '${SMALL}'\nlayers.shade.values = ['white', 'black']\nplaced = 'r3c1.shade=black r3c3.shade=white'`,
    );
    const picture = (await page.screenshot()).toString("base64");
    const points = await Promise.all(["r3c1", "r3c2", "r3c3"].map((cell) => pointIn(page, cell)));
    const [black, unshaded, white] = await page.evaluate(
      async ([picture, points]) => {
        const image = Object.assign(new Image(), { src: `data:image/png;base64,${picture}` });
        await image.decode();
        const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
        canvas.drawImage(image, 0, 0);
        return points.map(([x, y]) => canvas.getImageData(x, y, 1, 1).data[1]);
      },
      [picture, points],
    );
    assert.ok(black + 25 < unshaded && unshaded + 25 < white, String([black, unshaded, white]));
  });
}
