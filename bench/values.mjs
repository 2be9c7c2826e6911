// Looks for an input for conditions that can all be true, in the page's WebAssembly, each once and from its text.
//   node bench/values.mjs [FILE…]    each line of a file is {"inputs": …, "source": …, "when": …}
import fs from "node:fs";
import path from "node:path";
import { loadProgram } from "../tools/programs.mjs";

const FOLDER = path.join(import.meta.dirname, "conditions");
/** What nobody would write in a hand-in, unless the condition names it: escapes, extremes, long numbers, failed calls. */
const ODD = /\\u|_VALUE|INFINITY|NaN|\dE-?\d|(?<![\d"])\d{8}|\.\d{5}|catch/;

const { exported } = loadProgram("analysis");
const named = process.argv.slice(2);
const files = named.length > 0 ? named : fs.readdirSync(FOLDER).map((file) => path.join(FOLDER, file));

/** @param {{inputs: string, source?: string, when: string}} condition */
function look({ inputs, source = "", when }) {
  const [a, b, c] = [inputs, source, when].map((text) => JSON.stringify(text));
  const start = performance.now();
  try {
    const values = exported.first_values(`inputs = ${a}\nsource = ${b}\nmodels = [{ characteristics = [{ name = "Q", when = ${c} }] }]`);
    const outcome = values === undefined ? "undecided" : ODD.test(values) ? "odd" : "plain";
    return { when, values, outcome, ms: performance.now() - start };
  } catch (error) {
    return { when, values: String(error), outcome: "dropped", ms: performance.now() - start };
  }
}

// The first source also compiles the library.
look({ inputs: "int n", when: "n > 0" });
for (const file of files) {
  const lines = fs.readFileSync(file, "utf8").trim().split("\n");
  const results = lines.map((line) => look(JSON.parse(line))).sort((a, b) => a.ms - b.ms);
  const counts = ["plain", "odd", "undecided", "dropped"].map((kind) => `${results.filter(({ outcome }) => outcome === kind).length} ${kind}`);
  const [median, slowest] = [results[results.length >> 1], results[results.length - 1]].map(({ ms }) => ms.toFixed(0));
  console.log(`${path.basename(file)}: ${counts.join(", ")}; median ${median} ms, slowest ${slowest} ms`);
  for (const { when, values, outcome, ms } of results.filter(({ outcome, ms }) => outcome !== "plain" || ms > 2000)) {
    console.log(`  ${outcome} after ${ms.toFixed(0)} ms: ${when} → ${values?.slice(0, 100) ?? ""}`);
  }
}
