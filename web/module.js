// Has `worker.js` compile the module, which lies beside the page or within it.

/* global WORKER_SCRIPT -- filled in by build.js */

// `element` has the module's unpacked size, and either its address or the module itself in base64.
export function compileModule(element, { onStart, onProgress }) {
  const { address, bytes } = element.dataset;
  const worker = new Worker(URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" })));
  worker.postMessage({
    bytes: Number(bytes),
    address: address && new URL(address, location.href).href,
    base64: element.textContent,
  });
  element.remove();
  const compiled = new Promise((resolve, reject) => {
    worker.onerror = reject;
    worker.onmessage = ({ data: { hasStarted, share, module, failure } }) => {
      if (hasStarted) onStart();
      else if (module) resolve(module);
      else if (failure) reject(new Error(failure));
      else onProgress(share);
    };
  });
  return compiled.finally(() => worker.terminate());
}
