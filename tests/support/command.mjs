// The command line, which `./x test` builds before it runs these tests.
import { spawnSync } from "node:child_process";
import path from "node:path";

export const PROGRAM = path.join(import.meta.dirname, "../../target/debug/partwise");

/** What `partwise` prints; null if it fails. */
export function printed(...words) {
  const { error, status, stdout } = spawnSync(PROGRAM, words, { encoding: "utf8" });
  if (error) throw error;
  return status === 0 ? stdout : null;
}

/** The rows that `partwise generate` prints, as `rows` gives those of the page; null if it refuses the document. */
export function generate(file, criterion) {
  const lines = printed("generate", file, "--criterion", criterion)?.trimEnd().split("\n");
  return lines?.slice(1).map((line) => line.replaceAll("\t", "|")) ?? null;
}
