import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tools/browser.mjs";

export default defineConfig({
  testDir: "tests",
  globalSetup: "./tests/support/host.mjs",
  forbidOnly: true,
  workers: 1,
  retries: process.env.CI ? 1 : 0,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: { launchOptions, serviceWorkers: "block", viewport: { width: 1440, height: 950 } },
});
