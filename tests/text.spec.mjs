// Markup, formulas and quotes in every text of a document must reach every view as text.
import { button, downloaded, expect, expectCounts, openDocument, pick, test, workspace } from "./support/page.mjs";

/** Valid in a TOML literal string, and different for each field. */
const awkward = (field) => `=<u class="planted">${field}</u>&amp;|$_\`{count}`;
const inJava = (text) => JSON.stringify(text);

const DOCUMENT = `
format = 1
title = '${awkward("title")}'
notes = '${awkward("notes")}'
function = "Tag.wrap"
source = '''
public class Tag {
    // ${awkward("comment")}
    public static String wrap(String s, int n) {
        if (s.equals(${inJava(awkward("literal"))})) throw new IllegalStateException(s);
        return n > 0 ? ${inJava(awkward("result"))} + s : s;
    }
}
'''
calls = ['wrap(${inJava(awkward("call"))}, 0)']

[[faults]]
name = '${awkward("fault")}'
replace = "n > 0"
with = 'n > 1 /* ${awkward("with")} */'

[[models]]
name = '${awkward("model")}'
notes = '${awkward("model notes")}'
assume = 's != null /* ${awkward("assume")} */'
kept = [['${awkward("kept")}', "no"]]

[[models.characteristics]]
name = '${awkward("characteristic")}'
blocks = [
  { name = '${awkward("block")}', when = 's.equals(${inJava(awkward("literal"))})', aliases = ['${awkward("alias")}'] },
  { name = "rest", when = "otherwise", values = { s = '${inJava(awkward("value"))}' } },
]

[[models.characteristics]]
name = "Positive"
blocks = [{ name = "yes", when = "n > 0" }, { name = "no", when = "n <= 0" }]

[[models]]
name = "Another"
`;

test("text stays text in every view", async ({ page }) => {
  test.slow();
  const main = page.locator("main");
  const expectText = async (field) => {
    await expect(main).toContainText(`>${field}</u>&amp;|$_\`{count}`);
    await expect(page.locator(".planted, main u")).toHaveCount(0);
  };
  await openDocument(page, DOCUMENT);
  await expectCounts(page, { ACoC: 4 });
  await expect(page).toHaveTitle(`${awkward("title")} · Partwise`);
  for (const field of ["model", "characteristic", "block", "alias", "value", "kept"]) await expectText(field);

  const shown = { "Step by step": "block", "Run on the code": "result", Random: "block", Compare: "model" };
  for (const [view, field] of Object.entries(shown)) {
    await page.getByRole("tab", { name: view }).click();
    await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
    await expectText(field);
  }
  await workspace(page, "Design").click();
  await page.getByRole("tab", { name: "Check my answer" }).click();
  await page.getByRole("tabpanel").getByRole("textbox").fill(`rest\tyes\n${awkward("answer")}\tno`);
  await expectText("answer");
  await page.getByRole("tab", { name: "Tests", exact: true }).click();
  const [first] = JSON.parse(await downloaded(page, "Download as JSON"));
  expect(first[awkward("characteristic")]).toBe(awkward("block"));
  expect(await downloaded(page, "Download as CSV")).not.toMatch(/(^\ufeff?|,)"?=/m);

  await pick(page, "Export", /report/i);
  await expectText("title");
  await expectText("block");
  await button(page, "File").click();
  await expect(page.locator(".saved-document")).toContainText(awkward("title"));
  await expect(page.locator(".planted")).toHaveCount(0);
});
