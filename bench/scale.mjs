// The command line on models at the stated limits, with a stack of 1 MB and a cap on memory.
//   node bench/scale.mjs [PATTERN]    PATTERN is a regular expression for "model:job"
// Each cell has the processor time in seconds, then the rows printed, or "refused" for an exit status of 2.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { NAMES, largeModel } from "./scale-models.mjs";

const PARTWISE = path.join(import.meta.dirname, "../target/release/partwise");
const MEGABYTES = 256;
/** Reading a suite of the most cells takes more. */
const GRADING_MEGABYTES = 768;

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "partwise-bench-"));
const [model, suite, output] = ["model.pict", "suite.tsv", "output"].map((name) => path.join(folder, name));

/** @type {Record<string, string[]>} */
const JOBS = {
  count: ["count", model],
  ...Object.fromEntries(["ecc", "bcc", "oa", "pwc"].map((name) => [name, ["generate", model, "--criterion", name]])),
  grade: ["grade", model, suite, "--format", "json"],
};

/** @param {string} job */
function run(job) {
  const kilobytes = 1024 * (job === "grade" ? GRADING_MEGABYTES : MEGABYTES);
  const script = `ulimit -s 1024 -d ${kilobytes} -t 60; TIMEFORMAT="%U %S"; time "$@" > "$0" 2> /dev/null`;
  const printed = job === "pwc" ? suite : output;
  const { status, stderr } = spawnSync("bash", ["-c", script, printed, PARTWISE, ...JOBS[job]], { encoding: "utf8" });
  const seconds = stderr.trim().split(/\s/).slice(-2).reduce((sum, part) => sum + Number(part), 0);
  const rows = fs.readFileSync(printed, "utf8").split("\n").length - 2;
  if (status !== 0 && status !== 2) process.exitCode = 1;
  const outcome = status === 2 ? "refused" : status !== 0 ? `FAILED ${status}` : JOBS[job][0] === "generate" ? rows : "done";
  return `${seconds.toFixed(2)} ${outcome}`;
}

/** @param {string[]} cells */
const print = (cells) => console.log(cells.map((cell) => cell.padEnd(14)).join("").trimEnd());

const pattern = new RegExp(process.argv[2] ?? "");
print(["model", ...Object.keys(JOBS)]);
for (const name of NAMES) {
  const chosen = Object.keys(JOBS).filter((job) => pattern.test(`${name}:${job}`));
  if (chosen.length === 0) continue;
  fs.writeFileSync(model, largeModel(name));
  print([name, ...Object.keys(JOBS).map((job) => (chosen.includes(job) ? run(job) : "-"))]);
}
fs.rmSync(folder, { recursive: true });
