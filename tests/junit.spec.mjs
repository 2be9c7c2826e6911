// The user's own JUnit classes in "Run on the code", and Java as files: tabs, pasting, folders and zips.
import fs from "node:fs";
import path from "node:path";
import { zip } from "../tools/zip.mjs";
import { button, downloaded, expect, expectAccessible, expectNoSidewaysScroll, newDocument, openDocument, pick, savedText, savedTitles, test, workspace } from "./support/page.mjs";
import { lines, meter, open, paste, patiently, results, settled, source, suggestions, tab } from "./support/run.mjs";

const IMPORTS = "import static org.junit.jupiter.api.Assertions.*;\nimport org.junit.jupiter.api.*;\n";
const STAMP = "public class Stamp {\n  static int price(int grams) {\n    if (Scale.isHeavy(grams))\n      return 160;\n    return 85;\n  }\n}\n";
const SCALE = "class Scale {\n  static boolean isHeavy(int grams) {\n    return grams > 20;\n  }\n}\n";
const testClass = (members) => `${IMPORTS}class StampTest {\n${members}\n}\n`;
const CHEAP = "  @Test void cheap() { assertEquals(85, Stamp.price(20)); }";
const PROJECT = {
  "post/pom.xml": "<project/>",
  "post/src/main/java/Stamp.java": STAMP,
  "post/src/main/java/Scale.java": SCALE,
  "post/src/main/java/module-info.java": "module post {}",
  "post/src/test/java/StampTest.java": testClass(CHEAP),
  "post/target/generated-sources/Made.java": "class Made {}",
};

const files = (page) => page.getByRole("tablist", { name: "Java files" }).getByRole("tab");
const row = (page, name) => results(page).filter({ hasText: name });
const choose = (page, ...chosen) =>
  page.locator("input[type=file]").setInputFiles(chosen.map(([name, content]) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) })));

async function openStamp(page, members = CHEAP) {
  const code = `// File: Stamp.java\n${STAMP}// File: Scale.java\n${SCALE}`;
  await openDocument(page, `title = 'Post'\nsource = ${JSON.stringify(code)}\njunit = ${JSON.stringify(testClass(members))}\n[[models]]`);
  await workspace(page, "Run on the code").click();
  await settled(page);
}

/** Writes the project to disk, and gives its folder. */
function writeProject() {
  for (const [name, text] of Object.entries(PROJECT)) {
    fs.mkdirSync(path.dirname(test.info().outputPath(name)), { recursive: true });
    fs.writeFileSync(test.info().outputPath(name), text);
  }
  return test.info().outputPath("post");
}

async function expectProject(page) {
  await expect(files(page)).toHaveText(["Scale.java", "Stamp.java", "StampTest.java"]);
  await expect(page.getByLabel("Title of the document")).toHaveValue("post");
  await patiently(results(page)).toHaveText([/cheap.*✓/]);
}

test("each test has its verdict, message, line and blocks, and Add writes what the model misses", async ({ page }) => {
  await open(page, "account-junit", "&criterion=ecc");
  await expect(results(page)).toHaveText([/^1takesPart.*✓/, /^2takesEverything.*✓/, /^3refusesZero.*✓/, /^4refusesNegative.*✕/]);
  await expect(row(page, "takesEverything").locator(".chip")).toHaveText(["active", "all of it"]);
  await expect(row(page, "refusesNegative")).toContainText("Unexpected exception type thrown");
  await expect(meter(page, "Model")).toHaveText(/^Model 5 of 7/);
  await expect(lines(page, "missed")).toHaveText([/return 0/, /frozen = true/]);
  await expectAccessible(page);

  await button(row(page, "refusesNegative"), /^line 34$/i).click();
  await expect(tab(page, "AccountTest.java")).toHaveAttribute("aria-selected", "true");
  await expect(source(page)).toBeFocused();
  await expect(lines(page, "covered")).toHaveCount(0);

  await expect(suggestions(page).first().locator(".call")).toHaveText(/withdraw\(\d+\)$/);
  await button(suggestions(page).filter({ hasText: "too much" }).first(), "Add").click();
  await expect(results(page)).toHaveCount(5);
  await expect(results(page).last()).toContainText(/too much.*✓/);
  await expect(meter(page, "Model")).not.toHaveText(/^Model 5 of 7/);
  expect((await downloaded(page, "AccountTest.java")).match(/@Test/g)).toHaveLength(5);
  await page.keyboard.press("ControlOrMeta+Z");
  await expect(results(page)).toHaveCount(4);
});

