import fs from "node:fs";
import { button, downloaded, expect, expectAccessible, expectCounts, expectNoSidewaysScroll, openModel, pick, table, test, workspace } from "./support/page.mjs";
import { expectReadable } from "./support/readable.mjs";

const link = (page, name) => page.getByRole("link", { name });
const verdict = (page) => page.locator(".class-verdict");
const savedDocuments = (page) => page.evaluate(() => Object.entries(localStorage).filter(([key]) => key.startsWith("partwise.1.")));

async function check(page, said) {
  await button(page, "Check").click();
  await expect(verdict(page)).toContainText(said, { timeout: 20_000 });
}

test("a hand-made suite is checked as it is typed, with hints in steps", async ({ page }) => {
  await page.goto("./#example=letters-and-digits");
  await page.getByRole("tab", { name: "Check my answer" }).click();
  const answer = page.getByRole("textbox", { name: "Your tests" });
  await answer.fill("A,1,x\nA,2,x\nA,3,x\nB,1,y\nB,2,y\nB,3,y");
  await expect(verdict(page)).toContainText("2 of 16 pairs are missing");
  await expect(page.locator(".class-list")).toHaveCount(0);
  await button(page, "Give me a hint").click();
  await expect(page.getByText("every combination of A (Capital) and C (Letter)")).toBeVisible();
  await button(page, "Show what is missing").click();
  await expect(page.locator(".class-list li")).toHaveText(["A y", "B x"]);
  await button(page, "Show tests that complete it").click();
  await expect(page.locator(".class-list").last().locator("li")).toHaveCount(2);
  await expectAccessible(page);
  await answer.fill("A,1,x\nA,2,x\nA,3,y\nB,1,y\nB,2,y\nB,3,x");
  await expect(verdict(page)).toContainText("This suite meets PWC.");
  await page.reload();
  await expect(verdict(page)).toContainText("that is the minimum");
});

test("an answer is built and corrected by tapping, and its text follows", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 800 });
  await page.goto("./#example=letters-and-digits&criterion=ecc&view=check");
  const [answer, read] = [page.getByRole("textbox", { name: "Your tests" }), page.getByRole("table", { name: "as they were read" })];
  await answer.fill("Week 3\nA, 1, x // base\nB, 7, y\nand so on");
  await expect(read.locator(".chip")).toHaveText(["A", "1", "x", "B", "7", "y"]);
  await expect(verdict(page)).toContainText("not marked");
  await expect(page.getByText("“and so on” is not part of a test.")).toBeVisible();
  await answer.fill("Week 3\nA, 1, x // base\nB, 7, y");
  await page.getByLabel(/of test 2$/).nth(1).selectOption("B2 · 2");
  await button(page, "+ Test").click();
  await page.getByLabel(/of test 3$/).nth(1).selectOption("B3 · 3");
  await expect(answer).toHaveValue("Week 3\nA, 1, x // base\nB, 2, y\nA2 B3 C2\n");
  await expect(verdict(page)).toContainText("This suite meets ECC.");
  await expectAccessible(page);
  await expectNoSidewaysScroll(page);
  await button(page, "Remove test 2").click();
  await expect(verdict(page)).toContainText("1 of 7 blocks is missing");
});

test("the page's own table and workbook are answers", async ({ page }) => {
  await page.goto("./#example=triangle&criterion=bcc");
  await expect(table(page)).toContainText("(2, 2, -1)");
  const shown = await table(page).innerText();
  await pick(page, "Export", "Hand-in report");
  const download = page.waitForEvent("download");
  await button(page, "Download Excel").click();
  const workbook = await (await download).path();
  await workspace(page, "Design").click();
  await page.getByRole("tab", { name: "Check my answer" }).click();
  await page.locator("#answer-file").setInputFiles(workbook);
  await expect(verdict(page)).toContainText("This suite meets BCC.");
  await page.getByRole("textbox", { name: "Your tests" }).fill("A1 B1 C1");
  await expect(verdict(page)).toContainText("not met");
  await page.getByRole("textbox", { name: "Your tests" }).fill(shown);
  await expect(verdict(page)).toContainText("This suite meets BCC.");
});

