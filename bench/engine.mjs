// Times the WebAssembly engine that the page ships: model text in, all rows out.
//   node bench/engine.mjs MODEL STRENGTH EFFORT    prints {"rows": n, "ms": t}, the median of five warm runs
import fs from "node:fs";
import { loadProgram } from "../tools/programs.mjs";

/** A program is warm once it has run this long, as V8 optimises it in the background. */
const WARM_UP_MS = 200;
const MAX_WARM_UP_CALLS = 200;
const RUNS = 5;

/**
 * The median time of five calls after a warm-up, and what the last call gave.
 * A first call that takes longer than `slowMs` is the only one.
 * @template T
 * @param {() => T} call
 * @param {{slowMs?: number, cpu?: boolean}} [settings] `cpu` counts processor time, for a busy machine
 * @returns {{result: T, ms: number}}
 */
export function measure(call, { slowMs = Infinity, cpu = false } = {}) {
  const cpuMs = () => Object.values(process.cpuUsage()).reduce((user, system) => user + system) / 1000;
  const now = cpu ? cpuMs : () => performance.now();
  const timed = () => {
    const start = now();
    const result = call();
    return { result, ms: now() - start };
  };
  const start = performance.now();
  const first = timed();
  if (first.ms > slowMs) return first;
  for (let calls = 0; calls < MAX_WARM_UP_CALLS && performance.now() - start < WARM_UP_MS; calls++) call();
  return Array.from({ length: RUNS }, timed).sort((a, b) => a.ms - b.ms)[RUNS >> 1];
}

/**
 * A fresh instance of the engine. `generate` keeps nothing from one call to the next, and gives the number of columns
 * followed by the block numbers of every row.
 * @returns {{generate: (model: string, strength: number, effort: string) => Uint16Array, megabytes: () => number}}
 */
export function loadEngine() {
  const { exported, memory } = loadProgram("tables");
  return { generate: exported.generate, megabytes: () => memory.buffer.byteLength / 2 ** 20 };
}

/** @param {Uint16Array} suite as `generate` gives it */
export const rowCount = (suite) => (suite.length - 1) / suite[0];

if (import.meta.filename === fs.realpathSync(process.argv[1])) {
  const [file, strength, effort, ...rest] = process.argv.slice(2);
  try {
    if (!effort || rest.length > 0 || !/^[1-9]\d*$/.test(strength)) {
      throw new Error("usage: node bench/engine.mjs MODEL STRENGTH quick|normal|best");
    }
    const model = fs.readFileSync(file, "utf8");
    const { generate } = loadEngine();
    const { result, ms } = measure(() => generate(model, Number(strength), effort));
    console.log(JSON.stringify({ rows: rowCount(result), ms: Number(ms.toFixed(4)) }));
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 2;
  }
}
