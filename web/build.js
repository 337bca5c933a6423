// Packs wasm-bindgen's output into a static site, and into one file that holds it all.
//
//     node web/build.js BINDINGS_FOLDER OUTPUT_FOLDER

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const [bindings, output] = process.argv.slice(2).map((path) => resolve(path));
const source = (path) => fileURLToPath(new URL(path, import.meta.url));
const sha256 = (contents, encoding) => createHash("sha256").update(contents).digest(encoding);

function bundle(entry, define = {}) {
  const { outputFiles } = buildSync({
    entryPoints: [source(entry)],
    alias: { bindings: join(bindings, "recoil-range.js"), platform: source("../src/platform/web") },
    // The bindings use this only to find the module, and the loader hands it to them.
    define: { "import.meta.url": "undefined", ...define },
    // Old enough that a browser which cannot run the range can still say so.
    target: "es2018",
    supported: { bigint: true },
    bundle: true,
    minify: true,
    write: false,
    // wasm-bindgen names a module once for each import from it.
    logOverride: { "duplicate-object-key": "silent" },
  });
  return outputFiles[0].text.trim();
}

// libdeflate packs 5 % tighter than zlib.
function gzip(input) {
  const { status, stdout } = spawnSync("libdeflate-gzip", ["-12"], { input, maxBuffer: Infinity });
  if (status === 0) return stdout;
  console.error("libdeflate-gzip was not found, so the page will be a little larger.");
  return gzipSync(input, { level: 9 });
}

const script = bundle("loader.js", { WORKER_SCRIPT: JSON.stringify(bundle("worker.js")) });
const style = bundle("page.css");
const icon = `data:image/svg+xml;base64,${readFileSync(source("icon.svg"), "base64")}`;

// `connections` is where the page may fetch from.
function page(module, connections) {
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${sha256(script, "base64")}' 'wasm-unsafe-eval'`,
    `style-src 'sha256-${sha256(style, "base64")}'`,
    "worker-src blob:",
    "img-src data: blob:",
    `connect-src ${connections}`,
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  const parts = { policy, icon, style, script, module };
  return readFileSync(source("index.html"), "utf8").replace(/{{(\w+)}}/g, (_, name) => parts[name]);
}

const wasm = readFileSync(join(bindings, "recoil-range_bg.wasm"));
const packed = gzip(wasm);
// With its hash in its name, a module in a cache is never paired with the script of another build.
const moduleName = `recoil-range-${sha256(wasm, "hex").slice(0, 12)}.wasm.gz`;
const moduleTag = `<script id="module" type="application/gzip" data-bytes="${wasm.length}"`;

mkdirSync(output, { recursive: true });
for (const old of readdirSync(output).filter((name) => name.endsWith(".wasm.gz"))) rmSync(join(output, old));

const files = {
  "index.html": page(`${moduleTag} data-address="${moduleName}"></script>`, "'self'"),
  [moduleName]: packed,
  "LICENSE-FONT.txt": readFileSync(source("../fonts/OFL.txt")),
  "LICENSE-MEDIABUNNY.txt": readFileSync(source("../node_modules/mediabunny/LICENSE")),
  "recoil-range.html": page(`${moduleTag}>${packed.toString("base64")}</script>`, "'none'"),
};
for (const [name, contents] of Object.entries(files)) {
  writeFileSync(join(output, name), contents);
  console.error(`${(Buffer.byteLength(contents) / 1e6).toFixed(2).padStart(6)} MB  ${join(output, name)}`);
}