test("the tests come from the model, the class or both, and the choice survives a reload", async ({ page }) => {
  await open(page, "account-junit", "&criterion=ecc");
  await page.getByLabel("Method to measure").selectOption("All methods");
  await expect(meter(page, "Statements")).toHaveText(/^Statements 8 of 10/);
  await expect(page.locator(".run-methods li")).toHaveText(["deposit 2 of 2", "withdraw 5 of 6", "freeze 0 of 1", "balance 1 of 1"]);
  await button(page.locator(".run-methods"), /withdraw/).click();
  await expect(page.getByRole("img", { name: /^Flow graph of .*withdraw/ })).toBeVisible();
  await expect(meter(page, "Statements")).toHaveText(/^Statements 5 of 6/);
  await button(page, "The model").click();
  await patiently(results(page)).toHaveCount(5);
  await button(page, "Both").click();
  await patiently(results(page)).toHaveCount(9);
  await page.reload();
  await patiently(results(page)).toHaveCount(9);
  await expect(meter(page, "Model")).toHaveText(/^Model 7 of 7/);
});

test("results follow each keystroke, and stay while the class is broken", async ({ page }) => {
  await openStamp(page);
  await tab(page, "StampTest.java").click();
  await page.locator(".cm-line", { hasText: "cheap" }).click();
  await page.keyboard.press("End");
  await page.keyboard.type("\n@Test void dear() { assertEquals(150, Stamp.price(");
  await expect(page.getByText("The code has an error.")).toBeVisible();
  await expect(page.locator("#pane-code").getByRole("alert").first()).toContainText(/line [56]/i);
  await expect(page.locator(".run")).toHaveClass(/stale/);
  await expect(row(page, "cheap")).toContainText("✓");
  await page.keyboard.type("21)); }");
  await expect(row(page, "dear")).toContainText("expected: <150> but was: <160>");
  await expect(page.locator(".run")).not.toHaveClass(/stale/);
});

test("tests that assert nothing, are skipped or cannot run are called that, and a fixed clock is pointed out", async ({ page }) => {
  const members = [
    "@Test void idle() { Stamp.price(1); }",
    "@Test @Disabled void later() { fail(); }",
    "@Test void mocked() { assertNotNull(org.mockito.Mockito.mock(Scale.class)); }",
    "@Test void today() { assertTrue(java.time.LocalDate.now().getYear() > 2000); }",
  ];
  await openStamp(page, members.join("\n"));
  await expect(row(page, "idle")).toContainText("asserts nothing");
  await expect(row(page, "later")).toContainText("skipped");
  await expect(row(page, "mocked")).toContainText("not supported");
  await expect(row(page, "today")).toContainText("✓");
  await expect(page.getByText("The code reads the clock")).toBeVisible();
  await expect(meter(page, "Mutants")).toHaveText(/^Mutants 0 of/);
  await expectAccessible(page);
});

test("marks and errors are in their file's tab, whose name follows its class", async ({ page }) => {
  await openStamp(page);
  await expect(lines(page, "missed")).toHaveText([/return 160/]);
  await expect(suggestions(page).first()).toContainText(/line 4\b/i);
  await tab(page, "Scale.java").click();
  await expect(source(page)).not.toContainText("File:");
  await expect(page.locator(".cm-line:is(.covered, .partly, .missed)")).toHaveText([/grams > 20/]);
  await paste(page, SCALE.replace("Scale", "Balance"));
  await expect(files(page)).toHaveText(["Stamp.java !", "Balance.java", "StampTest.java"]);
  await button(page, "Stamp.java, line 3").first().click();
  await expect(page.locator(".cm-lintRange-error")).toHaveText("Scale");
  await page.keyboard.press("ControlOrMeta+Z");
  await expect(tab(page, "Scale.java")).toHaveAttribute("aria-selected", "true");

  await pick(page, "Java files", "Remove Scale.java");
  await expect(files(page)).toHaveCount(2);
  await button(page, "Take it back").click();
  await pick(page, "Java files", "New file");
  await expect(source(page)).toBeFocused();
  await page.keyboard.type("enum Zone {}");
  await expect(files(page)).toHaveText(["Stamp.java", "Scale.java", "Zone.java", "StampTest.java"]);
});

