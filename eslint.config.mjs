import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".pixi", "dist", "target"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["web/worker/*.js"], languageOptions: { sourceType: "script", globals: { wasm_bindgen: "readonly" } } },
  { files: ["web/offline/*.js"], languageOptions: { globals: { VERSION: "readonly", FILES: "readonly" } } },
];
