import js from "@eslint/js";
import globals from "globals";

const TEXT_STAYS_TEXT = "Text stays text.";
const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];
const SYNTAX = {
  "Property[key.name='dangerouslySetInnerHTML']": TEXT_STAYS_TEXT,
  // The rest of ES2022's syntax is in the oldest browsers.
  StaticBlock: "Safari 15 lacks it.",
  "BinaryExpression > PrivateIdentifier": "Chrome 90 lacks it.",
  "AwaitExpression:not(:function AwaitExpression)": "Safari 15 cannot await at the top of a module.",
  "Literal[regex.pattern=/\\(\\?<[=!]/]": "Safari 15 cannot look behind.",
};

export default [
  { ignores: ["**/vendor/"] },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...MARKUP.map((property) => ({ property, message: TEXT_STAYS_TEXT }))],
      "no-restricted-syntax": [
        "error",
        ...Object.entries(SYNTAX).map(([selector, message]) => ({ selector, message })),
      ],
      "no-restricted-globals": ["error", { name: "fetch", message: "Every request goes through `call`." }],
    },
  },
  { files: ["**/core/host.js", "site/**"], rules: { "no-restricted-globals": "off" } },
  {
    files: ["site/pack.mjs"],
    languageOptions: { globals: globals.node },
    rules: { "no-restricted-syntax": "off" },
  },
];
