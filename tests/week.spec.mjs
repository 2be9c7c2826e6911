// A course week: the lecturer sets a sheet, students hand it in, and the class is marked.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { inflateSync } from "node:zlib";
import { codeOf, handInOf, moodlePath } from "../tools/hand-ins.mjs";
import { unzipped, zip } from "../tools/zip.mjs";
import { PROGRAM } from "./support/command.mjs";
import { button, expect, expectAccessible, expectNoSidewaysScroll, openDocument, pick, test, workspace } from "./support/page.mjs";
import { expectReadable } from "./support/readable.mjs";

test.use({ actionTimeout: 60_000 });

const fixture = (name) => fs.readFileSync(new URL(`fixtures/format-1/${name}`, import.meta.url), "utf8");
const patiently = expect.configure({ timeout: 60_000 });
const tab = (page, name) => page.getByRole("tab", { name });
const student = (page, name) => page.getByRole("row", { name: new RegExp(`^${name} `) }).locator("td");
const drop = (page, name, content) => page.locator("input[type=file]:not(#answer-file)").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return fs.readFileSync(await file.path());
}

async function inspect(page) {
  await expectAccessible(page);
  await expectNoSidewaysScroll(page);
  await expectReadable(page);
}

const RING_TEST = `import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.Test;
class RingTest {
  @Test void goesRound() {
    Ring ring = new Ring();
    assertThrows(IllegalStateException.class, () -> ring.take());
    for (int item = 0; item < 3; item++) assertTrue(ring.put(item));
    assertFalse(ring.put(9));
    for (int item = 0; item < 5; item++) { assertEquals(item, ring.take()); ring.put(item + 3); }
  }
}`;

/** Base choice for the triangle, whose base test is A1 B1 C1. */
const TRIANGLE = ["A1 B1 C1", ...[2, 3, 4].flatMap((block) => [`A${block} B1 C1`, `A1 B${block} C1`, `A1 B1 C${block}`])];
const without = (block) => ({ Text: TRIANGLE.filter((row) => !row.includes(block)).join("\n") });

