// The browser's stack is smaller than the command line's, so the deepest inputs are tried there too.
import { expect, openDocument, test } from "./support/page.mjs";

const documentOf = ({ body = "return x;", when = "x > 0", rules = "" }) => `
source = '''class Deep { static int f(int x) { ${body} } }'''
[[models]]
constraints = '''${rules}'''
characteristics = [{ name = "A", when = "${when}" }, { name = "B", blocks = ["p", "q"] }]
`;

for (const [name, parts, outcome] of [
  ["200 nested statements run", { body: `${"if (x > 0) { ".repeat(200)} x++; ${"}".repeat(200)} return x;` }, "4 unconfirmed"],
  ["200 nested calls run", { body: `return ${"Math.abs(".repeat(200)}x${")".repeat(200)};` }, "4 unconfirmed"],
  ["a rule of 100,000 terms holds", { rules: `[B] = "p"${' OR [B] = "p"'.repeat(100_000)};` }, "2 unconfirmed"],
  ["a sum of 100,000 terms is refused", { body: `return x${"+x".repeat(100_000)};` }, "more than 500 levels"],
]) {
  test(name, async ({ page }) => {
    await openDocument(page, documentOf(parts));
    await page.getByRole("tab", { name: "Run on the code" }).click();
    await expect(page.getByText(outcome).first()).toBeVisible();
  });
}
