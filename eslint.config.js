// Lint rules for all the JavaScript in the tree.
import js from "@eslint/js";
import globals from "globals";

// What a page on plain HTTP does not have, and what would let a player's name become markup.
const SECURE_CONTEXT_ONLY = [
  "clipboard",
  "locks",
  "randomUUID",
  "subtle",
  "wakeLock",
  "serviceWorker",
];
const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "max-lines": ["error", 400],
    },
  },
  { ignores: ["server/web/**"], languageOptions: { globals: globals.node } },
  { files: ["server/web/**", "tests/web/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["server/web/**"],
    rules: {
      "max-lines-per-function": ["error", 60],
      "no-restricted-properties": [
        "error",
        ...[...SECURE_CONTEXT_ONLY, ...MARKUP].map((property) => ({ property })),
      ],
    },
  },
];
