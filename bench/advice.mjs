// Runs documents to the end of their advice, in the page's WebAssembly, each once and from its text.
//   node bench/advice.mjs [FOLDER]    the .toml files of a folder; by default the examples
import fs from "node:fs";
import path from "node:path";
import { loadProgram } from "../tools/programs.mjs";

const folder = process.argv[2] ?? path.join(import.meta.dirname, "../examples");
const { exported } = loadProgram("analysis");

/**
 * @template T
 * @param {() => T} work
 */
function timed(work) {
  const start = performance.now();
  return { result: work(), ms: Math.round(performance.now() - start) };
}

const totals = Array.from({ length: 9 }, () => 0);
const rows = [];
for (const file of fs.readdirSync(folder).filter((file) => file.endsWith(".toml"))) {
  const text = fs.readFileSync(path.join(folder, file), "utf8");
  try {
    const [results, advice] = [timed(() => exported.run_tests(text, false)), timed(() => [...exported.advise(text)])];
    advice.result.forEach((count, at) => (totals[at] += count));
    const [requirements, mutants] = [0, 4].map((first) => advice.result.slice(first, first + 4).join(" "));
    rows.push({ file, "results, ms": results.ms, "advice, ms": advice.ms, requirements, mutants, exposed: advice.result[8] });
  } catch (error) {
    console.log(`${file} does not run: ${error}`);
  }
}
console.log("Findings are counted as: unknown, bounded, proved, calls.");
console.table(rows);
for (const [name, counts] of Object.entries({ Requirements: totals.slice(0, 4), Mutants: totals.slice(4, 8) })) {
  const all = counts.reduce((sum, count) => sum + count);
  const [unknown, bounded] = counts.map((count) => ((100 * count) / all).toFixed(1));
  console.log(`${name}: ${all}, of which ${unknown}% unknown and ${bounded}% bounded`);
}
console.log(`Faulty versions that got a call: ${totals[8]}`);
