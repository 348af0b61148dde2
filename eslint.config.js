import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "src/preview/page/lib/"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, interact: "readonly" } } },
  { files: ["bench/**", "docs/**", "tests/**"], languageOptions: { globals: globals.node } },
];
