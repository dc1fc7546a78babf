import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    // `cargo xtask assemble` joins these into classic scripts, after the names below.
    files: ["loader/*.js"],
    languageOptions: {
      sourceType: "script",
      globals: { ...globals.browser, uiGlue: "readonly", engineGlue: "readonly", ENGINE_PARTS: "readonly", STYLES: "readonly" },
    },
  },
  {
    files: ["package/api.js"],
    languageOptions: { globals: { engineGlue: "readonly", ENGINE_PARTS: "readonly" } },
  },
  {
    ignores: ["loader/*.js"],
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
  },
];
