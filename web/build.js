// Packs wasm-bindgen's output into a static site, and into one file that holds it all.
//
//     node web/build.js BINDINGS_FOLDER OUTPUT_FOLDER

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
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

const installed = (path) => readFileSync(source(`../node_modules/${path}`));
const decoder = gzipSync(installed("brotli-dec-wasm/pkg/brotli_dec_wasm_bg.wasm"), { level: 9 }).toString("base64");
const worker = bundle("worker.js", { GZIPPED_DECODER: JSON.stringify(decoder) });
const script = bundle("loader.js", { WORKER_SCRIPT: JSON.stringify(worker) });
const style = bundle("page.css");
const icon = `data:image/svg+xml;base64,${readFileSync(source("icon.svg"), "base64")}`;

// The single file has no host, and fetches nothing.
function page(module, { hasHost }) {
  const host = hasHost ? " 'self'" : "";
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${sha256(script, "base64")}' 'wasm-unsafe-eval'`,
    `style-src 'sha256-${sha256(style, "base64")}'`,
    `worker-src blob:${host}`,
    `img-src data: blob:${host}`,
    ...(hasHost ? ["connect-src 'self'", "manifest-src 'self'"] : []),
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  const manifest = hasHost ? `<link rel="manifest" href="manifest.json" />` : "";
  const parts = { policy, icon, manifest, style, script, module };
  return readFileSync(source("index.html"), "utf8").replace(/{{(\w+)}}/g, (_, name) => parts[name]);
}

const wasm = readFileSync(join(bindings, "recoil-range_bg.wasm"));
// With its hash in its name, a module in a cache is never paired with the script of another build. No host takes
// a `.bin` for something that it should label as packed.
const moduleName = `recoil-range-${sha256(wasm, "hex").slice(0, 12)}.bin`;
// Packing takes a minute, so a module that has not changed is not packed again.
const earlier = join(output, moduleName);
const widestWindow = { [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS };
const packed = existsSync(earlier) ? readFileSync(earlier) : brotliCompressSync(wasm, { params: widestWindow });
const moduleTag = `<script id="module" type="application/octet-stream" data-bytes="${wasm.length}"`;

mkdirSync(output, { recursive: true });
for (const old of readdirSync(output).filter((name) => name.startsWith("recoil-range-"))) rmSync(join(output, old));

const files = {
  "index.html": page(`${moduleTag} data-address="${moduleName}"></script>`, { hasHost: true }),
  [moduleName]: packed,
  "offline.js": bundle("offline.js"),
  "manifest.json": readFileSync(source("manifest.json")),
  "icon.svg": readFileSync(source("icon.svg")),
  "LICENSE-BROTLI.txt": installed("brotli-dec-wasm/LICENSE-MIT.txt"),
  "LICENSE-FONT.txt": readFileSync(source("../fonts/OFL.txt")),
  "LICENSE-MEDIABUNNY.txt": installed("mediabunny/LICENSE"),
  "recoil-range.html": page(`${moduleTag}>${packed.toString("base64")}</script>`, { hasHost: false }),
};
for (const [name, contents] of Object.entries(files)) {
  // A build that is broken off must not leave half a module for the next to take.
  writeFileSync(join(output, "unfinished"), contents);
  renameSync(join(output, "unfinished"), join(output, name));
  console.error(`${(Buffer.byteLength(contents) / 1e6).toFixed(2).padStart(6)} MB  ${join(output, name)}`);
}
