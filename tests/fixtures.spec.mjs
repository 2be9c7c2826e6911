// Links and saved work from format 1 open in the page. crates/formats/tests/fixtures.rs checks all that they hold.
import fs from "node:fs";
import { criterion, expect, expectCounts, pick, rows, test, workspace } from "./support/page.mjs";

const fixture = (name) => JSON.parse(fs.readFileSync(new URL(`fixtures/format-1/${name}`, import.meta.url), "utf8"));
const links = fixture("links.json");

async function expectEveryChoice(page) {
  await expect(page.getByLabel("Title of the document")).toHaveValue("Parcel, Größe, посылка");
  await expectCounts(page, { ACoC: 11 });
  await expect(criterion(page, "TWC")).toHaveAttribute("aria-selected", "true");
  await expect(page.getByRole("tab", { name: /^Step by step/, selected: true })).toBeVisible();
}

test("links of format 1 open", async ({ page }) => {
  await page.goto(`./${links.plain}`);
  await expectCounts(page, { ACoC: 5, PWC: 5 });
  await page.goto(`./${links["every choice"]}`);
  await expectEveryChoice(page);
  await page.goto(`./${links["bare deflate"]}`);
  await expect.poll(() => rows(page)).toEqual(["light|true", "medium|true", "heavy|false", "light|false"]);
  await page.goto(`./${links.example}`);
  await expectCounts(page, { ACoC: 64, BCC: 10 });
  await page.goto(`./${links.exercise}`);
  await expect(page.getByText("Finish the suite.")).toBeVisible();
});

test("saved work of format 1 opens, with its unfinished text", async ({ page }) => {
  await page.addInitScript((storage) => Object.assign(localStorage, storage), fixture("saved.json"));
  await page.goto("./");
  await expectEveryChoice(page);
  await pick(page, "File", /^Three switches/);
  page.once("dialog", (dialog) => dialog.accept());
  await workspace(page, "Design").click();
  await expect(page.getByLabel("The document as text")).toHaveValue(/name = "Half typ$/);
});

test("drafts of format 1 are found by their document's names, and then stay with it", async ({ page }) => {
  await page.addInitScript((storage) => localStorage.length || Object.assign(localStorage, storage), fixture("drafts.json"));
  await page.goto("./");
  await pick(page, "Export", "Make an exercise");
  await expect(page.getByRole("textbox", { name: "Introduction" })).toHaveValue("Pair them up.");
  await workspace(page, "Design").click();
  await page.getByRole("tab", { name: "Check my answer" }).click();
  await expect(page.getByRole("textbox", { name: "Your tests" })).toHaveValue("A,1,x\nB,2,y");
  await page.getByLabel("Title").fill("Week 4");
  await page.keyboard.press("Enter");
  await page.reload();
  await expect(page.getByRole("textbox", { name: "Your tests" })).toHaveValue("A,1,x\nB,2,y");
});
