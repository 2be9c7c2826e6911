// Times compiling, verdicts, inference and the values of the pairwise tests for every model of every example, in the
// page's WebAssembly, from the document's text, with nothing kept between runs.
import fs from "node:fs";
import path from "node:path";
import { loadProgram } from "../tools/programs.mjs";

const EXAMPLES = path.join(import.meta.dirname, "../examples");
const RUNS = 7;

const { exported } = loadProgram("analysis");

/**
 * The median processor time of a few runs, in milliseconds.
 * @param {() => void} work
 */
function measure(work) {
  const times = Array.from({ length: RUNS }, () => {
    const start = process.threadCpuUsage();
    work();
    const { user, system } = process.threadCpuUsage(start);
    return (user + system) / 1000;
  });
  return times.sort((a, b) => a - b)[RUNS >> 1];
}

const results = [];
for (const file of fs.readdirSync(EXAMPLES).filter((file) => file.endsWith(".toml"))) {
  const text = fs.readFileSync(path.join(EXAMPLES, file), "utf8");
  for (let model = 0, rows; (rows = exported.examine(text, model)) !== undefined; model++) {
    const ms = measure(() => exported.examine(text, model));
    if (rows > 0) results.push({ example: path.parse(file).name, model: model + 1, rows, ms: Number(ms.toFixed(1)) });
  }
}
console.table(results);
