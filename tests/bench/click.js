// Times a click in the Logic view, up to the frame that shows its answer: the last of Easter Monster's 16 truths.

import { EASTER_MONSTER, LOOP, launch, load, serve, settled } from "../browser/harness.js";

const ROUNDS = 21;
const [server, browser] = await Promise.all([serve(), launch()]);
const page = await browser.newPage();
await page.goto(`${server.url}#logic`);
await load(page, EASTER_MONSTER);
await settled(page, () => page.fill("#truths", LOOP));

const click = () =>
  new Promise((resolve) => {
    const start = performance.now();
    const painted = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    new MutationObserver((_, observer) => (observer.disconnect(), painted())).observe(document.getElementById("board"), { childList: true });
    document.querySelector("circle[data-name$=r2c1]").dispatchEvent(new MouseEvent("click", { bubbles: true }));
  });

const times = [];
for (let round = 0; round < ROUNDS; round += 1) {
  await page.evaluate(click);
  times.push(await page.evaluate(click));
}
times.sort((a, b) => a - b);
console.log(`${await page.textContent("#words")}\nmedian ${times[ROUNDS >> 1].toFixed(0)} ms, slowest ${times.at(-1).toFixed(0)} ms`);
server.stop();
await browser.close();
