import { button, criterion, expect, expectCounts, killWorkers, openModel, pasteModel, pick, rows, table, test, uniform } from "./support/page.mjs";

test("the page opens on the triangle, with each count beside its formula", async ({ page }) => {
  await page.goto("./");
  await expectCounts(page, { ACoC: 64, ECC: 4, PWC: 16, TWC: 64, BCC: 10, MBCC: 14 });
  await expect(criterion(page, "MBCC")).toContainText("2 + 2 × (2+2+2)");
  await expect(page.locator(".criteria .title")).toHaveText(["All combinations", "Each choice", "Pair-wise", "3-wise", "Base choice", "Multiple base"]);
  await expect(page.getByText("48 of 48 pairs · minimal")).toBeVisible();
  await expect(table(page).locator("td.result")).toHaveText(["EQUILATERAL", ...Array(15).fill("INVALID")]);
  await criterion(page, "PWC").press("ArrowRight");
  await expect.poll(async () => (await rows(page)).length).toBe(64);
  await page.getByLabel("Strength t").fill("1");
  await expectCounts(page, { TWC: 4 });
});

test("a picked row is let go when the table changes", async ({ page }) => {
  await page.goto("./#example=letters-and-digits");
  await table(page).getByRole("rowheader", { name: "2" }).click();
  await expect(page.getByText("Pairs after test 2")).toBeVisible();
  await criterion(page, "ECC").click();
  await expect(table(page).locator("[aria-current]")).toHaveCount(0);
});

test("list search has ten rows, and a revision that the user can change", async ({ page }) => {
  await page.goto("./#example=list-search");
  await expectCounts(page, { ACoC: 10, ECC: 4, PWC: 10, BCC: 6 });
  await expect(button(page, /excluded$/)).toHaveCount(2);
  await criterion(page, "BCC").click();
  await expect.poll(() => rows(page)).toContain("all equal|not found");
  await page.getByLabel("Revision for A4").selectOption({ index: 1 });
  await expect.poll(() => rows(page)).toContain("all equal|more than once");
});

test("stars and pickers set base tests, and an infeasible one is repaired in a click", async ({ page }) => {
  await page.goto("./#example=letters-and-digits&criterion=mbcc");
  await button(page, "Make B3 the base choice").click();
  await expect.poll(async () => (await rows(page))[0]).toBe("A|3|x");
  await button(page, "+ Base test").click();
  await expectCounts(page, { MBCC: 4 });
  await page.getByLabel("Capital in base test 2").selectOption({ index: 0 });
  await expectCounts(page, { MBCC: 6 });
  await button(page, /^A1·B3/).click();
  await expect(page.getByRole("alert")).toContainText("Base test 1 is not feasible");
  await button(page, "Use the nearest feasible test").click();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect.poll(() => rows(page)).not.toContain("A|3|x");
});

test("blocks are written as names, labels or truth values", async ({ page }) => {
  await page.goto("./#example=ten-switches");
  await expectCounts(page, { PWC: 6, ACoC: 1024 });
  await button(page, "Options").click();
  await page.getByRole("radio", { name: /^T and F .* TFTT/ }).check();
  await expect.poll(async () => (await rows(page))[0]).toMatch(/^T(\|[TF]){9}$/);
  await page.getByRole("radio", { name: /^Labels A1 is the first block/ }).check();
  await expect.poll(async () => (await rows(page))[0]).toMatch(/^A1\|B[12]\|/);
});

test("an orthogonal array is named, with its balance", async ({ page }) => {
  await page.goto("./#example=orthogonal-arrays&model=1");
  await pick(page, "Each pair at least once", "Orthogonal array · 18");
  await expectCounts(page, { PWC: 18 });
  await expect(criterion(page, "PWC")).toContainText("Orthogonal array");
  await expect(page.getByText("L18(2¹ 3⁷) · balanced")).toBeVisible();
  await page.getByRole("tab", { name: "Pairs" }).click();
  await button(page, /^A1·B1/).click();
  await expect(page.getByText(/broke a rule/)).toBeVisible();
});

