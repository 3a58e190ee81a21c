// Runs against the package as `npm pack` leaves it, installed outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { host, launch } from "../../../tests/browser/harness.js";

const SMALL = "12.4...2....43.1";
const folder = mkdtempSync(join(tmpdir(), "coverset-"));
const run = (command, ...args) =>
  execFileSync(command, args, { cwd: folder, encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] });
after(() => rmSync(folder, { recursive: true }));

writeFileSync(join(folder, "package.json"), '{"type": "module"}');
run("npm", "install", "--offline", "--no-audit", run("npm", "pack", resolve("target/js/package")).trim());
writeFileSync(join(folder, "main.js"), 'export * from "coverset";');
const { CoversetError, Puzzle, batch, book, generate, verify } = await import(pathToFileURL(join(folder, "main.js")));

test("the manual's example runs", () => {
  writeFileSync(join(folder, "example.js"), readFileSync("docs/javascript.md", "utf8").split(/```(?:js)?\n/)[2]);
  assert.match(run("node", "example.js"), /Innie/);
});

test("a killer is explained and verified", () => {
  const solve = Puzzle.example("killer").solve({ check: true });
  assert.equal(solve.status, "solved");
  assert.equal(verify(solve).verified, solve.steps.length);
  solve.steps[0].place[0].digit -= 1;
  assert.equal(verify(solve).code, "check-failed");
});

test("a partly read puzzle is answered only on request", () => {
  const table = "puzzle,rules\n1...............,Find the snake";
  assert.throws(() => Puzzle.parse(table), { code: "partly-read" });
  assert.equal(Puzzle.parse(table, { asRead: true }).count().solutions, 72);
  assert.equal(batch(table, "count", { asRead: true })[0].solutions, 72);
});

test("clause learning refutes a variant that the other searches take long over", () => {
  const count = Puzzle.parse('extends = ["diagonal", "windoku", "anti-taxicab"]').count({ limit: 2 });
  assert.deepEqual([count.solutions, count.complete], [0, true]);
});

test("a draft is finished, and a book made", () => {
  assert.equal(Puzzle.parse("12343412.1.3.3.1").suggest(["kropki"]).suggestions[0].solutions, 1);
  const made = book("title = 'Two'\nsections = [{ variant = 'killer', size = 4, count = 2 }]");
  assert.deepEqual([made.puzzles.length, made.text.includes("<h1>Two</h1>")], [2, true]);
});

test("the other questions", () => {
  const puzzle = Puzzle.parse(SMALL);
  assert.deepEqual([puzzle.count().solutions, puzzle.hint().hints.length, puzzle.rate().rating < 2], [1, 3, true]);
  assert.equal(Puzzle.parse(puzzle.convert("sudokupad").text).canonical().canonical, puzzle.canonical().canonical);
  assert.equal(new Set(Array.from(Puzzle.parse("size = 4").solutions(), ({ grid }) => grid)).size, 288);
  assert.equal(Puzzle.parse("eliminated = 'r15c2346789<>1'").evaluate("1r1 1r5").rank, 0);
  const made = generate({ variants: ["killer"], document: "size = 6", rating: "easy" });
  assert.equal(Puzzle.parse(JSON.stringify(made.puzzle)).count().solutions, 1);
  const counts = batch([SMALL, "not a puzzle", "1..............."].join("\n"), "count");
  assert.deepEqual(
    counts.map(({ solutions, line }) => solutions ?? line),
    [1, 2, 72],
  );
});

test("bad input throws its code and line, and long work stops at its timeout", () => {
  const isNamed = (error) => error instanceof CoversetError && error.code === "unknown-key" && error.line === 2;
  assert.throws(() => Puzzle.parse("size = 4\ngivns = '1'"), isNamed);
  assert.throws(() => Puzzle.parse(SMALL).count({ limt: 2 }), /unknown field `limt`/);
  assert.throws(() => Puzzle.parse(12), TypeError);
  assert.equal(Puzzle.parse("size = 16").count({ limit: 1e19, timeout: 0.05 }).status, "timeout");
});

test("the deepest proof that may be saved does not overflow the stack", () => {
  const solve = Puzzle.parse(SMALL).solve();
  const { proof } = solve.steps[0];
  const by = proof.tree;
  for (let depth = 0; depth < 990; depth += 1)
    proof.tree = { lemma: { fact: { truth: proof.truths[0] }, by, then: proof.tree } };
  writeFileSync(join(folder, "deep.json"), JSON.stringify(solve));
  const program = 'import("coverset").then(({ verify }) => console.log(verify(require("./deep.json")).status))';
  // Node optimises a function once it is hot, which makes its frame larger. The flag optimises them all at once.
  assert.equal(run("node", "--no-liftoff", "--input-type=commonjs", "--eval", program), "ok\n");
});

test("TypeScript knows the fields of questions and answers", () => {
  const program = [
    'import { Puzzle, batch } from "coverset";',
    'const digit: number = Puzzle.parse("").hint({ extent: "all", timeout: 1 }).steps[0].place[0].digit;',
    'const solutions: number | null | undefined = batch("", "count", { limit: 2 })[0].solutions;',
    "// @ts-expect-error",
    'Puzzle.parse("").count({ limt: 2 });',
    "// @ts-expect-error",
    'Puzzle.parse("").count().steps;',
  ];
  writeFileSync(join(folder, "typed.ts"), program.join("\n"));
  assert.equal(
    run(
      resolve("node_modules/.bin/tsc"),
      "--strict",
      "--noEmit",
      "--module",
      "nodenext",
      "--target",
      "esnext",
      "typed.ts",
    ),
    "",
  );
});

test("it runs in a browser", async (t) => {
  cpSync(join(folder, "node_modules/coverset"), join(folder, "site"), { recursive: true });
  writeFileSync(join(folder, "site/index.html"), "<!doctype html><title>A page</title>");
  const [site, browser] = await Promise.all([host(join(folder, "site")), launch()]);
  t.after(() => Promise.all([site.stop(), browser.close()]));
  const page = await browser.newPage();
  await page.goto(site.url);
  assert.equal(
    await page.evaluate('import("./browser.js").then(({ Puzzle }) => Puzzle.example("killer").solve().status)'),
    "solved",
  );
});
