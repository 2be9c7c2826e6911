// Builds the page and serves it on this computer. With --dev, each saved change is built and shown by itself.
import fs from "node:fs";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { parseArgs } from "node:util";
import * as esbuild from "esbuild";
import { DIST, build } from "./build.mjs";

const SOURCES = ["Cargo.toml", "README.md", "crates", "docs", "examples", "index.html", "public", "src", "style", "web"];
/** Editors save a file in several steps. */
const SETTLE_MS = 100;
/** esbuild's server sends this event when a rebuild has given another index.html. */
const RELOAD = `<script>new EventSource("/esbuild").addEventListener("change", () => location.reload())</script>`;
const PAGE = path.join(DIST, "index.html");

// The ports differ because the release's service worker would answer for the development page.
const { dev = false, port = dev ? "8081" : "8080" } = parseArgs({ options: { dev: { type: "boolean" }, port: { type: "string" } } }).values;
const server = await esbuild.context({ entryPoints: dev ? [PAGE] : [], loader: { ".html": "copy" }, outdir: DIST, write: false, allowOverwrite: true });

async function update() {
  await build({ dev });
  if (dev) fs.appendFileSync(PAGE, RELOAD);
  await server.rebuild();
}

let isStale = false;
for (const source of dev ? SOURCES : []) fs.watch(path.join(DIST, "..", source), { recursive: true }, () => (isStale = true));

await update();
await server.serve({ servedir: DIST, host: "127.0.0.1", port: Number(port) });
console.log(`Partwise is at http://127.0.0.1:${port}`);

while (dev) {
  await pause(SETTLE_MS);
  if (!isStale) continue;
  isStale = false;
  await update().then(() => console.log("Updated."), (error) => console.error(error.message));
}
