import { expect, expectAccessible, openDocument, test, workspace } from "./support/page.mjs";
import { lines, meter, open, paste, patiently, results, settled, source, suggestions } from "./support/run.mjs";

const TWO = "class A { static int twice(int n) { return 3 * n; } static int half(int n) { return n / 2; } }";

test("without code the editor asks for Java, and pasted Java runs once its method is chosen", async ({ page }) => {
  await openDocument(page, "title = 'Empty'\n[[models]]");
  await workspace(page, "Run on the code").click();
  await expect(source(page)).toContainText("Paste or type Java here");
  await expectAccessible(page);
  await paste(page, TWO);
  await page.getByLabel("Methods of the source").selectOption({ index: 2 });
  await patiently(suggestions(page).first()).toContainText("half(");
});

test("Java pasted over the source stays in the document, and the run stays with its method", async ({ page }) => {
  await openDocument(page, "source = 'class A { static int twice(int n) { return 2 * n; } }'\ncalls = ['twice(4)']\n[[models]]");
  await workspace(page, "Run on the code").click();
  await expect(results(page)).toContainText(["8"]);
  await paste(page, TWO);
  await expect(results(page)).toContainText(["12"]);
});

test("an error shows at its place, while the marks stay on their lines and the results are greyed", async ({ page }) => {
  await open(page, "triangle");
  const missed = [/a == b \|\| b == c/, /ISOSCELES/, /SCALENE/];
  await expect(lines(page, "missed")).toHaveText(missed);
  await expect(page.locator(".cm-coverage").getByTitle("not covered")).toHaveText(["✕", "✕", "✕"]);
  await lines(page, "missed").last().click();
  await page.keyboard.press("End");
  await page.keyboard.type(" oops");
  await page.keyboard.press("ControlOrMeta+Home");
  await page.keyboard.type("\n\n");
  await expect(page.locator("#pane-code").getByRole("alert").first()).toContainText(/line (19|20)/i);
  await expect(page.locator(".cm-lintRange-error, .cm-lintPoint-error").first()).toBeAttached();
  await expect(lines(page, "missed")).toHaveText(missed.slice(0, 2));
  await expect(page.getByText("The code has an error.")).toBeVisible();
  await expect(page.locator(".run")).toHaveClass(/stale/);
  await expect(meter(page, "Edges")).toHaveText("Edges 5 of 8");
  await expectAccessible(page);

  await page.locator(".cm-line", { hasText: "oops" }).click();
  await page.keyboard.press("End");
  for (let letter = 0; letter < " oops".length; letter++) await page.keyboard.press("Backspace");
  await expect(lines(page, "missed")).toHaveText(missed);
  await patiently(suggestions(page).first()).toContainText("Lines 16 and 17 never run.");
});

test("the editor turns to the measured method, which stays chosen through an error", async ({ page }) => {
  const far = `class A {\nstatic int f(int n) { return g(n); }${"\n".repeat(200)}static int g(int n) { return n + 1; }\n}`;
  await openDocument(page, `function = 'f'\nsource = ${JSON.stringify(far)}\ncalls = ['f(1)']\n[[models]]`);
  await workspace(page, "Run on the code").click();
  await page.getByLabel("Method to measure").selectOption("g");
  await expect(lines(page, "covered")).toHaveText(/n \+ 1/);
  await expect(lines(page, "covered")).toBeInViewport();
  await lines(page, "covered").click();
  await page.keyboard.press("End");
  for (let letter = 0; letter < "; }".length; letter++) await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("+");
  await expect(page.getByText("The code has an error.")).toBeVisible();
  await page.keyboard.press("Backspace");
  await settled(page);
  await expect(page.getByRole("img", { name: /^Flow graph of g\./ })).toBeVisible();
});

test("the source is a plain text box until the editor has loaded", async ({ page, context }) => {
  await context.route(/\/editor-[^/]*\.js$/, () => {});
  await open(page, "maximum");
  const box = page.locator("textarea#source");
  await box.fill((await box.inputValue()).replace("return b", "return 77"));
  await expect(results(page).filter({ hasText: "77" })).toHaveCount(1);
});