test("a draft belongs to its document, whatever that is called", async ({ page }) => {
  const answer = page.getByRole("textbox", { name: "Your tests" });
  for (const text of ["A1", "A2"]) {
    await openModel(page, "Size: small, large");
    await page.getByRole("tab", { name: "Check my answer" }).click();
    await expect(answer).toHaveValue("");
    await answer.fill(text);
  }
  await page.getByLabel("Title").fill("Sizes");
  await page.keyboard.press("Enter");
  await page.reload();
  await expect(answer).toHaveValue("A2");
});

test("an exercise hides the answer, keeps progress and leaves saved work alone", async ({ page }) => {
  await page.goto("./");
  await page.getByLabel("Title").fill("My own work");
  await workspace(page, "Exercises").click();
  await link(page, "Trips that can be booked").click();
  const saved = await savedDocuments(page);
  await page.getByLabel("Number").fill("18");
  await page.keyboard.press("Enter");
  await expect(verdict(page)).toContainText("if every combination were feasible");
  await expect(page.getByRole("main").getByRole("tab")).toHaveCount(0);
  await expect(button(page, "Export")).toHaveCount(0);
  await expect(page.locator("body")).not.toContainText("12");
  await page.reload();
  await expect(page.getByLabel("Number")).toHaveValue("18");
  await page.getByLabel("Number").fill("12");
  await check(page, "Correct.");
  await link(page, "All exercises").click();
  await expect(page.getByText(/^1 of \d+ solved/)).toBeVisible();
  const download = page.waitForEvent("download");
  await button(page, "Download CSV").click();
  expect(fs.readFileSync(await (await download).path(), "utf8")).toContain("Trips that can be booked,solved,2,0,#exercise=trips-count");
  await workspace(page, "Design").click();
  await expect(page.getByLabel("Title")).toHaveValue("My own work");
  expect(await savedDocuments(page)).toEqual(saved);

  await page.goto("./#exercise=trips-count");
  await button(page, "Open in Design").click();
  await expectCounts(page, { ACoC: 12 });
});

/** For each form of answer: an exercise, and a right answer to it. */
const answers = {
  "ticket-ages": (page) => page.getByLabel("age", { exact: true }).fill("65"),
  "exam-marks": async (page) => {
    await page.getByLabel("Condition of block A1").fill("points < 50");
    await page.getByLabel("Condition of block A3").fill("otherwise");
  },
  "string-questions": async (page) => {
    for (const index of [1, 2, 5]) await page.getByRole("checkbox").nth(index).check();
  },
  "trips-revise": (page) => page.getByRole("radio", { name: "local" }).check(),
  "printer-complete": (page) => page.getByRole("textbox").fill("A2 B1 C2\nA2 B2 C2\nA2 B3 C1"),
  "shipping-edges": (page) => page.getByRole("textbox").fill("shipping(50, true)\nshipping(1, false)"),
  "shipping-mutant": (page) => page.getByRole("textbox").fill("50, true"),
  "parcel-limits": async (page) => {
    await page.getByLabel("Weight", { exact: true }).fill("0, 0.1, 5, 5.1, 20, 20.1");
    await page.getByLabel("Days", { exact: true }).fill("0 1 7 8");
  },
  "pool-entry": async (page) => {
    const rules = [["yes", "–", "–", "Free"], ["no", "child", "–", "Half price"], ["no", "adult", "weekday", "Half price"], ["no", "adult", "weekend", "Full price"]];
    for (const [index, rule] of rules.entries()) {
      if (index > 0) await button(page, "+ Rule").click();
      for (const [at, name] of ["Member", "Age", "Day"].entries()) await page.getByLabel(`${name} in rule ${index + 1}`).selectOption(rule[at]);
      await page.getByLabel(`${rule[3]} in rule ${index + 1}`).check();
    }
  },
  "late-fine": async (page) => {
    await page.getByLabel("Condition of block A1").fill("days < 0");
    await page.getByLabel("Condition of block A2").fill("otherwise");
    for (const [index, [call, result]] of [["-1, true", "throws IllegalArgumentException"], ["3, false", "0"], ["40, true", "300"]].entries()) {
      if (index > 0) await button(page, "+ Test").click();
      await page.getByLabel(`Call of test ${index + 1}`).fill(call);
      await page.getByLabel(`Expected result of test ${index + 1}`).fill(result);
    }
  },
  "parking-fee": async (page) => {
    for (const [index, when] of ["< 0", "== 0", "== 30", "== 120", "> 120"].entries()) {
      if (index > 0) await button(page, "+ Block").click();
      await page.getByLabel(`Condition of block A${index + 1}`).fill(`minutes ${when}`);
    }
    await page.getByLabel("Condition of block A6").fill("otherwise");
  },
};

