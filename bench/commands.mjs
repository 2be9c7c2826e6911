// Times each command on an input of the usual size and on one ten times as large.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { codeDocument, pictModel } from "./subjects.mjs";

const PARTWISE = path.join(import.meta.dirname, "../target/release/partwise");
const RUNS = 3;
const COMMANDS = [
  "generate model.txt --effort quick",
  "generate model.txt",
  "generate model.txt --criterion bcc",
  "generate model.txt --criterion oa",
  "count model.txt",
  "grade model.txt suite.tsv",
  "report model.txt --format xlsx",
  "link model.txt",
  "check code.toml",
  "generate code.toml --values",
  "run code.toml",
  "random Tariff.java --strategy typed",
  "compare code.toml",
];

const cwd = fs.mkdtempSync(path.join(os.tmpdir(), "partwise-"));

/** @param {string} command */
function run(command) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(PARTWISE, command.split(" "), { cwd, maxBuffer: Infinity });
  if (status !== 0) throw new Error(`${command} ended with status ${status}: ${stderr}`);
  return { stdout, ms: performance.now() - start };
}

/** @type {Record<string, Record<string, number>>} */
const times = Object.fromEntries(COMMANDS.map((command) => [command, {}]));
for (const scale of [1, 10]) {
  const document = codeDocument(3 * scale);
  fs.writeFileSync(path.join(cwd, "model.txt"), pictModel({ count: 20 * scale, rules: 10 * scale }));
  fs.writeFileSync(path.join(cwd, "suite.tsv"), run("generate model.txt").stdout);
  fs.writeFileSync(path.join(cwd, "code.toml"), document);
  fs.writeFileSync(path.join(cwd, "Tariff.java"), document.split("'''")[1]);
  for (const command of COMMANDS) {
    times[command][`${scale}x`] = Math.round(Math.min(...Array.from({ length: RUNS }, () => run(command).ms)));
  }
}
console.log(`The best of ${RUNS} runs, in ms`);
console.table(times);
fs.rmSync(cwd, { recursive: true });
