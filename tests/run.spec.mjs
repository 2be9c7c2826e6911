import fs from "node:fs";
import { button, expect, pick, saved, test, workspace } from "./support/page.mjs";
import { lines, meter, open, patiently, results, settled, suggestions, tab, type } from "./support/run.mjs";

test("the lecture's figures follow the ticks, and the offered input mends them", async ({ page }) => {
  await open(page, "normal-distribution");
  await expect(meter(page, "Edges")).toHaveText("Edges 10 of 10");
  await page.getByLabel("Count test 2").focus();
  await page.keyboard.press("Space");
  await expect(meter(page, "Statements")).toHaveText("Statements 9 of 9");
  await expect(meter(page, "Edges")).toHaveText("Edges 8 of 10");
  await expect(page.getByLabel("Count test 2")).toBeFocused();
  await expect(page.locator(".flow .edge.missed")).toHaveCount(2);
  await expect(lines(page, "partly")).toHaveText([/x < 0.0/, /if \(sign\)/]);
  await button(page, "Paths, MC/DC, data flow").click();
  await patiently(meter(page, "Paths")).toHaveText(/^Paths 1 of 4\s+2 are infeasible$/);
  await meter(page, "Edges").click();
  await expect(page.getByRole("list", { name: "Edges" }).getByRole("listitem").first()).toContainText("Leave x < 0.0 by its false edge");
  await patiently(suggestions(page).first()).toContainText(/x < 0.0 in line \d+ is never false/);
  await button(suggestions(page).first(), "Add").click();
  await expect(meter(page, "Edges")).toHaveText("Edges 10 of 10");
});

test("graph, source and tests light each other, and a test can be stepped through", async ({ page }) => {
  await open(page, "normal-distribution");
  await page.locator(".cm-line", { hasText: "x = -x" }).hover();
  await expect(page.locator(".flow .statement.on")).toHaveText(/x = -x/);
  await expect(page.locator("tr.passes")).toHaveText(/cndf\(-0.5\)/);
  await results(page).nth(1).hover();
  await expect(page.locator(".flow .statement.on")).toHaveCount(6);

  await button(page, "cndf(-0.5)").click();
  await button(page, "Step through").click();
  await expect(page.getByText("Step 1 of 9")).toBeVisible();
  for (let step = 0; step < 4; step++) await page.keyboard.press("ArrowRight");
  await expect(page.locator(".run-variables li")).toHaveText(["x = 0.5", "sign = false"]);
  await expect(lines(page, "on")).toHaveText(/sign = true/);

  await button(page, "Basic blocks").click();
  await expect(page.locator(".flow .box")).toHaveCount(5);
});

test("a result is a pass only once it is confirmed, and stays one under another criterion", async ({ page }) => {
  await open(page, "triangle");
  await expect(page.getByText("16 unconfirmed")).toBeVisible();
  await button(page, "classify(2, 2, 2)").click();
  await button(page, "The result is right").click();
  await expect(page.getByText("1 passed")).toBeVisible();
  await type(page.getByLabel("Expected"), "SCALEN");
  await expect(page.getByRole("alert")).toContainText("Did you mean “SCALENE”?");
  await type(page.getByLabel("Expected"), "SCALENE");
  await pick(page, /^Pair-wise/, /^All combinations/);
  await expect(page.getByText("63 unconfirmed")).toBeVisible();
  await expect(page.locator("tr.failed")).toContainText("expected SCALENE");
});

test("calls are typed by hand, and an endless one is a result", async ({ page }) => {
  test.slow();
  await page.goto("./#example=exhaustive-sum&view=run");
  await patiently(results(page).nth(1)).toContainText("did not finish");
  await type(page.getByLabel("A call to add as a test"), "sum(1, ");
  await patiently(page.getByRole("alert")).toBeVisible();
  await page.getByRole("textbox", { name: "Call", exact: true }).fill('sum(1, 2) + "<b>"');
  await page.keyboard.press("Tab");
  await patiently(results(page).nth(3)).toContainText('"3<b>"');
  await button(page, "Remove").click();
  await patiently(results(page)).toHaveCount(3);
  await type(page.getByLabel("A call to add as a test"), "sum(5, 6)");
  await patiently(results(page)).toHaveCount(4);
  await page.getByLabel("A call to add as a test").press("Control+z");
  await patiently(results(page)).toHaveCount(3);
});

