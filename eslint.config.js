import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "fuzz/", "src/web/assets/codemirror.js"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      // Users' text is only ever set as text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  {
    files: ["**/tests/**", "bindings/js/build.js", "docs/site.js", "src/web/vendor.js"],
    languageOptions: { globals: globals.node },
  },
];
