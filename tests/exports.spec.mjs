import fs from "node:fs";
import { unzipped } from "../tools/zip.mjs";
import { printed } from "./support/command.mjs";
import { button, criterion, downloaded, expect, expectAccessible, expectCounts, openDocument, openModel, pick, table, test, uniform } from "./support/page.mjs";
import { expectReadable } from "./support/readable.mjs";

/** The first sheet of the workbook that `ask` downloads. A cell is a string if it is stored as text, else a number. */
async function sheet(page, ask = () => pick(page, "Export", "Download as Excel")) {
  const [download] = await Promise.all([page.waitForEvent("download"), ask()]);
  expect(download.suggestedFilename()).toMatch(/\.xlsx$/);
  const files = unzipped(fs.readFileSync(await download.path()));
  return page.evaluate(
    (texts) => {
      const [strings, cells] = texts.map((text) => new DOMParser().parseFromString(text, "text/xml"));
      const shared = [...strings.querySelectorAll("si")].map((each) => each.textContent);
      const value = (cell) => (cell.getAttribute("t") === "s" ? shared[cell.textContent] : Number(cell.textContent));
      return [...cells.querySelectorAll("row")].map((row) => [...row.children].map(value));
    },
    [files["xl/sharedStrings.xml"], files["xl/worksheets/sheet1.xml"]],
  );
}

test("a workbook comes first, and keeps as text what Excel would change", async ({ page }) => {
  await openModel(page, "Größe: 1-5, =1+1, 007, 1e3, 12\n");
  await expectCounts(page, { ACoC: 5 });
  await button(page, "Export").click();
  await expect(page.locator(".menu-panel").getByRole("button").first()).toHaveAccessibleName("Download as Excel");
  await expectAccessible(page);
  await expectReadable(page);
  await page.keyboard.press("Escape");
  expect(await sheet(page)).toEqual([["Größe"], ["1-5"], ["=1+1"], ["007"], ["1e3"], [12]]);
});

test("a workbook has the columns and rows of the other formats, values too", async ({ page }) => {
  await page.goto("./#example=triangle&criterion=bcc");
  await expect(table(page)).toContainText("(2, 2, -1)");
  const tests = JSON.parse(await downloaded(page, "Download as JSON"));
  const [header, ...rows] = await sheet(page);
  expect(header).toEqual(["Side a", "Side b", "Side c", "a", "b", "c"]);
  expect(rows.map((row) => row.map(String))).toEqual(tests.map(Object.values));
});

test("a workbook of the tests is read back as an answer", async ({ page }) => {
  await openDocument(page, fs.readFileSync(new URL("support/long-names.toml", import.meta.url)));
  await expect(table(page)).toContainText("Destination country");
  const [download] = await Promise.all([page.waitForEvent("download"), pick(page, "Export", "Download as Excel")]);
  await page.getByRole("tab", { name: "Check my answer" }).click();
  await page.locator("#answer-file").setInputFiles(await download.path());
  await expect(page.locator(".class-verdict")).toContainText("This suite meets PWC.", { timeout: 30_000 });
});

test("a table that is too large for a workbook is refused, with the limit", async ({ page }) => {
  await openModel(page, uniform(5, 11));
  await criterion(page, "ACoC").click();
  await expectCounts(page, { ACoC: 161051 });
  await expect(table(page)).toBeVisible();
  await pick(page, "Export", "Download as Excel");
  await expect(page.getByText("A workbook holds at most 100,000 tests of this model.")).toBeVisible();
});

test("CSV starts with its first key", async ({ page }) => {
  await openModel(page, "Größe: 1-5, 007\n");
  await expectCounts(page, { ACoC: 2 });
  expect(await downloaded(page, "Download as CSV")).toBe("Größe\r\n1-5\r\n007\r\n");
});

test("scripts, frames and an annotated table are those of the command line", async ({ page }) => {
  const file = `${import.meta.dirname}/../crates/cli/tests/exports/checkout.toml`;
  await page.setViewportSize({ width: 1366, height: 768 });
  await openDocument(page, fs.readFileSync(file));
  await expect(table(page)).toContainText("ask for a parent");
  const names = [];
  page.on("download", (download) => names.push(download.suggestedFilename()));
  for (const name of ["pytest", "Playwright", "Gherkin", "TSL", "JSON"]) {
    const own = printed("generate", file, "--values", "--annotate", "--format", name);
    expect(await downloaded(page, `Download as ${name}`)).toBe(own);
  }
  expect(names).toEqual(["test_checkout.py", "checkout.spec.js", "checkout.feature", "Checkout.txt", "Checkout.json"]);
  await button(page, "Export").click();
  await expect(page.locator(".menu-panel").getByRole("button").last()).toBeInViewport({ ratio: 1 });
});

test("progress downloads as a workbook and as CSV", async ({ page }) => {
  await page.goto("./#exercises");
  const rows = await sheet(page, () => button(page, "Download Excel").click());
  expect(rows).toContainEqual(["Trips that can be booked", "not started", 0, 0, "#exercise=trips-count"]);
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download CSV").click()]);
  expect(fs.readFileSync(await download.path(), "utf8")).toMatch(/^Exercise,State,Attempts,Hints,Link\r\n/);
});
