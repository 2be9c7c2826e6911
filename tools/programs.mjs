// Loads a worker program from dist/ into Node, so that benchmarks time exactly what the page ships.
import fs from "node:fs";
import path from "node:path";

const DIST = path.join(import.meta.dirname, "../dist");

/**
 * @param {string} name a binary of crates/workers
 * @returns {{exported: Record<string, (...args: any[]) => any>, memory: WebAssembly.Memory}}
 */
export function loadProgram(name) {
  const script = fs.existsSync(DIST) && fs.readdirSync(DIST).find((file) => file.startsWith(`${name}-`) && file.endsWith(".js"));
  if (!script) throw new Error("dist/ is missing: run ./x build first");
  const exported = new Function("self", `${fs.readFileSync(path.join(DIST, script), "utf8")}; return wasm_bindgen;`)({});
  const { memory } = exported.initSync({ module: fs.readFileSync(path.join(DIST, script.replace(/js$/, "wasm"))) });
  return { exported, memory };
}
