// What the browser tests share. Every test fails on a console error or a request to another origin.
import fs from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";

export { expect };

/** Adds to `complaints` each error in `context`, and each request to an origin other than that of `baseURL`. */
export function watch(context, baseURL, complaints) {
  const origin = new URL(baseURL).origin;
  context.on("weberror", (error) => complaints.push(String(error.error().stack)));
  context.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  context.on("request", (request) => new URL(request.url()).origin !== origin && complaints.push(request.url()));
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern
  baseURL: ({}, use) => use(process.env.PARTWISE_URL),
  permissions: ["clipboard-read", "clipboard-write"],
  complaints: [
    async ({ context, baseURL }, use) => {
      const complaints = [];
      watch(context, baseURL, complaints);
      await use(complaints);
      expect(complaints).toEqual([]);
    },
    { auto: true },
  ],
  /** A page in a fresh browser profile. */
  stranger: async ({ browser, baseURL, complaints }, use) => {
    const context = await browser.newContext();
    watch(context, baseURL, complaints);
    await use(await context.newPage());
    await context.close();
  },
});

export const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
export const criterion = (page, name) => page.getByRole("tab", { name: new RegExp(`^${name} `) });
export const workspace = (page, name) => page.getByRole("tablist", { name: "Workspaces" }).getByRole("tab", { name, exact: true });
export const saved = (page) => page.locator(".saving").getByText("Saved", { exact: true });
export const table = (page) => page.getByRole("table", { name: "Tests", exact: true });

/** Waits for the counts, given as { PWC: 16 }. */
export async function expectCounts(page, counts) {
  for (const [name, count] of Object.entries(counts)) {
    await expect(criterion(page, name)).toHaveAccessibleName(new RegExp(`^${name} ${count} `));
  }
}

/** The rows on screen, each as its blocks' names joined by a bar. */
export function rows(page) {
  return table(page)
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.querySelectorAll(".chip")].map((chip) => chip.textContent).join("|")));
}

/** The open document as storage holds it. */
export const savedText = (page) =>
  page.evaluate(() => JSON.parse(localStorage.getItem(`partwise.1.${history.state.split(" ")[0]}`))?.text);

export async function savedTitles(page) {
  await button(page, "File").click();
  await expect(button(page, "Restore a backup…")).toBeVisible();
  const titles = await page.locator(".saved-document .item").evaluateAll((items) => items.map((item) => item.firstChild.data));
  await page.keyboard.press("Escape");
  return titles;
}

/** A narrow window has one menu in place of File and Help. */
export async function pick(page, menu, item) {
  await (["File", "Help"].includes(menu) ? button(page, menu).or(button(page, "Menu")) : button(page, menu)).click();
  await page.locator(".menu-panel").getByRole("button", { name: item }).click();
}

export async function openExample(page, title) {
  await button(page, "New").click();
  await page.locator(".examples").getByRole("button", { name: title }).click();
}

export async function newDocument(page) {
  await button(page, "New").click();
  await button(page, /^Describe the inputs/).click();
}

export async function pasteModel(page, text) {
  await pick(page, "File", "Paste a PICT model");
  await page.getByLabel("Pasted text").fill(text);
  await button(page.getByRole("dialog"), "Open").click();
}

/** Opens the page on a model in PICT's syntax. */
export async function openModel(page, text) {
  await page.goto("./");
  await pasteModel(page, text);
  await expect(page.getByText("The PICT model is now a document.")).toBeVisible();
}

/** Opens the page on a document in TOML. */
export async function openDocument(page, text) {
  await page.goto("./");
  await page.locator("input[type=file]").setInputFiles({ name: "a.toml", mimeType: "text/plain", buffer: Buffer.from(text) });
  await expect(saved(page)).toBeAttached();
}

/** A PICT model of `count` parameters with `size` values each. */
export function uniform(count, size) {
  const values = Array.from({ length: size }, (_, value) => `v${value}`).join(", ");
  return Array.from({ length: count }, (_, column) => `P${column}: ${values}\n`).join("");
}

/** A worker that is busy, or already gone, does not answer, so this does not wait for each. */
export async function killWorkers(page) {
  const closed = page.workers().map((worker) => worker.evaluate(() => self.close()).catch(() => {}));
  await Promise.race([Promise.all(closed), page.waitForTimeout(2000)]);
}

export async function downloaded(page, item, menu = "Export") {
  const download = page.waitForEvent("download");
  await pick(page, menu, item);
  return fs.readFileSync(await (await download).path(), "utf8");
}

export async function expectAccessible(page, part = "html") {
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
  const { violations } = await new AxeBuilder({ page }).include(part).withTags(tags).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
}

export async function expectNoSidewaysScroll(page) {
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}
