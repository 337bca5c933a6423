// The page's script: checks the browser, loads the range and starts it.

import startRange from "bindings";
import { framesHaveStopped } from "platform/frames.js";
import { joinOtherTabs } from "platform/presence.js";
import { followClassLinks } from "./class.js";
import { hasFailed, lift, showFailure, showProgress } from "./curtain.js";
import { compileModule } from "./module.js";

const canvas = document.querySelector("canvas");

const NO_WEBGL = "The range needs WebGL 2, which this browser lacks or has switched off.";

let hasStarted = false;

function whatIsMissing() {
  if (!window.WebAssembly) return "The range needs WebAssembly, which this browser lacks or has switched off.";
  if (!window.DecompressionStream) return "The range needs a browser from 2023 or later.";
}

// This can hold up the page for half a second, so it is done while the worker is busy. The engine asks the canvas for
// its context again and gets this one, so these are the options that it would give.
function startWebGl() {
  if (!canvas.getContext("webgl2", { antialias: false })) showFailure(NO_WEBGL, { offerReload: false });
}

function showStop() {
  showFailure("The range has stopped because of an error.", { offerReload: true });
}

function watchRange() {
  addEventListener("recoil-range-ready", () => {
    lift();
    canvas.focus();
  });
  addEventListener("recoil-range-stop", showStop);
  // Running out of memory is a trap, with no panic before it. Any other error may be an extension's, and harmless.
  addEventListener("error", async ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError || (hasStarted && (await framesHaveStopped()))) showStop();
  });
  canvas.addEventListener("webglcontextlost", () => {
    showFailure("The range has stopped because the browser took its graphics away.", { offerReload: true });
  });
}

async function load() {
  const missing = whatIsMissing();
  if (missing) return showFailure(missing, { offerReload: false });
  watchRange();
  showProgress(0);
  // In the single file, the module comes after this script.
  await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  let module;
  try {
    module = await compileModule(document.querySelector("#module"), { onStart: startWebGl, onProgress: showProgress });
  } catch (error) {
    console.error(error);
    return showFailure("The range could not be loaded.", { offerReload: true });
  }
  await joinOtherTabs();
  if (hasFailed()) return;
  await startRange({ module_or_path: module });
  hasStarted = true;
}

followClassLinks();

const turnHint = document.querySelector("#turn");
turnHint.addEventListener("click", () => turnHint.remove());

load().catch((error) => {
  console.error(error);
  showStop();
});
