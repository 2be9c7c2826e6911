// Typing and clicking change only what they were meant to.
import { button, criterion, expect, expectCounts, openDocument, openModel, pick, rows, saved, savedText, table, test } from "./support/page.mjs";

const DISK = 'FS: FAT, NTFS\nSize: 10, 100, 5000\nIF [FS] = "FAT" THEN [Size] <= 100;\n';
const stars = (page) => page.locator(".block:has(.star[aria-pressed=true])").evaluateAll((all) => all.map((each) => each.dataset.block));

async function typeOver(page, label, text) {
  await page.getByLabel(label).selectText();
  await page.keyboard.type(text);
}

test("a name shows as it is typed, and what was half typed leaves no trace in a rule", async ({ page }) => {
  await openModel(page, DISK);
  const before = await savedText(page);
  await typeOver(page, "Name of block B3", "40");
  await expect(table(page)).toContainText("40");
  await page.keyboard.type("00\n");
  await expect.poll(() => savedText(page)).toBe(before.replace("5000", "4000"));
  await page.getByLabel("Add blocks to B").pressSequentially("50\n");
  await expectCounts(page, { ACoC: 7 });
  await typeOver(page, "Name of block A1", "exFAT");
  for (let step = 0; step < 8; step++) await page.keyboard.press("Control+z");
  await expect.poll(() => savedText(page)).toBe(before);
});

test("Escape, and a name that is refused, bring back the old name", async ({ page }) => {
  await openDocument(page, '[[models]]\nkept = [["Win"]]\n[[models.characteristics]]\nname = "OS"\nblocks = ["Win10", "Win11"]\n');
  const before = await savedText(page);
  await typeOver(page, "Name of block A2", "Win10");
  await expect(saved(page)).toHaveCount(0);
  await page.keyboard.press("Tab");
  await expect(page.getByLabel("Name of block A2")).toHaveValue("Win11");
  for (const label of ["Name of block A1", "Name of characteristic A", "Title of the document"]) {
    await typeOver(page, label, "Wine");
    for (let left = 4; left > 0; left--) await page.keyboard.press("Backspace");
    await page.keyboard.press("Escape");
    await expect.poll(() => savedText(page)).toBe(before);
  }
  await expect(button(page, "Undo")).toBeDisabled();
  await page.getByLabel("Name of block A1").press("End");
  for (const key of ["Backspace", "Backspace", "7", "Enter"]) await page.keyboard.press(key);
  await expect.poll(() => savedText(page)).toBe(before.replace("Win10", "Win7"));
});

test("a repeated block is skipped, and text that is not added yet has its own undo and outlasts a reload", async ({ page }) => {
  await openModel(page, "A: x, y\nB: 1, 2\n");
  const field = page.getByLabel("Add blocks to A");
  await field.pressSequentially("x, z, w, v");
  await expect(saved(page)).toHaveCount(0);
  await page.keyboard.press("Control+z");
  await expect(field).not.toHaveValue(/v/);
  await field.fill("u");
  await page.reload();
  await expect.poll(() => savedText(page)).toContain('["x", "y", "z", "w", "u"]');
  await expectCounts(page, { ACoC: 10 });
  await page.goto("./#example=letters-and-digits");
  await page.getByLabel("Add blocks to C").fill("z");
  await page.reload();
  await expectCounts(page, { ACoC: 18 });
});

test("nothing moves between press and release", async ({ page }) => {
  await openModel(page, "A: x, y\nB: 1, 2\n");
  await page.getByLabel("Add blocks to B").pressSequentially("a longer name, one more, and the last of them all");
  const add = button(page, "+ Characteristic");
  const before = await add.boundingBox();
  await page.mouse.move(before.x + 10, before.y + 10);
  await page.mouse.down();
  await page.waitForTimeout(300);
  expect(await add.boundingBox()).toEqual(before);
  await expect(page.getByLabel("Name of block B5")).toHaveCount(0);
  await page.mouse.up();
  await expect(page.getByLabel("Name of characteristic C")).toBeFocused();
  await expect(page.getByLabel("Name of block B5")).toHaveValue("and the last of them all");
});

test("a double click acts once, but on Undo it takes two steps", async ({ page }) => {
  await openModel(page, 'A: a, b, c\nB: d, e\n[A] <> "a" OR [B] = "d";\n[A] <> "b" OR [B] = "d";\n');
  await button(page, "Delete rule 1").dblclick();
  await expectCounts(page, { ACoC: 5 });
  await button(page, "+ Characteristic").dblclick();
  await expect(page.getByLabel("Name of characteristic C")).toBeFocused();
  await expect(page.locator(".characteristic")).toHaveCount(3);
  await button(page, "Undo").dblclick();
  await expectCounts(page, { ACoC: 4 });
});

test("no button discards text that cannot be read yet", async ({ page }) => {
  await openModel(page, DISK);
  await pick(page, "Options", "Keep these");
  await button(page, "Text").click();
  const text = page.getByLabel("The document as text");
  const unfinished = `${await text.inputValue()}\nnotes = "unfini`;
  await text.fill(unfinished);
  await pick(page, "Options", "Stop keeping any");
  await expect(page.locator(".notice")).toContainText("text has an error");
  await expect(text).toHaveValue(unfinished);
});

test("starring and deleting leave the other base choices, and a move is said", async ({ page }) => {
  await openModel(page, 'A: ~bad, a, b, c\nB: d, e\nC: f, g\nIF [A] = "a" THEN [B] = "e";\nIF [A] = "b" THEN [B] = "d";\n');
  await expect.poll(() => stars(page)).toEqual(["A2", "B2", "C1"]);
  await pick(page, /^A2: /, "Delete the block");
  await expect(page.locator(".notice")).toContainText("Base test 1 had to move: from “a” to A3 “c”.");
  await expect.poll(() => stars(page)).toEqual(["A3", "B2", "C1"]);
  await button(page, "Undo").click();

  await button(page, "+ Characteristic").click();
  await page.locator("[data-block=C2] .star").click();
  await expect.poll(() => stars(page)).toEqual(["A2", "B2", "C2"]);
  await page.getByLabel("Add blocks to D").pressSequentially("h\n");
  await criterion(page, "BCC").click();
  await expect.poll(async () => (await rows(page))[0]).toBe("a|e|g|h");
});

test("pasted tests are counted as they were kept", async ({ page }) => {
  await openModel(page, DISK);
  await criterion(page, "BCC").click();
  await pick(page, "Options", "Paste tests");
  await page.getByLabel("Pasted text").fill("FS\tSize\nFAT\t5000\nNTFS\t100\nFAT\t5000\nNTFS\t100\n");
  await button(page, "Keep these tests").click();
  await expect(page.locator(".notice")).toContainText(/One test is kept.*repeats of a kept test: 1.*invalid: 2.*goes against rule 1/);
  await button(page, "Options").click();
  await expect(page.getByRole("heading", { name: "1 kept for ECC, PWC and TWC" })).toBeVisible();
});
