// A book of new puzzles, from a plan that the user writes.

import { Channel } from "./api.js";
import { button, element, saveAs, sentence } from "./dom.js";
import { options, setOptions } from "./store.js";

const printing = new Channel();
const plan = element("plan", HTMLTextAreaElement);
const news = element("booked");

plan.value = options.plan || plan.defaultValue;
plan.oninput = () => setOptions({ plan: plan.value });

button("make-book", async () => {
  news.textContent = "Making the puzzles…";
  const reply = await printing.ask({ text: "size = 4", variants: [] }, { ask: "book", plan: plan.value });
  if (!reply) return;
  if (!reply.text) return void (news.textContent = (reply.line ? `Line ${reply.line}: ` : "") + sentence(reply.reason));
  saveAs(reply.text, "book.html");
  news.textContent = "Open book.html, and print it from there.";
});