for (const [colorScheme, width] of [["light", 1440], ["dark", 360]]) {
  test(`every form of answer works and is accessible, ${colorScheme} at ${width} px`, async ({ page }) => {
    test.setTimeout(180_000);
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const inspect = async (ready) => {
      await expect(ready).toBeVisible({ timeout: 20_000 });
      await expectAccessible(page);
      await expectNoSidewaysScroll(page);
      await expectReadable(page);
    };
    for (const [name, answer] of Object.entries(answers)) {
      await page.goto(`./#exercise=${name}`);
      await button(page, "Give me a hint").click();
      await answer(page);
      await check(page, "Correct.");
      await inspect(verdict(page));
    }
    await page.goto("./#exercises");
    await inspect(link(page, "Draw a suite exercise"));
    await page.goto("./#example=list-search&criterion=bcc&view.design-pane=tests");
    await pick(page, "Export", "Hand-in report");
    await inspect(page.getByRole("heading", { name: "Requirements for BCC" }));
    await button(page, "Back to the document").click();
    await pick(page, "Export", "Make an exercise");
    await inspect(button(page, "Copy the link"));
  });
}

test("the course and each exercise lead to the glossary", async ({ page }) => {
  for (const [fragment, term] of [["exercises", "characteristic"], ["exercise=ticket-ages", "partition"], ["exercise=printer-complete", "pwc"]]) {
    await page.goto(`./#${fragment}`);
    await button(page, "Glossary").click();
    await expect(page.locator(`#term-${term}`)).toBeInViewport();
    await page.keyboard.press("Escape");
  }
});

test("the task and the answer stand side by side and scroll by themselves, and share one page on a phone", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 500 });
  await page.goto("./#exercise=shipping-edges");
  const [task, graph] = [page.locator(".class-task"), page.getByRole("img", { name: /^The flow graph/ })];
  await expect(task).toBeInViewport();
  await graph.evaluate((graph) => graph.scrollIntoView({ block: "end" }));
  await expect(task).not.toBeInViewport();
  await expect(button(page, "Check")).toBeInViewport();
  await expect(link(page, "All exercises")).toBeInViewport();
  await page.setViewportSize({ width: 390, height: 760 });
  await expect(graph).toBeVisible();
  const [above, below] = [await graph.boundingBox(), await button(page, "Check").boundingBox()];
  expect(below.y).toBeGreaterThan(above.y + above.height);
});

test("Make an exercise and the report lead back to the document", async ({ page }) => {
  await page.goto("./#example=triangle");
  for (const screen of ["Make an exercise", "Hand-in report"]) {
    await pick(page, "Export", screen);
    await expect(page.getByRole("heading", { name: screen })).toBeFocused();
    await button(page, "Back to the document").click();
    await expectCounts(page, { PWC: 16 });
  }
});

test("a drawn exercise is the same for everyone, and there is always another", async ({ page, stranger }) => {
  await page.goto("./#exercises");
  await link(page, "Draw a counting exercise").click();
  await expect(page.locator(".class-task")).toBeVisible();
  const address = page.url();
  await stranger.goto(address);
  await expect(stranger.locator(".panes")).toHaveText(await page.locator(".panes").textContent());
  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Show a solution").click();
  await page.getByLabel("Number").fill(await page.locator("pre.class-prose").textContent());
  await check(page, "Correct.");
  await link(page, "Draw another").click();
  await expect(page).not.toHaveURL(address);
  await expect(page.getByLabel("Number")).toHaveValue("");
});

test("every way to a solution asks first, and is recorded", async ({ page }) => {
  await page.goto("./#exercise=coffee-all");
  page.once("dialog", (dialog) => dialog.dismiss());
  await button(page, "Open in Design").click();
  await expect(page.getByLabel("Number")).toBeVisible();
  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Open in Design").click();
  await expectCounts(page, { ACoC: 24 });
  await page.goto("./#exercise=coffee-all");
  await page.getByLabel("Number").fill("24");
  await check(page, "Correct.");
  await link(page, "All exercises").click();
  await expect(page.locator('a[href="#exercise=coffee-all"]')).toContainText("solution seen");
});

