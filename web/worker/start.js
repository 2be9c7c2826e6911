// Appended to each worker's generated bindings. The first message is the compiled program; each later one is a request.

/** @param {MessageEvent<WebAssembly.Module>} first */
self.onmessage = async (first) => {
  // The lock is held for life, so the page learns of this worker's death by obtaining it. Plain http has no locks, and
  // a browser that blocks site data refuses them; the worker then runs without one.
  await new Promise((goOn) => {
    if (!navigator.locks) goOn(undefined);
    else navigator.locks.request(self.name, () => new Promise(() => goOn(undefined))).catch(goOn);
  });
  await wasm_bindgen({ module_or_path: first.data }).catch(reportError);
  /** @param {MessageEvent<Uint8Array>} request */
  self.onmessage = (request) => {
    wasm_bindgen.serve(request.data);
    postMessage(null);
  };
  postMessage(null);
};
