// Counts the puzzles on standard input from Node, for the benchmark to hold against the command.

import { readFileSync } from "node:fs";
import { batch } from "../../target/js/package/node.js";

const text = readFileSync(0, "utf8");
// Node optimises WebAssembly only once it has run.
for (const end = performance.now() + 1000; performance.now() < end;) batch(text, "count", { limit: 2 });
const start = performance.now();
const counts = batch(text, "count", { limit: 2 });
console.error(`seconds=${(performance.now() - start) / 1000}`);
console.log(counts.map(({ grid }) => grid).join("\n"));
