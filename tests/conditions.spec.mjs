import fs from "node:fs";
import { button, downloaded, expect, expectAccessible, expectCounts, expectNoSidewaysScroll, openDocument, table, test, workspace } from "./support/page.mjs";
import { expectReadable } from "./support/readable.mjs";

const characteristic = (page, label) => page.getByRole("group", { name: `Characteristic ${label}`, exact: true });
const calls = (page) => table(page).locator("td.call");
const inferred = (page) => page.getByRole("group", { name: "Found from the conditions" });

test("an overlap is shown with its input, and one click mends it", async ({ page }) => {
  await page.goto("./#example=triangle&model=1");
  const shape = characteristic(page, "A");
  await expect(shape).toContainText("not disjoint");
  await expect(shape).toContainText("a = 1, b = 1, c = 1 is in A2 “isosceles” and A3 “equilateral”.");
  await button(shape, "Take A3 out of A2").click();
  await expect(shape).toContainText("✓ no gap ✓ no overlap");
  await expect(calls(page)).toHaveText(["(4, 5, 6)", "(1, 2, 2)", "(1, 1, 1)", "(0, 0, 0)"]);
});

test("a gap says what was thrown, and verdicts follow the typing", async ({ page }) => {
  await page.goto("./#example=gaps&model=4&criterion=acoc");
  const length = characteristic(page, "A");
  await expect(length).toContainText("s = null is in no block. The conditions of A1 and A2 throw NullPointerException.");
  await button(length, "Add a block for null").click();
  await expect(calls(page)).toHaveText(['("a")', '("")', "(null)"]);
  await page.getByLabel("Condition of block A1").fill("s.length() > 1");
  await expect(length).toContainText('s = "a" is in no block.');
  await page.getByLabel("Condition of block A1").fill("s.size() > 1");
  await expect(page.getByLabel("Condition of block A1")).toHaveAttribute("aria-invalid", "true");
  await expect(length.getByRole("alert")).toContainText("size");
  await expect(page.locator(".stale")).toHaveCount(1);
});

test("infeasible combinations are dropped, listed, and kept on request", async ({ page }) => {
  await page.goto("./#example=list-search");
  await expectCounts(page, { ACoC: 10, PWC: 10, ECC: 4, BCC: 6 });
  await expect(inferred(page).getByRole("listitem")).toHaveText([/one element.*more than once/, /all equal.*once/]);
  await inferred(page).getByRole("checkbox").uncheck();
  await expectCounts(page, { ACoC: 12 });
  await expect(table(page).getByText("no input")).toHaveCount(2);
});

test("a rule that forbids a real input is pointed out", async ({ page }) => {
  await page.goto("./#example=calculator&model=1");
  await expect(page.getByText(/Rule 1 forbids .* a = -1, b = 1\./)).toBeVisible();
  await expectCounts(page, { ACoC: 12 });
});

test("boundary tests keep their results, and do not offer boundary values again", async ({ page }) => {
  await page.goto("./#example=age-limits&criterion=bva");
  await expect(table(page).locator("tbody tr").first().locator("td").last()).toHaveText(/\S/);
  await button(page, "Options").click();
  await expect(page.getByRole("checkbox", { name: "Expected" })).toBeVisible();
  await expect(page.getByRole("checkbox", { name: "Boundary values" })).toHaveCount(0);
});

test("values are typical, at a boundary, or the user's own, and are exported", async ({ page }) => {
  await page.goto("./#example=age-limits&criterion=acoc");
  await expect(calls(page)).toHaveText(["(18)", "(0)", "(61)"]);
  await button(page, "Options").click();
  await page.getByRole("checkbox", { name: "Boundary values" }).check();
  await page.keyboard.press("Escape");
  await expect(calls(page)).toHaveText(["(60)", "(17)", "(61)"]);
  await page.locator("#block-menu-0-0").click();
  await page.locator(".menu-panel").getByLabel("age", { exact: true }).fill("61");
  await expect(page.getByText("No input with age = 61 is in the block “accepted”")).toBeVisible();
  await page.locator(".menu-panel").getByLabel("age", { exact: true }).fill("40");
  await expect(calls(page)).toHaveText(["(40)", "(17)", "(61)"]);
  await page.keyboard.press("Escape");
  expect(await downloaded(page, "Download as CSV")).toMatch(/Age,age\r?\naccepted,40\r?\ntoo young,17/);
  await page.getByRole("tab", { name: "Boundaries" }).click();
  await expect(page.getByRole("table", { name: "Age", exact: true }).getByRole("rowheader")).toHaveText("16 17 18 19 59 60 61 62".split(" "));
});