test("an orthogonal array's warning says each thing once", async ({ page }) => {
  await openModel(page, `${uniform(21, 3)}Q: a, b, c, d, e\nR: a, b, c, d, e\nS: a, b, c, d\nT: a, b\n`);
  await pick(page, "Each pair at least once", "Orthogonal array");
  const warning = page.locator(".criteria-card .warning");
  await expect(warning).toContainText("fewer blocks than their columns");
  expect((await warning.textContent()).match(/more often than others/g)).toHaveLength(1);
});

test("column by column says why it ends with more rows than the count", async ({ page }) => {
  await openModel(page, uniform(4, 3));
  await expectCounts(page, { PWC: 9 });
  await page.getByRole("tab", { name: "Step by step" }).click();
  await button(page, /Column by column/).click();
  await expect(page.locator(".sentence")).toContainText("Begin with");
  await expect(page.locator(".sentence")).not.toContainText("Pair-wise has only");
  await page.getByLabel("Step", { exact: true }).press("End");
  await expect(page.locator(".sentence")).toContainText(/in 1\d rows\. Pair-wise has only 9: going column by column/);
});

test("a hidden count is given away by no menu, button or view", async ({ page }) => {
  await openModel(page, `${uniform(9, 6)}Q: a, b, c, d, e\n`);
  await expect(button(page, "Shrink further")).toBeVisible();
  await button(page, "Present").click();
  await expect(page.locator(".verdict-line")).toHaveText("Each pair at least once");
  await button(page, "Each pair at least once").click();
  await expect(page.locator(".menu-panel .item")).toHaveText([/^Covering array · \?/, /^Orthogonal array · \?/]);
  await button(page, "Each pair at least once").click();
  await button(page, "Options").click();
  await expect(page.locator(".menu-panel")).not.toContainText("Keep");
  await button(page, "Options").click();
  for (const view of ["Pairs", "Diagrams", "Check my answer", "Step by step"]) {
    await page.getByRole("tab", { name: view }).click();
    await expect(page.locator(".tests-card [role=tabpanel]")).toHaveText("How many tests will it take?");
  }
  await criterion(page, "ECC").click();
  await button(page, "Reveal").click();
  await button(page, /Column by column/).click();
  await expect(page.getByText("reveal that count first")).toBeVisible();
  await expect(page.getByRole("table")).toHaveCount(0);
});

test("a suite plays row by row, and its construction column by column", async ({ page }) => {
  await page.goto("./#example=configurations&model=1&view=steps");
  await expect(page.getByText("3 of 16 covered")).toBeVisible();
  await button(page, "Next").click();
  await expect(button(page, /just added$/).first()).toBeVisible();
  await expect(page.getByText(/^Test 2 adds/)).toBeVisible();
  await button(page, /Column by column/).click();
  await expect(page.locator(".sentence")).toContainText("“Language”");
  await page.getByLabel("Step", { exact: true }).press("End");
  await expect(page.locator(".sentence")).toContainText("covered, in 6 rows");
});

