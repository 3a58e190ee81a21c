// Builds the manual as a searchable site in `target/site`, with the static workbench beside it.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";

const [BOOK, SITE] = ["target/book", "target/site"];
const readme = readFileSync("README.md", "utf8");

/**
 * mdBook's table of contents, from the README's tables of pages.
 * @returns {string}
 */
function contents() {
  const entries = [...readme.matchAll(/^### (.*)|^\| (\[.*?\]\(.*?\.md\)) \|/gm)];
  const lines = entries.map(([, part, page]) => (part ? `\n# ${part}\n` : `- ${page}`));
  return ["# Contents\n", "[coverset](index.md)\n", "# Guides\n", ...lines, ""].join("\n");
}

// The pages keep their places, so that their links work as they do in the repository.
rmSync(BOOK, { recursive: true, force: true });
mkdirSync(`${BOOK}/src`, { recursive: true });
for (const part of ["docs", "CHANGELOG.md", "CONTRIBUTING.md"]) {
  cpSync(part, `${BOOK}/src/${part}`, { recursive: true, filter: (file) => !file.endsWith(".js") });
}
for (const file of readdirSync(`${BOOK}/src`, { recursive: true, encoding: "utf8" })) {
  const page = `${BOOK}/src/${file}`;
  if (file.endsWith(".md")) writeFileSync(page, readFileSync(page, "utf8").replaceAll("README.md#", "index.md#"));
}
const invitation = "**[Open the workbench](workbench/index.html)** to play, set and analyse in your browser.";
writeFileSync(`${BOOK}/src/index.md`, readme.replace("\n\n", `\n\n${invitation}\n\n`));
writeFileSync(`${BOOK}/src/SUMMARY.md`, contents());
writeFileSync(`${BOOK}/wide.css`, ":root { --content-max-width: 980px; }\n");
writeFileSync(
  `${BOOK}/book.toml`,
  `book.title = "coverset"
build = { build-dir = "../site", create-missing = false }

[output.html]
smart-punctuation = false
no-section-label = true
additional-css = ["wide.css"]
playground.runnable = false
`,
);
execFileSync("mdbook", ["build", BOOK], { stdio: "inherit" });
cpSync("target/js/site", `${SITE}/workbench`, { recursive: true });
