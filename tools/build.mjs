// Builds dist/. With --dev it is built quickly and runs slowly; --policy adds the release's policy and service worker.
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { compile } from "./compile.mjs";
import { site } from "./site.mjs";

export const DIST = path.join(import.meta.dirname, "../dist");

/** @param {{dev?: boolean, policy?: boolean}} options */
export async function build({ dev = false, policy = !dev }) {
  const files = site(await compile(!dev), policy);
  fs.mkdirSync(DIST, { recursive: true });
  for (const [name, content] of files) fs.writeFileSync(path.join(DIST, name), content);
  for (const name of fs.readdirSync(DIST)) if (!files.has(name)) fs.rmSync(path.join(DIST, name), { recursive: true });
}

if (import.meta.main) await build(parseArgs({ options: { dev: { type: "boolean" }, policy: { type: "boolean" } } }).values);
