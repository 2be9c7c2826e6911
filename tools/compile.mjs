// Compiles the page and its two workers to WebAssembly, each with the JavaScript that binds it to the browser.
import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const ROOT = path.join(import.meta.dirname, "..");
const TARGET = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
const WASM = "wasm32-unknown-unknown";

/** Workers are classic scripts, and the page is a module. The largest program comes first, as it takes longest. */
const PROGRAMS = [
  { name: "analysis", bindings: "no-modules", optimisation: ["-O2"] },
  // Functions that are not inlined, and stand beside similar ones, gzip 6% smaller.
  { name: "partwise", bindings: "web", optimisation: ["-Oz", "--one-caller-inline-max-function-size=0", "--reorder-functions-by-name"] },
  { name: "tables", bindings: "no-modules", optimisation: ["-O2"] },
];

/** @typedef {{js: string, wasm: Buffer}} Program */

/**
 * @param {string} command
 * @param {string[]} args
 * @returns {Promise<void>}
 */
function run(command, ...args) {
  return new Promise((succeed, fail) => {
    const child = spawn(command, args, { cwd: ROOT, stdio: "inherit" }).on("error", fail);
    child.on("exit", (status) => (status === 0 ? succeed() : fail(new Error(`${command} failed`))));
  });
}

/** @param {string} file */
const changed = (file) => fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/**
 * One call of Cargo builds all three, so that they share what they have in common.
 * @param {boolean} isRelease
 * @returns {Promise<Record<string, Program>>} by the name of the binary
 */
export async function compile(isRelease) {
  const options = [`--target=${WASM}`, `--profile=${isRelease ? "web" : "dev"}`];
  await Promise.all([
    run("cargo", "build", "--locked", ...options, "--package=partwise", "--package=partwise-workers", "--bins"),
    run("cargo", "build", "--locked", "--quiet", "--profile=tool", "--package=partwise-bindgen"),
  ]);
  const folder = path.join(TARGET, WASM, isRelease ? "web" : "debug");
  const programs = PROGRAMS.map(async ({ name, bindings, optimisation }) => {
    const [compiled, bound] = [path.join(folder, `${name}.wasm`), path.join(folder, "bound", name)];
    if (changed(`${bound}.wasm`) < changed(compiled)) {
      await run(path.join(TARGET, "tool/partwise-bindgen"), compiled, path.dirname(bound), bindings);
      if (isRelease) await run("wasm-opt", ...optimisation, `${bound}_bg.wasm`, `--output=${bound}_bg.wasm`);
      fs.renameSync(`${bound}_bg.wasm`, `${bound}.wasm`);
    }
    return [name, { js: fs.readFileSync(`${bound}.js`, "utf8"), wasm: fs.readFileSync(`${bound}.wasm`) }];
  });
  return Object.fromEntries(await Promise.all(programs));
}
