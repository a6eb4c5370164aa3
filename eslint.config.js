import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import globals from "globals";
import typescript from "typescript-eslint";

const message = "Render text through JSX, so that text from a URL or the chain stays text.";

export default typescript.config(
  { ignores: ["**/target/", "site/dist/", "site/generated/"] },
  js.configs.recommended,
  {
    files: ["site/src/**/*.{ts,tsx}"],
    extends: [typescript.configs.recommended],
    plugins: { "react-hooks": hooks },
    languageOptions: { globals: globals.browser },
    rules: {
      "react-hooks/rules-of-hooks": "error",
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "no-restricted-syntax": ["error", { selector: "[name='dangerouslySetInnerHTML']", message }],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message })),
      ],
    },
  },
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" } },
  { ignores: ["site/src/**"], languageOptions: { globals: globals.node } },
  // These tests also hand functions to the page.
  { files: ["tests/browser/**"], languageOptions: { globals: globals.browser } },
);