test("mutants are killed, proved equivalent, or come with an input", async ({ page }) => {
  await open(page, "maximum");
  await meter(page, "Mutants").click();
  const mutants = page.getByRole("list", { name: "Mutants" }).getByRole("listitem");
  await expect(mutants.filter({ hasText: "Equivalent" }).locator("ins")).toHaveText(">=");
  await button(mutants.first(), "Add it").click();
  await expect(mutants.filter({ hasText: "Compares by subtracting" })).toContainText("Killed by test 3.");

  await button(page, "+ Faulty version").click();
  await page.getByLabel("Name", { exact: true }).fill("Always a");
  await page.getByLabel("Replace this text").fill("return");
  await expect(page.getByText("in the source 2 times")).toBeVisible();
  await page.getByLabel("Replace this text").fill("return b");
  await type(page.getByLabel("With", { exact: true }), "return a");
  await expect(mutants.filter({ hasText: "Always a" })).toBeVisible();
  await button(page, "Kill matrix").click();
  await expect(page.getByRole("table", { name: "Kill matrix" }).getByRole("columnheader")).toHaveText(["Mutant", "Result", "1", "2", "3"]);
});

test("JUnit comes with its source, and the graph as SVG", async ({ page }) => {
  await open(page, "triangle");
  const files = {};
  page.on("download", async (file) => (files[file.suggestedFilename()] = fs.readFileSync(await file.path(), "utf8")));
  await pick(page, "Export", "JUnit 4");
  await expect.poll(() => Object.keys(files).sort()).toEqual(["Triangle.java", "TriangleTest.java"]);
  expect(files["TriangleTest.java"]).toContain("assertEquals(Triangle.Kind.EQUILATERAL, Triangle.classify(2, 2, 2));");
  await pick(page, "Export", "SVG");
  await expect.poll(() => files["classify.svg"]).toContain("a &lt;= 0");
});

test("an expected result stays with the test that it was typed for, also without Enter", async ({ page }) => {
  await open(page, "triangle");
  const expected = page.getByLabel("Expected");
  await button(page, "classify(2, 2, 2)").click();
  await expected.pressSequentially("EQUILATERAL");
  await results(page).nth(1).getByRole("button").click();
  await expect(page.getByRole("region", { name: "Test 2" })).toBeVisible();
  await expect(expected).toHaveValue("");
  await expected.pressSequentially("SCALENE");
  await expect(page.getByText("1 failed")).toBeVisible();
  await expected.press("Escape");
  await expect(expected).toHaveValue("");
  await expect(page.getByText("15 unconfirmed")).toBeVisible();

  await expected.pressSequentially("INVALID");
  await expect(saved(page)).toBeVisible();
  await page.reload();
  await settled(page);
  await expect(page.getByText("14 unconfirmed")).toBeVisible();
  await expect(results(page).first().getByRole("img")).toHaveAccessibleName(/passed/i);
});

test("a typed test that is the same as a row leaves the row's expected result alone", async ({ page }) => {
  await open(page, "triangle");
  await button(page, "classify(2, 2, 2)").click();
  await button(page, "The result is right").click();
  const adder = page.getByLabel("A call to add as a test");
  await type(adder, "classify( 2,2,2 )");
  await expect(page.getByText("2 passed")).toBeVisible();
  await button(page, "Remove").click();
  await expect(page.getByText("1 passed")).toBeVisible();

  await adder.fill("classify(3, 4, 5)");
  await button(page.locator(".run-adder"), /./).click();
  await expect(page.getByRole("region", { name: "Test 17" })).toBeVisible();
  await type(page.getByLabel("Expected"), "SCALENE");
  await expect(page.getByText("2 passed")).toBeVisible();
  await type(page.getByRole("textbox", { name: "Call", exact: true }), "classify(2,2,2)");
  await expect(page.getByLabel("Expected")).toHaveValue("EQUILATERAL");
  await expect(results(page).nth(16)).toContainText("EQUILATERAL");
  await expect(page.getByText("2 passed")).toBeVisible();
});

test("a view that is closed ends its worker, also while that is busy", async ({ page }) => {
  const workers = () => page.workers().filter((worker) => worker.url().includes("/analysis-")).length;
  await page.goto("./#example=letters-and-digits");
  await page.locator("input[type=file]").setInputFiles({ name: "A.java", mimeType: "text/plain", buffer: Buffer.from("class A { static int f(int x) { return x; } }") });
  await expect(page.getByText("int f(int x)")).toBeVisible();
  const before = workers();
  for (const names of [["Run on the code"], ["Random"], ["Random", "Compare"]]) {
    for (const name of names) await tab(page, name).click();
    await expect.poll(workers).toBeGreaterThan(before);
    await workspace(page, "Design").click();
    await expect.poll(workers).toBe(before);
  }
});