test("a class is started with one button, and a pasted one takes its place and never the code's", async ({ page }) => {
  await openDocument(page, `source = ${JSON.stringify(STAMP + SCALE)}\n[[models]]`);
  await workspace(page, "Run on the code").click();
  await expect(files(page)).toHaveCount(0);
  await button(page, "+ My JUnit class").click();
  await expect(page.getByText("The JUnit class has no tests yet.")).toBeVisible();
  await patiently(suggestions(page).first()).toBeVisible();
  await button(suggestions(page).first(), "Add").click();
  await expect(results(page)).toHaveText([/✓/]);
  await tab(page, "Stamp.java").click();
  await paste(page, testClass(CHEAP));
  await expect(results(page)).toHaveText([/cheap/]);
  await expect(files(page)).toHaveText(["Stamp.java", "StampTest.java"]);
  await expect.poll(() => savedText(page)).toContain(STAMP + SCALE);
});

test("tests that come first wait for their code", async ({ page }) => {
  await page.goto("./");
  await newDocument(page);
  await choose(page, ["StampTest.java", testClass(CHEAP)]);
  await expect(page.getByText("These tests need the code that they test.")).toBeVisible();
  await choose(page, ["Stamp.java", STAMP], ["Scale.java", SCALE]);
  await patiently(results(page)).toHaveText([/cheap.*✓/]);
  expect(await savedTitles(page)).toEqual(["StampTest"]);
});

test("code and tests that are pasted together, outside any field, are sorted and run", async ({ page }) => {
  await page.goto("./");
  await page.evaluate((text) => navigator.clipboard.writeText(text), STAMP + SCALE + testClass(CHEAP));
  await workspace(page, "Design").click();
  await page.keyboard.press("ControlOrMeta+V");
  await expect(files(page)).toHaveText(["Stamp.java", "StampTest.java"]);
  await patiently(results(page)).toHaveText([/cheap.*✓/]);
});

test("a zip opens as a project, and a newer file replaces its old one only when the user says so", async ({ page }) => {
  await page.goto("./");
  await choose(page, ["post.zip", zip(PROJECT)]);
  await expectProject(page);
  const newer = ["Scale.java", SCALE.replace(">", ">=")];
  await choose(page, newer);
  await expect(page.getByRole("dialog")).toContainText("It would replace Scale.java.");
  await button(page, "Cancel").click();
  expect(await savedText(page)).toContain("grams > 20");
  await choose(page, newer);
  await button(page, "Replace").click();
  await expect(results(page)).toHaveText([/expected: <85> but was: <160>/]);

  await choose(page, ["big.zip", zip({ "Big.java": " ".repeat(500_001) })]);
  await expect(page.getByText("This is more Java than Partwise opens at once")).toBeVisible();
  await choose(page, ["cut.zip", zip(PROJECT).subarray(0, 99)]);
  await expect(page.getByText("“cut.zip” cannot be unpacked.")).toBeVisible();
  await expect(files(page)).toHaveCount(3);
});

test("a project's folder is chosen in the File menu", async ({ page }) => {
  await page.goto("./");
  const chooser = page.waitForEvent("filechooser");
  await pick(page, "File", "Open a Java project’s folder");
  await (await chooser).setFiles(writeProject());
  await expectProject(page);
});

test("a project's folder is dropped on the editor", async ({ page, context }) => {
  await open(page, "maximum");
  const { x, y } = await source(page).boundingBox();
  const [browser, data] = [await context.newCDPSession(page), { items: [], files: [writeProject()], dragOperationsMask: 1 }];
  for (const type of ["dragEnter", "dragOver", "drop"]) await browser.send("Input.dispatchDragEvent", { type, x: x + 40, y: y + 20, data });
  await expectProject(page);
});

test("on a phone, a test's line leads to the code", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await page.emulateMedia({ colorScheme: "dark" });
  await open(page, "account-junit");
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);
  await button(row(page, "refusesNegative"), /^line \d+$/i).click();
  await expect(page.locator(".cm-line", { hasText: "IllegalArgumentException" })).toBeInViewport();
  await expectNoSidewaysScroll(page);
});
