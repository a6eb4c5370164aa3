import js from "@eslint/js";
import globals from "globals";

const textStaysText = "Build elements and set textContent, so that text from a URL or the chain stays text.";

export default [
  { ignores: ["**/target/", "web/assets/wasm/"] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" } },
  {
    files: ["web/assets/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: textStaysText,
        })),
      ],
    },
  },
  { ignores: ["web/assets/**"], languageOptions: { globals: globals.node } },
  // These tests also hand functions to the page.
  { files: ["tests/browser/**"], languageOptions: { globals: globals.browser } },
];
