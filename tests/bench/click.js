// Times the workbench on each back end, from an event to the end of the frame that shows its result.

import { EASTER_MONSTER, LOOP, backEnds, click, example, hintUntil, idle, launch, load } from "../browser/harness.js";

const ROUNDS = 21;
const VARIANTS = ["classic", "diagonal", "jigsaw", "killer", "thermometer", "arrow", "sandwich"];

/** Runs in the page. The time that a frame waits for the screen is left out of a key's. */
const timed = ([target, event, watched]) =>
  new Promise((resolve) => {
    requestAnimationFrame(() => {
      const start = performance.now();
      const painted = () => setTimeout(() => resolve(performance.now() - start));
      const observer = new MutationObserver(
        () => (observer.disconnect(), event.key ? painted() : requestAnimationFrame(painted)),
      );
      observer.observe(document.querySelector(watched), { childList: true, subtree: true });
      if (event.key) dispatchEvent(new KeyboardEvent("keydown", event));
      else document.querySelector(target).click();
    });
  });

function report(title, times) {
  times.sort((a, b) => a - b);
  console.log(`${title}: median ${times[times.length >> 1].toFixed(1)} ms, slowest ${times.at(-1).toFixed(1)} ms`);
}

const browser = await launch();
for (const { name, url, stop } of await backEnds()) {
  const page = await browser.newPage();
  const time = async (...what) => (await idle(page), page.evaluate(timed, what));
  const [keys, hints, sets] = [[], [], []];
  await page.goto(url);
  for (const variant of VARIANTS) {
    await load(page, example(variant));
    for (let round = 0; round < ROUNDS; round += 1) {
      hints.push(await time("#hint", {}, "#said"));
      await hintUntil(page, "Apply");
      await page.click("#hint");
    }
  }
  await load(page, EASTER_MONSTER);
  await click(page, "r1c2");
  for (let round = 0; round < ROUNDS; round += 1) keys.push(await time("", { key: "47"[round % 2] }, "#entries"));
  await page.keyboard.press("Backspace");
  await page.click('a[href="#analyse"]');
  await page.fill("#truths", LOOP);
  for (let round = 0; round < ROUNDS; round += 1) {
    await page.click("#undo");
    await idle(page);
    const start = performance.now();
    await page.$eval("#redo", (redo) => redo.click());
    await page.waitForFunction(() => document.getElementById("told").textContent.includes("Rank 0"));
    sets.push(performance.now() - start);
  }
  for (const [title, times] of Object.entries({ key: keys, hint: hints, "16 truths": sets }))
    report(`${name}, ${title}`, times);
  await page.close();
  stop();
}
await browser.close();
