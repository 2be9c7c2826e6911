// Appended to each worker's generated bindings. The first message is the compiled program; each later one is a request.

/** @param {MessageEvent<WebAssembly.Module>} first */
self.onmessage = async (first) => {
  // The lock is held for life, so the page learns of this worker's death by obtaining it.
  await new Promise((held) => {
    if (!navigator.locks) held(undefined);
    else navigator.locks.request(self.name, () => new Promise(() => held(undefined)));
  });
  await wasm_bindgen({ module_or_path: first.data }).catch(reportError);
  /** @param {MessageEvent<Uint8Array>} request */
  self.onmessage = (request) => {
    wasm_bindgen.serve(request.data);
    postMessage(null);
  };
  postMessage(null);
};