test("a lecturer makes an exercise and shares it as a link", async ({ page, stranger }) => {
  await page.goto("./#example=triangle&model=1");
  await pick(page, "Export", "Make an exercise");
  await page.getByLabel("What students do").selectOption("Find an input in no block");
  await expect(page.getByText("No input was found that is in no block.")).toBeVisible();
  await expect(button(page, "Copy the link")).toHaveCount(0);
  await page.getByLabel("What students do").selectOption("Find an input in two blocks");
  await page.getByRole("textbox", { name: "Introduction" }).fill("Look at <b>these</b> shapes.");
  await expect(page.getByText("Use it for practice, not for exams.")).toBeVisible();
  await button(page, "Copy the link").click();
  await stranger.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(stranger.getByText("Look at <b>these</b> shapes.")).toBeVisible();
  for (const side of ["a", "b", "c"]) await stranger.getByLabel(side, { exact: true }).fill("7");
  await check(stranger, "Correct.");
  expect(await savedDocuments(stranger)).toEqual([]);
  await link(stranger, "All exercises").click();
  await expect(link(stranger, /^Triangle/)).toContainText("solved");
  await stranger.goBack();
  await expect(stranger.getByText("Look at <b>these</b> shapes.")).toBeVisible();
  await workspace(stranger, "Design").click();
  await expectCounts(stranger, { ACoC: 4 });
  await stranger.reload();
  await expectCounts(stranger, { ACoC: 4 });
  expect(await downloaded(stranger, "Save the document", "File")).toContain('kind = "overlap"');
});

test("a reload and Back keep the screen and what was typed on it", async ({ page }) => {
  await page.goto("./#example=list-search");
  await pick(page, "Export", "Make an exercise");
  const introduction = page.getByRole("textbox", { name: "Introduction" });
  await introduction.fill("Search the list.");
  await page.getByLabel("Most tests allowed").fill("six");
  await expect(page.getByText("Write a whole number from 1 on.")).toBeVisible();
  await page.reload();
  await expect(introduction).toHaveValue("Search the list.");
  await page.goBack();
  await expectCounts(page, { ACoC: 10 });
  await button(page, "Present").click();
  await page.reload();
  await expect(button(page, "Leave")).toBeVisible();
  await expect(page.getByRole("tab", { name: /^ACoC 10/ })).toHaveCount(0);
});

test("a new block's field does not take the focus from one that was entered meanwhile", async ({ page }) => {
  await page.goto("./#exercise=parking-fee");
  const condition = page.getByLabel("Condition of block A1");
  await button(page, "+ Block").evaluate(async (add, field) => {
    add.click();
    field.focus();
    await new Promise((resolve) => requestAnimationFrame(resolve));
  }, await condition.elementHandle());
  await expect(page.getByLabel("Name of block A3")).toBeVisible();
  await expect(condition).toBeFocused();
});

test("starting an exercise again can be taken back", async ({ page }) => {
  await page.goto("./#exercise=coffee-all");
  await page.getByLabel("Number").fill("77");
  await button(page, "Start again").click();
  await expect(page.getByLabel("Number")).toHaveValue("");
  await button(page, "Take it back").click();
  await expect(page.getByLabel("Number")).toHaveValue("77");
});

test("the hand-in report prints alone and downloads in three formats", async ({ page }) => {
  await page.goto("./#example=iterator&criterion=bcc");
  await pick(page, "Export", "Hand-in report");
  await page.getByLabel("How blocks are written").selectOption("T and F");
  await expect(page.getByText("FTTT → FFTT")).toBeVisible();
  for (const [format, content] of [["Markdown", "| FT → FF | 3 |"], ["LaTeX", "FT $\\to$ FF"], ["Excel", "xl/worksheets/sheet5.xml"]]) {
    const download = page.waitForEvent("download");
    await button(page, `Download ${format}`).click();
    expect(fs.readFileSync(await (await download).path(), "utf8")).toContain(content);
  }
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("button")).toHaveCount(0);
  await expect(page.getByRole("heading", { name: "Iterator" })).toBeVisible();
  const pdf = await page.pdf({ format: "A5" });
  expect(pdf.toString("latin1").match(/\/Type \/Page\b/g).length).toBeGreaterThan(1);
});
