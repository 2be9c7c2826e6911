// Finds the browser for tests and benchmarks. Run as a script, it fails when there is none.
import fs from "node:fs";
import path from "node:path";
import { chromium } from "@playwright/test";

/**
 * The program of this name in the first folder that has one.
 * @param {string} name
 */
export function findProgram(name, folders = (process.env.PATH ?? "").split(path.delimiter)) {
  return folders.map((folder) => path.join(folder, name)).find((file) => fs.existsSync(file));
}

const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) => findProgram(name) ?? []);

/** @type {import("@playwright/test").LaunchOptions} */
export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? [...onPath, chromium.executablePath()].find((file) => fs.existsSync(file)),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
};

if (import.meta.main && !launchOptions.executablePath) process.exit(1);
