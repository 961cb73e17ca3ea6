// Run from the project's root, so that the stand-in hosts under tests/ are covered too.
import js from "@eslint/js";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  { ignores: ["**/node_modules/", ".venv/", "build/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  { files: ["js-shim/roll20/**", "tests/shim/roll20/**"], languageOptions: { globals: globals.webextensions } },
  {
    files: ["js-shim/foundry/**"],
    languageOptions: {
      globals: Object.fromEntries(
        ["Actor", "CONFIG", "ChatMessage", "fromUuidSync", "Hooks", "Roll", "game", "ui"].map((name) => [name, "readonly"]),
      ),
    },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
  {
    files: ["js-shim/{link,widgets,foundry,dashboard}/**"],
    rules: {
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: "Users' text stays text: build elements instead." })),
      ],
    },
  },
];