test("a model grows from typed source, by suggestion and splitting", async ({ page }) => {
  await page.goto("./#example=letters-and-digits");
  await button(page, "Add a model").click();
  await button(page, "Add code").click();
  const source = page.locator(".source").getByRole("textbox", { name: "Java source" });
  await source.fill("int sum(int a, int b) { return a + c; }");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("c");
  await expect(page.locator(".cm-scroller")).toHaveCSS("display", "flex");
  await button(page, /^Line 1/).click();
  await page.keyboard.type("b");
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
  await button(page, "Why not test everything?").click();
  await expect(page.getByText("takes 731,178 years")).toBeVisible();
  await button(page, "Suggest from the types").click();
  await expectCounts(page, { ACoC: 9 });
  await page.locator("#block-menu-0-0").click();
  await page.getByLabel("Boundary value", { exact: true }).fill("1");
  await button(page, "Split").click();
  await expect(page.locator(".menu-panel")).toHaveCount(0);
  await expectCounts(page, { ACoC: 12 });
  await expect(page.getByLabel("Condition of block A2")).toHaveValue("a == 1");
});

test("labels alone never load the Java worker or the editor", async ({ page }) => {
  await page.goto("./#example=letters-and-digits");
  await expectCounts(page, { ACoC: 12 });
  const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  expect(loaded.filter((name) => /\/(analysis|editor)-\w+\.(js|wasm)$/.test(name))).toEqual([]);
});

test("the views of conditions are accessible and fit a phone", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 800 });
  await page.goto("./#example=triangle&model=1");
  await button(page, "Show code").click();
  await expect(page.locator(".cm-content")).toBeVisible();
  await expectAccessible(page);
  await expectNoSidewaysScroll(page);
  await workspace(page, "Tests").click();
  await page.getByRole("tab", { name: "Boundaries" }).click();
  await expect(page.locator(".boundaries").first()).toBeVisible();
  await expectAccessible(page);
  await expectNoSidewaysScroll(page);
});

test("long boundary values stay whole, and a model without conditions is told what it needs", async ({ page }) => {
  const blocks = '[{ name = "within the limit of the account", when = "cents < 9000000000000000000L" }, { name = "over", when = "otherwise" }]';
  await openDocument(page, `inputs = "long cents"\n[[models]]\n[[models.characteristics]]\nname = "Sum"\nblocks = ${blocks}\n`);
  await page.getByRole("tab", { name: "Boundaries" }).click();
  await expect(page.getByRole("rowheader", { name: "8999999999999999999L" })).toBeVisible();
  await expectReadable(page);
  await page.goto("./#example=letters-and-digits&view=boundaries");
  await expect(page.getByText("type blocks as ranges")).toBeVisible();
});

const LOCK = fs.readFileSync(new URL("../crates/cli/tests/verdicts/lock.toml", import.meta.url), "utf8");
const undecided = (page) => page.getByRole("group", { name: "Undecided" });

test("an undecided combination stays, is marked, and a rule settles it", async ({ page }) => {
  await openDocument(page, LOCK);
  await expect(undecided(page).getByRole("listitem")).toHaveText([/Opens true/]);
  await expect(table(page).getByRole("cell", { name: "undecided" })).toHaveCount(2);
  await expect(page.getByText("undecided tests: 2")).toBeVisible();
  await expect(page.locator(".facts")).not.toContainText("minimal");
  await expectAccessible(page);
  await button(page, "Rule it out").click();
  await expectCounts(page, { ACoC: 2 });
  await expect(undecided(page)).toHaveCount(0);
});

test("an input settles it too, if the interpreter confirms it", async ({ page }) => {
  await openDocument(page, LOCK);
  await button(page, "Give an input").click();
  await undecided(page).getByLabel("long key").fill("5");
  await button(page, "Check and keep").click();
  await expect(undecided(page).getByRole("alert")).toContainText("no input was found that has Opens “true”");
  await undecided(page).getByLabel("long key").fill("918273645");
  await page.keyboard.press("Enter");
  await expect(calls(page).filter({ hasText: "918273645" })).toHaveCount(2);
  await expect(undecided(page)).toHaveCount(0);
  await button(page, "Delete the input key = 918273645L").click();
  await expect(undecided(page)).toBeVisible();
});

test("a pasted class gives rows that show the calls to its states", async ({ page }) => {
  await openDocument(page, fs.readFileSync(new URL("../crates/cli/tests/verdicts/receiver.toml", import.meta.url), "utf8"));
  await expect(characteristic(page, "A")).toContainText("✓ no gap ✓ no overlap");
  await expect(calls(page)).toHaveText(["new IntStack(); pop()", "new IntStack(); push(1); pop()", "new IntStack(); push(1); push(2); push(3); pop()"]);
  await expect(table(page).locator("td.result").nth(1)).toContainText("top=0");
});
