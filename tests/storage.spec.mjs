import { button, downloaded, expect, expectCounts, openExample, openModel, pasteModel, pick, saved, savedTitles, test } from "./support/page.mjs";

const LETTERS = "./#example=letters-and-digits";
const addBlock = (page, name) => page.getByLabel("Add blocks to C").pressSequentially(`${name}\n`);

async function share(page) {
  await button(page, "Share").click();
  await expect(page).toHaveURL(/#1\./);
  return page.url();
}

function drop(page, name, text) {
  return page.evaluate(([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, [name, text]);
}

test("Back and Forward move between shared links", async ({ page }) => {
  await page.goto(LETTERS);
  await addBlock(page, "z");
  const first = await share(page);
  await addBlock(page, "w");
  await expect(page).not.toHaveURL(/#/);
  await share(page);
  await page.goBack();
  await expect(page).toHaveURL(first);
  await expectCounts(page, { ACoC: 18 });
  await page.goForward();
  await expectCounts(page, { ACoC: 24 });
});

test("a cut link says so and leaves a working page", async ({ page, stranger }) => {
  await page.goto(LETTERS);
  await stranger.goto((await share(page)).slice(0, -9));
  await expect(stranger.getByRole("alert")).toContainText(/cut|damaged/);
  await expectCounts(stranger, { ACoC: 64 });
});

test("work is saved at once, and a link never replaces it", async ({ page }) => {
  await page.goto(LETTERS);
  await page.getByLabel("Title of the document").fill("Mine");
  await addBlock(page, "z");
  await page.reload();
  await expectCounts(page, { ACoC: 18 });
  await page.goto("./#example=four-parameters");
  await addBlock(page, "e");
  await expectCounts(page, { ACoC: 60 });
  expect(await savedTitles(page)).toEqual(["Four parameters", "Mine"]);
  await pick(page, "File", /^Mine/);
  await expectCounts(page, { ACoC: 18 });
});

test("a reload in the middle of a word keeps every letter, even of text that cannot be read yet", async ({ page }) => {
  await page.goto(LETTERS);
  await page.getByLabel("Name of block A1").pressSequentially("half");
  await page.reload();
  await expect(page.getByLabel("Name of block A1")).toHaveValue(/half/);
  await button(page, "Text").click();
  await page.getByLabel("The document as text").press("Control+End");
  await page.keyboard.type('\nnotes = "unfini');
  await page.reload();
  await expect(page.getByLabel("The document as text")).toHaveValue(/half[^]*notes = "unfini$/);
});

test("two tabs on one document keep both versions", async ({ page, context }) => {
  await page.goto(LETTERS);
  await page.getByLabel("Title of the document").fill("Both");
  await expect(saved(page)).toBeVisible();
  const other = await context.newPage();
  await other.goto("./");
  await other.getByLabel("Title of the document").fill("Second tab");
  expect(await savedTitles(other)).toEqual(["Second tab"]);
  await page.getByLabel("Title of the document").fill("First tab");
  await expect(page.getByText("Another tab has changed this document")).toBeVisible();
  expect(await savedTitles(page)).toEqual(["First tab", "Second tab"]);
});

for (const [fault, sabotage] of Object.entries({
  full: () => {
    for (let size = 1 << 22, key = 0; size > 0; key++) {
      try { localStorage.setItem(`other${key}`, "x".repeat(size)); } catch { size >>= 1; }
    }
  },
  blocked: () => Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } }),
})) {
  test(`${fault} storage is said aloud, and the tab keeps the work`, async ({ page }) => {
    await page.addInitScript(sabotage);
    await page.goto(LETTERS);
    await addBlock(page, "z");
    await expect(page.getByRole("alert")).toContainText("storage is full or blocked");
    await openExample(page, "Ten switches");
    await expectCounts(page, { ACoC: 1024 });
    await page.goBack();
    await expectCounts(page, { ACoC: 18 });
  });
}

test("a saved file opens again, by the chooser and by a drop", async ({ page, stranger }) => {
  await page.goto("./#example=triangle");
  const text = await downloaded(page, "Save the document", "File");
  expect(text).toContain("public class Triangle");
  await stranger.goto(new URL(LETTERS, page.url()).href);
  await stranger.locator("input[type=file]").setInputFiles({ name: "t.toml", mimeType: "text/plain", buffer: Buffer.from(text) });
  await expectCounts(stranger, { MBCC: 14 });
  await drop(page, "модель.txt", "\ufeffНапиток: чай, кофе\r\n温度: 熱い, 冷たい, ぬるい\r\n");
  await expectCounts(page, { ACoC: 6 });
  await expect(page.getByLabel("Title of the document")).toHaveValue("модель");
});

test("Java opens as a document, pasted or as a file that Notepad saved as Unicode", async ({ page }) => {
  const java = "static int sign(long n) {\n  return n < 0 ? -1 : 1;\n} // the end\n";
  await page.goto("./");
  await pasteModel(page, java);
  await expect(page.getByText("int sign(long n)", { exact: true })).toBeVisible();
  const buffer = Buffer.from(`\ufeff${java.replace("sign", "größe")}`, "utf16le");
  await page.locator("input[type=file]").setInputFiles({ name: "Size.java", mimeType: "text/plain", buffer });
  await expect(page.getByText("int größe(long n)", { exact: true })).toBeVisible();
});

test("of several pasted methods one is picked in sight, and typing goes on in the condition", async ({ page }) => {
  await page.goto("./");
  await pasteModel(page, "class Post {\n  static int cost(boolean express) { return 1; }\n  static int days(int km) { return 2; }\n}");
  await button(page, "Suggest from the types").click();
  await expect(page.locator(".notice")).toContainText("It is not clear which function");
  await page.getByRole("combobox").selectOption("Post.cost");
  await expect(page.getByText("It is not clear which function")).toHaveCount(0);
  await button(page, "+ True or false").click();
  await expect(page.locator("#characteristic-0")).toBeFocused();
  await page.keyboard.type("Fast\nexpress");
  await expect(page.getByLabel("True when")).toHaveValue("express");
});

test("a PICT model with a mistake stays in the dialog, and a good one exports again", async ({ page }) => {
  const model = 'Ticket: single, return, ~expired\nSeat: window | pane, aisle (3)\nIF [Tiket] = "return" THEN [Seat] = "aisle";\n';
  await page.goto("./");
  await pasteModel(page, model);
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(/Line 3.*Did you mean “Ticket”/);
  await page.getByLabel("Pasted text").fill(model.replace("Tiket", "Ticket"));
  await button(page.getByRole("dialog"), "Open").click();
  await expectCounts(page, { ACoC: 5 });
  expect(await downloaded(page, "for PICT")).toMatch(/~expired[^]*window ?\| ?pane, aisle \(3\)[^]*\[Ticket\]/);
});

test("awkward names stay text in every export", async ({ page }) => {
  await openModel(page, "# PICT options: /a:^\nX: =1+1, <script>, a|b\n");
  await expectCounts(page, { PWC: 3 });
  const csv = await downloaded(page, "Download as CSV");
  expect(csv.startsWith("X\r\n")).toBe(true);
  expect(csv).not.toMatch(/^"?=1\+1/m);
  expect(await downloaded(page, "Download as Markdown")).toContain("a\\|b");
  expect(await downloaded(page, "Download as LaTeX")).toContain("\\textless");
  expect(JSON.parse(await downloaded(page, "Download as JSON"))).toEqual([{ X: "=1+1" }, { X: "<script>" }, { X: "a|b" }]);
  await pick(page, "Export", "Copy as TSV");
  await expect(page.getByText("The table is copied.")).toBeVisible();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toContain("=1+1");
  expect(copied).not.toMatch(/^"?=1\+1/m);
});
