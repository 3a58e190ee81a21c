// The three ways to work the page, so that one test can do the same thing by each.

import { PHONE, click, drag, idle, pointIn } from "./harness.js";

const WIDE = { viewport: { width: 1400, height: 800 } };
const spot = (cell) => cell.match(/\d+/g).map(Number);
const keyOf = (page, label) => page.locator("#keys button").filter({ hasText: new RegExp(`^${label}$`) });

/** Moves the keyboard's cursor. It passes through a straight line of cells if it is `extending`. */
async function steer(page, cell, extending = "") {
  const here = async () => spot(await page.getAttribute("#cursor", "data-at"));
  await page.focus("#board");
  if (!extending) for (const key of ["ArrowLeft", "ArrowRight"]) await page.keyboard.press(key);
  const [from, to] = [await here(), spot(cell)];
  for (const [axis, keys] of [
    ["ArrowUp", "ArrowDown"],
    ["ArrowLeft", "ArrowRight"],
  ].entries())
    for (let left = Math.abs(to[axis] - from[axis]); left > 0; left -= 1)
      await page.keyboard.press(extending + keys[Number(to[axis] > from[axis])]);
}

async function touchDrag(page, cells) {
  const session = await page.context().newCDPSession(page);
  for (const [index, cell] of cells.split(" ").entries()) {
    const [x, y] = await pointIn(page, cell);
    await session.send("Input.dispatchTouchEvent", {
      type: index ? "touchMove" : "touchStart",
      touchPoints: [{ x, y }],
    });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/**
 * Each hand can `select` a cell or drag over some, `press` a button, and press a `key` of the keypad. The keyboard needs
 * Enter where a pointer lets go, which `use` adds.
 */
const HANDS = {
  pointer: (page) => ({
    select: (cells) => (cells.includes(" ") ? drag(page, cells) : click(page, cells)),
    press: (selector) => page.click(selector),
    key: (label) => keyOf(page, label).click(),
  }),
  keyboard: (page) => ({
    async select(cells) {
      for (const [index, cell] of cells.split(" ").entries()) await steer(page, cell, index ? "Shift+" : "");
    },
    async press(selector) {
      await page.locator(`${selector} >> visible=true`).first().waitFor();
      await page.waitForFunction((button) => !button.disabled, await page.locator(selector).first().elementHandle());
      await page.locator(selector).first().press("Enter");
    },
    async key(label) {
      const named = { "⌫": "Backspace", OK: "Enter" }[label];
      await page.keyboard.press(named ?? ((await keyOf(page, label).getAttribute("title")) || label));
    },
  }),
  touch: (page) => ({
    select: async (cells) =>
      cells.includes(" ") ? touchDrag(page, cells) : page.touchscreen.tap(...(await pointIn(page, cells))),
    press: (selector) => page.tap(selector),
    key: (label) => keyOf(page, label).tap(),
  }),
};

/** Makes a `test` that runs once for each hand. Its body gets the page at `hash`, and the hand. */
export function byEachHand(test, hash) {
  return (title, body) => {
    for (const [name, make] of Object.entries(HANDS))
      test(`${title}, by ${name}`, async (open) => {
        const page = await open(hash, name === "touch" ? PHONE : WIDE);
        const hand = { name, ...make(page) };
        hand.keys = async (...labels) => {
          for (const label of labels) await hand.key(label);
        };
        hand.use = async (cells) => {
          await hand.select(cells);
          if (name === "keyboard") await page.keyboard.press("Enter");
          await idle(page);
        };
        await body(page, hand);
      });
  };
}
