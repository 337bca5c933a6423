import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

// Every file is linted but these, which are older than the linter. The list never grows.
const UNLINTED = [
  "benches/page.js",
  "src/platform/web/{canvas,mouse,page,speaker,storage,transfer,window}.js",
  "tests/web/{browser,range,screen}.js",
  "tests/web/{files,firing,links,page,storage,touch}.test.js",
  "web/{build,curtain,loader,module,serve,server,worker}.js",
];

export default defineConfig([
  globalIgnores(["dist/", "target/", ...UNLINTED]),
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["src/**"], languageOptions: { globals: globals.browser } },
  // These run in Node, but they also hold the page's scripts or hand functions to a page.
  { ignores: ["src/**"], languageOptions: { globals: { ...globals.browser, ...globals.nodeBuiltin } } },
]);
