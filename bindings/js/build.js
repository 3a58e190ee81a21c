// Builds the npm package in `target/js/package`, and the static workbench in `target/js/site`.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { compile } from "json-schema-to-typescript";

const TARGET = "wasm32-unknown-unknown";
const [PACKAGE, SITE] = ["target/js/package", "target/js/site"];
/** As `api::STACK_BYTES`. */
const STACK = `-zstack-size=${16 << 20}`;
/** Inlining larger functions would make the frames that read a deep proof too big for JavaScript's own stack. */
const SMALL_FRAMES = "-inline-max-stacksize=64";
const STRICTLY = ["--checkJs", "--strict", "--skipLibCheck", "--module", "nodenext", "--target", "esnext"];

/** @type {(command: string, ...args: string[]) => unknown} */
const run = (command, ...args) => execFileSync(command, args, { stdio: "inherit" });
/** @type {(from: string, to: string) => void} */
const copy = (from, to) => cpSync(from, to, { recursive: true });
/** @type {(name: string) => any} */
const schema = (name) => JSON.parse(readFileSync(`docs/${name}.schema.json`, "utf8"));

function buildEngine() {
  const options = [
    "--locked",
    "--package",
    "coverset-js",
    "--target",
    TARGET,
    "--profile",
    "wasm",
    "--target-dir",
    "target/wasm",
  ];
  const env = {
    ...process.env,
    RUSTC: process.env.WASM_RUSTC ?? process.env.RUSTC,
    RUSTFLAGS: `-Ctarget-feature=+simd128 -Cllvm-args=${SMALL_FRAMES} -Clink-arg=${STACK}`,
  };
  execFileSync("cargo", ["build", ...options], { stdio: "inherit", env });
  run(
    "cargo",
    "run",
    "--locked",
    "--package",
    "coverset-bindgen",
    "--",
    `target/wasm/${TARGET}/wasm/coverset_js.wasm`,
    PACKAGE,
  );
}

async function writeTypes() {
  const options = { additionalProperties: false, bannerComment: "// Made from the JSON Schema of the same name." };
  const record = schema("record");
  const names = Object.keys(record.$defs).filter((name) => name === name.toLowerCase());
  for (const name of names) {
    const fields = Object.keys(record.$defs[name].properties);
    record.$defs[name].properties = Object.fromEntries(fields.map((field) => [field, record.properties[field]]));
    record.$defs[name].title = `${name} answer`;
  }
  const properties = Object.fromEntries(names.map((name) => [name, { $ref: `#/$defs/${name}` }]));
  writeFileSync(
    `${PACKAGE}/records.d.ts`,
    await compile({ type: "object", properties, required: names, $defs: record.$defs }, "Answers", options),
  );
  writeFileSync(`${PACKAGE}/questions.d.ts`, await compile(schema("questions"), "Request", options));
  run("npx", "tsc", ...STRICTLY, "--declaration", "--emitDeclarationOnly", `${PACKAGE}/coverset.js`);
}

process.chdir(fileURLToPath(new URL("../..", import.meta.url)));
rmSync("target/js", { recursive: true, force: true });
buildEngine();
copy("bindings/js/package", PACKAGE);
for (const file of ["LICENSE-APACHE", "LICENSE-MIT"]) copy(file, `${PACKAGE}/${file}`);
copy("docs/javascript.md", `${PACKAGE}/README.md`);
await writeTypes();

copy("src/web/assets", SITE);
copy("src/render/pages/base.css", `${SITE}/base.css`);
copy("bindings/js/site", SITE);
for (const file of ["engine.js", "engine.d.ts", "engine_bg.wasm"]) copy(`${PACKAGE}/${file}`, `${SITE}/${file}`);
// These sources can be checked only beside the engine.
run(
  "npx",
  "tsc",
  ...STRICTLY,
  "--noEmit",
  "--types",
  "node",
  `${PACKAGE}/node.js`,
  `${PACKAGE}/browser.js`,
  `${SITE}/worker.js`,
  "bindings/js/build.js",
  "docs/site.js",
  "src/web/vendor.js",
);
for (const file of ["engine.d.ts", "codemirror.d.ts"]) rmSync(`${SITE}/${file}`);
