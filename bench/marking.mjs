// Times the marking of a class, from the drop of Moodle's zip to the table of marks, and the same on the command line.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { blankHandIn, codeOf, moodlePath } from "../tools/hand-ins.mjs";
import { zip } from "../tools/zip.mjs";
import { MODEL, SOURCE, TESTS } from "./cart.mjs";
import { close, visit } from "./visit.mjs";

const PROGRAM = path.join(import.meta.dirname, "../target/release/partwise");
const FAULTS = [["count > 99", "count > 100"], ["percent > 50", "percent >= 50"], ["sum > 10000", "sum > 20000"], [">= 5000", ">= 9000"], ["35 * pieces", "35"], ["member && ", ""]];
const question = (/** @type {string} */ keys) => `[[sheet.questions]]\npoints = 2\n${keys}\n`;
const SHEET = `format = 1\ntitle = "Week 3"\n[sheet]\nassessed = true\n${[
  'built_in = "ticket-ages"',
  'built_in = "list-values"',
  'built_in = "leap-years"',
  'drawn = true\nexercise = { kind = "suite" }',
  `source = ${JSON.stringify(SOURCE)}\njunit = ${JSON.stringify(TESTS)}\nexercise = { kind = "junit" }
faults = [${FAULTS.map(([old, by]) => `{ name = "${old}", replace = "${old}", with = "${by}" }`)}]
${MODEL.replaceAll("[[models", "[[sheet.questions.models")}`,
].map(question).join("")}`;

/**
 * No two students have the same JUnit class, and one in 40 has a test that never ends.
 * @param {number} at
 */
function answers(at) {
  const endless = at % 40 === 39 ? "@Test void waits() { while (new Cart(true).subtotal() == 0) {} }" : "";
  const junit = TESTS.replace("class CartTest {", `class CartTest { ${endless}`).replaceAll('"pen"', `"pen ${at}"`);
  const values = [`([3, 1], ${at % 4})`, "([], 1)", "([1], 1)", `([3, ${at}], 1)`, "([1, 1], 1)"].join("\n");
  const pairs = ["A1 B1 C1", "A1 B2 C2", "A2 B1 C2", "A2 B2 C1"].slice(at % 2).join("\n");
  return [{ Inputs: [`${60 + (at % 8)}`] }, { Text: values }, { Marks: [[[0, 1], [1, 0], [2, at % 2]]] }, { Text: pairs }, { Text: junit }];
}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "partwise-bench-"));
const [sheet, upload] = ["sheet.toml", "class.zip"].map((name) => path.join(folder, name));
fs.writeFileSync(sheet, SHEET);

async function opened() {
  const { page } = await visit("exercises", 1);
  await page.locator("input[type=file]").setInputFiles(sheet);
  await page.getByLabel("Link for students").waitFor();
  return page;
}

const preview = await opened();
const blank = await blankHandIn(preview);
await preview.close();

console.log("| Hand-ins | In the page | On the command line | |");
console.log("| --- | --- | --- | --- |");
for (const count of [120, 1200]) {
  const names = Array.from({ length: count }, (_, at) => `Student ${at}`);
  fs.writeFileSync(upload, zip(Object.fromEntries(names.map((name, at) => [moodlePath(name, 1000 + at), codeOf({ ...blank, name, answers: answers(at) })]))));
  const page = await opened();
  await page.getByRole("button", { name: "Mark hand-ins" }).click();
  const dropped = performance.now();
  await page.locator("input[type=file]").setInputFiles(upload);
  await page.waitForFunction(() => document.querySelector(".marks-table tbody td"), null, { timeout: 600_000 });
  const [inPage, status] = [performance.now() - dropped, await page.locator(".marks-status").innerText()];
  await page.close();
  const started = performance.now();
  spawnSync(PROGRAM, ["mark", sheet, upload, "--format", "csv"]);
  const seconds = [inPage, performance.now() - started].map((ms) => `${(ms / 1000).toFixed(1)} s`);
  console.log(`| ${count} | ${seconds.join(" | ")} | ${status.replaceAll("\n", ", ")} |`);
}

fs.rmSync(folder, { recursive: true });
await close();