test("a week is set, answered, handed in and marked, and the planted mistake comes first", async ({ page, stranger }) => {
  test.setTimeout(300_000);
  await page.goto("./#example=triangle&criterion=bcc");
  await pick(page, "Export", "Make an exercise");
  await page.getByRole("textbox", { name: "Hints" }).fill("A secret hint");
  await button(page, "Add to the sheet").click();
  await page.getByLabel("Title of the document").fill("Week 3");
  await pick(page, "+ Built-in", /^JUnit tests for a ring buffer/);
  await pick(page, "+ Different for each student", /ACoC/);
  for (const [number, points] of [[1, "5"], [2, "4"]]) await page.getByLabel(`Points of question ${number}`).fill(points);
  await button(page, "Assessed").click();
  await expect(page.getByText("Design gives the answer to anyone who types the model in.")).toBeVisible();
  await patiently(page.getByText("✓ can be solved")).toHaveCount(3);
  await inspect(page);
  const link = await page.getByLabel("Link for students").inputValue();
  const held = inflateSync(Buffer.from(link.match(/#1\.([\w-]+)/)[1], "base64url")).toString();
  expect(held).toContain("class Ring");
  for (const secret of ["secret hint", "one place early", "refusesAFourthItem", "Geometry"]) expect(held).not.toContain(secret);

  await stranger.goto(link);
  await stranger.getByRole("textbox", { name: "Your tests" }).fill(TRIANGLE.join("\n"));
  await expect(stranger.getByText("10 tests were read.")).toBeVisible();
  await expect(button(stranger, /^(Check|Give me a hint|Show a solution|Open in Design)$/)).toHaveCount(0);
  await button(stranger, /^Next question/).click();
  await stranger.locator("#answer-file").setInputFiles({ name: "RingTest.java", mimeType: "text/plain", buffer: Buffer.from(RING_TEST) });
  await patiently(stranger.getByText("One test was read.")).toBeVisible();
  await inspect(stranger);
  await tab(stranger, "Question 3").click();
  await stranger.getByLabel("Your name").fill("Student 1");
  await stranger.keyboard.press("Enter");
  await stranger.getByRole("textbox", { name: "Number" }).fill("1");
  await workspace(stranger, "Design").click();
  await expect(stranger.getByLabel("Title of the document")).not.toHaveValue("Week 3");
  await stranger.goto(`${link.split("#")[0]}#exercises`);
  await stranger.getByRole("link", { name: "Week 3" }).click();
  await tab(stranger, "Hand in").click();
  await expect(stranger.getByText("answered", { exact: true })).toHaveCount(3);
  await inspect(stranger);
  const file = (await download(stranger, "Download the hand-in")).toString();

  // On a device that has none of the answers, the file brings them back.
  await stranger.evaluate(() => localStorage.clear());
  await stranger.reload();
  await stranger.goto(link);
  await tab(stranger, "Question 1").click();
  await drop(stranger, "mine.txt", file);
  await expect(stranger.getByRole("textbox", { name: "Your tests" })).toHaveValue(TRIANGLE.join("\n"));

  const own = handInOf(file);
  const by = (name, first, second = own.answers[1]) => codeOf({ ...own, name, answers: [first, second, null] });
  const files = { [moodlePath("Student 1", 101)]: file };
  for (let number = 2; number <= 12; number++) files[moodlePath(`Student ${number}`, 100 + number)] = by(`Student ${number}`, without(number <= 9 ? "A4" : "C3"));
  files[moodlePath("Student 13", 113)] = by("Student 13", own.answers[0], { Text: RING_TEST.replace("Ring ring", "while (new Ring().put(1)) {} Ring ring") });
  files[moodlePath("Student 14", 114)] = by("Student 2", own.answers[0]);
  files[moodlePath("Student 15", 115)] = file.slice(0, -30);
  files[moodlePath("=1+1", 116)] = by("=1+1", own.answers[0]);
  await button(page, "Mark hand-ins").click();
  await drop(page, "submissions.zip", zip(files));
  await patiently(page.locator(".marks-status")).toHaveText(/13 hand-ins marked.*1 needs your mark.*2 files set aside/);
  await expect(page.locator(".marks-mistakes li").first()).toHaveText(/^8\s*Question 1\s*No test has Side a: < 0/);
  await expect(student(page, "Student 2")).toHaveText(["4.5", "4", "0", "8.5"]);
  await expect(student(page, "Student 13")).toHaveText(["5", "?", "0", "?"]);
  await inspect(page);
  await button(page, "Present these").click();
  await expect(page.getByRole("dialog")).toContainText("Side a: < 0");
  await expect(page.getByRole("dialog")).not.toContainText(/Student \d/);
  await page.keyboard.press("Escape");
  await button(page, "2 files set aside").click();
  await expect(page.getByRole("dialog").locator("li")).toHaveText([/drawn for “Student 2”/, /damaged or cut short/]);
  await page.keyboard.press("Escape");

  const grades = (await download(page, "Download the grades")).toString();
  expect(grades).toMatch(/Participant 102,.*8\.5/);
  expect(grades).not.toMatch(/Participant 11[345]|[,"]=1\+1/);
  await button(page, "The sheet").click();
  const paths = ["sheet.toml", "class.zip"].map((name) => test.info().outputPath(name));
  fs.writeFileSync(paths[0], await download(page, "Download your own copy"));
  fs.writeFileSync(paths[1], zip(files));
  const command = spawnSync(PROGRAM, ["mark", ...paths, "--format", "csv"], { encoding: "utf8" });
  expect([command.status, command.stdout]).toEqual([1, grades]);

  await button(page, "Mark hand-ins").click();
  await button(page, "Student 13").click();
  await expect(page.getByRole("dialog")).toContainText("did not finish");
  await page.getByLabel("Mark for question 2").fill("2,5");
  await page.keyboard.press("Enter");
  await inspect(page);
  await page.reload();
  await drop(page, "submissions.zip", zip(files));
  await patiently(student(page, "Student 13")).toHaveText(["5", "2.5*", "0", "7.5"]);
  const feedback = Object.entries(unzipped(await download(page, "Feedback for each student")));
  expect(feedback.find(([name]) => name.startsWith("Student 2_102_"))[1]).toContain("Side a: < 0");
});

test("on a practice sheet a look at the solution goes into the hand-in, on a phone too", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 800 });
  await page.emulateMedia({ colorScheme: "dark" });
  await openDocument(page, fixture("sheet.toml").replace("assessed = true", ""));
  await patiently(page.getByLabel("Link for students")).toBeVisible();
  await inspect(page);
  await button(page, "Preview").click();
  await tab(page, "Question 4").click();
  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Show a solution").click();
  await expect(page.getByRole("heading", { name: "A solution" })).toBeVisible();
  await inspect(page);
  await tab(page, "Hand in").click();
  await page.getByLabel("Your name").fill("s1234");
  await button(page, "Copy it as a code").click();
  const code = await page.evaluate(() => navigator.clipboard.readText());
  expect(handInOf(code)).toMatchObject({ name: "s1234", seen: [3] });
  await button(page, "The sheet").click();
  await button(page, "Mark hand-ins").click();
  await drop(page, "code.txt", code);
  await patiently(page.locator(".marks-status")).toContainText("1 hand-in marked");
  await inspect(page);
  await button(page, "s1234").click();
  await expect(page.getByRole("dialog")).toContainText("The solution was looked at first.");
  await inspect(page);
});

test("a sheet's link, a student's answers and a lecturer's marks of format 1 open", async ({ page, stranger }) => {
  const { link, student: answers, lecturer } = JSON.parse(fixture("week.json"));
  await stranger.addInitScript((storage) => Object.assign(localStorage, storage), answers);
  await stranger.goto(`${process.env.PARTWISE_URL}${link}`);
  await tab(stranger, "Hand in").click();
  expect(handInOf((await download(stranger, "Download the hand-in")).toString())).toEqual(handInOf(fixture("hand-in.partwise.txt")));

  await page.addInitScript((storage) => localStorage.length || Object.assign(localStorage, storage), lecturer);
  await page.goto("./");
  await button(page, "Mark hand-ins").click();
  await drop(page, "hand-in.partwise.txt", fixture("hand-in.partwise.txt"));
  await patiently(student(page, "Student 7")).toHaveText(["2", "1.6", "1", "0.5*", "3.11", "8.21"]);
});
