// Bundles the pinned CodeMirror packages as `assets/codemirror.js`, which is committed so that Cargo alone builds the
// command. With `--check`, it fails if that file is out of date.

import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const BUNDLE = "src/web/assets/codemirror.js";
const contents = readFileSync("src/web/assets/codemirror.d.ts", "utf8");
const { outputFiles, metafile } = await build({
  stdin: { contents, resolveDir: "." },
  bundle: true,
  minify: true,
  format: "esm",
  metafile: true,
  write: false,
});
const folders = new Set(
  Object.keys(metafile.inputs).flatMap((file) => file.match(/node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []),
);
const licences = [...folders].sort().map((folder) => readFileSync(`${folder}/LICENSE`, "utf8").trim());
const text = `/*! CodeMirror, made by \`npm run vendor\`. Do not edit.\n\n${[...new Set(licences)].join("\n\n")}\n*/\n${outputFiles[0].text}`;
if (!process.argv.includes("--check")) writeFileSync(BUNDLE, text);
else if (readFileSync(BUNDLE, "utf8") !== text) throw new Error(`${BUNDLE} is out of date: run \`npm run vendor\``);
