/** What wasm-bindgen's output defines before start.js runs. */
declare const wasm_bindgen: {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  serve(request: Uint8Array): void;
};
