// Has `worker.js` compile the module, which lies beside the page or within it.

/* global WORKER_SCRIPT -- filled in by build.js */

import { keepPage } from "./kept.js";

// `element` has the module's unpacked size, and either its address or the module itself in base64.
export function compileModule(element, { onStart, onProgress }) {
  const address = element.dataset.address && new URL(element.dataset.address, location.href).href;
  const worker = new Worker(URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" })));
  worker.postMessage({
    bytes: Number(element.dataset.bytes),
    address,
    base64: element.textContent,
  });
  element.remove();
  return new Promise((resolve, reject) => {
    worker.onerror = reject;
    worker.onmessage = ({ data: { hasStarted, share, module, isKept, failure } }) => {
      if (hasStarted) onStart();
      else if (module) resolve(module);
      else if (failure) reject(new Error(failure));
      else if (!isKept) onProgress(share);
      if (failure || isKept) worker.terminate();
      if (isKept && address) keepPage(address).catch(() => {});
    };
  });
}
