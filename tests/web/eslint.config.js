// Lint rules for all the JavaScript in the tree. Paths are from the root, where .ci/lint runs.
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

const TOO_NEW = [
  "AwaitExpression:not(:function AwaitExpression)",
  "StaticBlock",
  "BinaryExpression > PrivateIdentifier",
  "Literal[regex.pattern=/\\(\\?<[=!]/]",
  "Literal[regex.flags=/[dv]/]",
].map((selector) => ({
  selector,
  message: "The oldest browsers that docs/web.md names cannot parse this.",
}));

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
  { ignores: ["server/web/**", "protocol/js/**"], languageOptions: { globals: globals.node } },
  { files: ["protocol/js/**"], languageOptions: { globals: globals["shared-node-browser"] } },
  { files: ["server/web/**", "tests/web/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["server/web/**", "protocol/js/**"],
    languageOptions: { ecmaVersion: 2022 },
    rules: {
      "no-restricted-syntax": ["error", ...TOO_NEW],
      "max-lines-per-function": ["error", 60],
      "no-restricted-properties": [
        "error",
        ...[...SECURE_CONTEXT_ONLY, ...MARKUP].map((property) => ({ property })),
      ],
    },
  },
  {
    files: ["server/web/boot.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
    rules: { "no-var": "off", "no-unused-vars": ["error", { caughtErrors: "none" }] },
  },
];
