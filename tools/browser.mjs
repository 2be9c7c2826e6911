// Finds the browser for tests and benchmarks. Run as a script, it fails when there is none.
import fs from "node:fs";
import path from "node:path";
import { chromium } from "@playwright/test";

const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
  (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, name)),
);

/** @type {import("@playwright/test").LaunchOptions} */
export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? [...onPath, chromium.executablePath()].find((file) => fs.existsSync(file)),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
};

if (import.meta.main && !launchOptions.executablePath) process.exit(1);
