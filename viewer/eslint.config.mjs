// What eslint checks. Types are left to tsc.

import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  ...typescript.configs.strict,
  { files: ["*.mjs"], languageOptions: { globals: { Buffer: "readonly" } } },
  { rules: { eqeqeq: "error", curly: "error", "prefer-const": "error" } },
];
