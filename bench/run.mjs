// Runs every benchmark, or the one named first with the arguments that follow.
import { execFileSync } from "node:child_process";
import path from "node:path";

const ALL = ["page", "views", "large", "commands", "conditions", "values", "running", "junit", "marking", "advice", "random", "arrays", "scale"];
const [chosen, ...options] = process.argv.slice(2);

for (const name of chosen ? [chosen] : ALL) {
  console.log(`\n# ${name}\n`);
  execFileSync(process.execPath, [path.join(import.meta.dirname, `${name}.mjs`), ...options], { stdio: "inherit" });
}
