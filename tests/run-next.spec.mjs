import { button, expect, test } from "./support/page.mjs";
import { lines, meter, open, patiently, results, settled, suggestions, type } from "./support/run.mjs";

test("a suggestion gains the lines and the mutants that it names", async ({ page }) => {
  await open(page, "triangle");
  const first = suggestions(page).first();
  await expect(first).toContainText("Lines 14 and 15 never run.");
  const [more, call] = [Number((await first.textContent()).match(/kills (\d+) more/)[1]), await first.locator(".call").textContent()];
  const killed = Number((await meter(page, "Mutants").textContent()).match(/\d+/)[0]);
  await button(first, "Add").click();
  await expect(results(page).nth(16)).toContainText(call);
  await expect(results(page).nth(16)).toBeInViewport();
  await expect(results(page).nth(16).locator(".chip")).toHaveCount(3);
  await expect(lines(page, "missed")).toHaveText([/SCALENE/]);
  await patiently(meter(page, "Mutants")).toContainText(`${killed + more} of`);
});

test("a block that no counted test has is suggested, and a typed call can stand in for it", async ({ page }) => {
  await open(page, "triangle", "&criterion=ecc");
  await expect(meter(page, "Model")).toHaveText("Model 12 of 12 blocks");
  const row = results(page).filter({ hasText: "classify(0, 0, 0)" });
  await row.getByRole("checkbox").uncheck();
  await expect(meter(page, "Model")).toHaveText("Model 9 of 12 blocks");
  await meter(page, "Model").click();
  await expect(page.getByRole("list", { name: "Blocks" }).locator(".missed")).toHaveText([/Side a/, /Side b/, /Side c/]);
  await type(page.getByLabel("A call to add as a test"), "classify(0, 0, 5)");
  await expect(meter(page, "Model")).toHaveText("Model 11 of 12 blocks");
  await settled(page);
  const missing = suggestions(page).filter({ hasText: "No test has" });
  await expect(missing.locator(".chip")).toHaveAttribute("data-block", "C3");
  await button(missing, "Add").click();
  await expect(meter(page, "Model")).toHaveText("Model 12 of 12 blocks");
});

test("when nothing is left it says so, and what is proved impossible", async ({ page }) => {
  await open(page, "maximum");
  while (await suggestions(page).count()) {
    const tests = await results(page).count();
    await button(suggestions(page).first(), "Add").click();
    await expect(results(page)).toHaveCount(tests + 1);
    await settled(page);
  }
  await expect(page.getByRole("group", { name: "Suggestions" })).toHaveText("Nothing is left to add. 1 mutant is equivalent: no input kills it.");
});