test("a stopped search gives the same table through a link", async ({ page, stranger }) => {
  await openModel(page, `${uniform(9, 6)}Q: a, b, c, d, e\n`);
  await expect(page.getByText(/at least 36 tests/)).toBeVisible();
  await button(page, "Shrink further").click();
  await expect(page.locator(".options .bar > div")).not.toHaveCSS("width", "0px");
  await button(page, "Stop").click();
  await expect(button(page, "Shrink further")).toBeVisible();
  await button(page, "Share").click();
  await expect(page).toHaveURL(/#1\./);
  await stranger.setViewportSize(page.viewportSize());
  await stranger.goto(page.url());
  await expect.poll(() => rows(stranger), { timeout: 60_000 }).toEqual(await rows(page));
});

test("renaming a block does not bring back a rougher table", async ({ page }) => {
  await openModel(page, `${uniform(13, 3)}Q: a, b\n`);
  await expectCounts(page, { PWC: "1[5-7]" });
  await expect(button(page, "Shrink further")).toBeVisible();
  await table(page).evaluate((table) => {
    const counts = (globalThis.counts = new Set());
    new MutationObserver(() => counts.add(table.rows.length)).observe(table, { childList: true, subtree: true });
  });
  await page.getByLabel("Name of block A1").fill("first");
  await expect(table(page)).toContainText("first");
  await page.getByLabel("Name of block A1").fill("second");
  await expect(table(page)).toContainText("second");
  expect(await page.evaluate(() => [...globalThis.counts])).toEqual([(await rows(page)).length + 1]);
});

test("kept tests outlive an edit, and one that became invalid is shown", async ({ page }) => {
  await page.goto("./#example=letters-and-digits");
  await expectCounts(page, { PWC: 6 });
  const before = await rows(page);
  await pick(page, "Options", "Keep these 6 tests");
  await page.getByLabel("Add blocks to C").pressSequentially("z\n");
  await expectCounts(page, { ACoC: 18, PWC: 9 });
  expect((await rows(page)).slice(0, 6)).toEqual(before);
  await button(page, /^A1·B1/).click();
  await expect(page.getByText(/The kept test \(A, 1, x\) is not in the suite/)).toBeVisible();
  await button(page, /^A1·B2/).click();
  await button(page, "Stop keeping all invalid tests").click();
  await expect(page.getByText("is not in the suite")).toHaveCount(0);

  await button(page, "Options").click();
  await expect(page.getByRole("heading", { name: "4 kept" })).toBeVisible();
  await button(page, "Stop keeping any").click();
  await pick(page, "Options", "Paste tests");
  await page.getByLabel("Pasted text").fill("letter;DIGIT\nz;3\n");
  await button(page, "Keep these tests").click();
  await expect.poll(async () => (await rows(page))[0]).toMatch(/\|3\|z$/);
});

test("a request too large for memory is refused, and the other counts still come", async ({ page }) => {
  await openModel(page, uniform(300, 30));
  await criterion(page, "TWC").click();
  await page.getByLabel("Strength t").fill("6");
  await expect(page.getByRole("alert")).toContainText(/too large.*Lower the strength/);
  await expectCounts(page, { ECC: 30 });
});

test("a worker that dies is replaced", async ({ page }) => {
  await openModel(page, uniform(3, 10));
  await expectCounts(page, { ACoC: 1000 });
  await killWorkers(page);
  await page.getByLabel("Add blocks to C").pressSequentially("w\n");
  await expectCounts(page, { ACoC: 1100 });
});

test("a search goes on when its worker dies", async ({ page }) => {
  await openModel(page, `${uniform(9, 6)}Q: a, b, c, d, e\n`);
  await button(page, "Shrink further").click();
  const bar = page.locator(".options .bar > div");
  const share = () => bar.evaluate((bar) => parseInt(bar.style.width));
  await expect.poll(share).toBeGreaterThan(2);
  await killWorkers(page);
  const reached = await share();
  await expect.poll(share, { timeout: 60_000 }).toBeGreaterThan(reached + 2);
});

test("the curve and the steps follow all of ACoC, or say where they stop", async ({ page }) => {
  await page.goto("./#example=ten-switches&criterion=acoc&view=diagrams");
  await expect(page.getByText("The first 769 tests cover 180 of the 180 pairs")).toBeVisible();
  await page.getByRole("tab", { name: "Step by step" }).click();
  await page.getByRole("slider").fill("1024");
  await expect(page.getByText("180 of 180 covered")).toBeVisible();
  await pasteModel(page, uniform(10, 4));
  await criterion(page, "ACoC").click();
  await page.getByRole("tab", { name: "Diagrams" }).click();
  await expect(page.getByText("Only the first 20,000 tests are followed here")).toBeVisible();
});
