// Times an edit of a JUnit class of 30 tests in the page's WebAssembly and in the page, and javac, JUnit and JaCoCo on the same files.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { loadProgram } from "../tools/programs.mjs";
import { MODEL, SOURCE, TESTS } from "./cart.mjs";
import { measure } from "./engine.mjs";
import { close, median, timeToPaint, visit } from "./visit.mjs";

/** One JVM compiles and runs, which is quicker than a build tool. Gives the median of three, and the tests that pass. */
function peer() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "partwise-bench-"));
  const names = `junit4 hamcrest junit-jupiter-api junit-jupiter-engine junit-jupiter-params junit-platform-commons junit-platform-engine
    junit-platform-launcher opentest4j apiguardian-api org.jacoco.core asm-all`;
  const [driver, work] = ["driver", "work"].map((name) => path.join(folder, name));
  const jars = [driver, ...names.split(/\s+/).map((name) => `/usr/share/java/${name}.jar`)].join(":");
  try {
    execFileSync("javac", ["-cp", jars, "-d", driver, path.join(import.meta.dirname, "../crates/analysis/tests/jvm/Driver.java")]);
    fs.mkdirSync(work);
    fs.writeFileSync(path.join(work, "Cart.java"), SOURCE);
    fs.writeFileSync(path.join(work, "CartTest.java"), TESTS);
    const times = Array.from({ length: 3 }, () => {
      const start = performance.now();
      execFileSync("java", ["-XX:TieredStopAtLevel=1", "-cp", jars, "Driver", work, "5", "CartTest.java"]);
      return performance.now() - start;
    });
    const report = fs.readFileSync(path.join(work, "report.txt"), "utf8");
    return { ms: times.sort((a, b) => a - b)[1], passed: report.match(/^passed/gm)?.length };
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

/** @param {{source: string, junit: string}} texts */
const documentOf = ({ source, junit }) => `source = ${JSON.stringify(source)}\njunit = ${JSON.stringify(junit)}\n${MODEL}`;

/** For each text: its tab, and a line with a number before `rest`. Another digit there changes the verdicts or their messages. */
const PLACES = {
  junit: { tab: "CartTest.java", line: "assertEquals(100", rest: ", cart.subtotal());" },
  source: { tab: "Cart.java", line: "int pieces = 0", rest: ";" },
};

/**
 * From a keystroke to the painted verdicts: the median of seven, which come 0.1 to 0.6 s after the verdicts before.
 * @param {keyof PLACES} edited
 */
async function inPage(edited) {
  const [{ page }, { tab, line, rest }] = [await visit("example=letters-and-digits", 1), PLACES[edited]];
  const buffer = Buffer.from(documentOf({ source: SOURCE, junit: TESTS }));
  const settled = () => page.locator(".run[aria-busy=false]").waitFor();
  await page.locator("input[type=file]").setInputFiles({ name: "cart.toml", mimeType: "text/plain", buffer });
  await page.locator("td.call").first().waitFor();
  await page.locator("#workspace-1").click();
  await settled();
  await page.getByRole("tab", { name: tab, exact: true }).click();
  await page.locator(".cm-line", { hasText: line }).first().click();
  for (const key of ["End", ...Array(rest.length).fill("ArrowLeft")]) await page.keyboard.press(key);
  const times = [];
  while (times.length < 7) {
    times.push(await timeToPaint(page, { on: ".source", type: "1", awaited: "table[aria-label=Results]" }));
    await page.waitForTimeout(100 * times.length);
  }
  await page.close();
  return median(times);
}

const { exported } = loadProgram("analysis");
let edits = 0;

/** @type {(edited: "source" | "junit", mutants: boolean) => {result: Uint32Array, ms: number}} */
const after = (edited, mutants) =>
  measure(() => {
    const texts = { source: SOURCE, junit: TESTS };
    texts[edited] += `// ${edits++}`;
    return exported.run_junit(documentOf(texts), mutants);
  });

const real = peer();
console.log(`javac, JUnit and JaCoCo: ${real.ms.toFixed(0)} ms, ${real.passed} tests pass\n`);
console.log("| Edit of | In the page | Times as fast | Verdicts, coverage and blocks | Tests that pass | Mutants | With the mutants |");
console.log("| --- | --- | --- | --- | --- | --- | --- |");
for (const edited of /** @type {const} */ (["junit", "source"])) {
  const [first, all, shown] = [after(edited, false), after(edited, true), await inPage(edited)];
  const cells = [edited, `${shown.toFixed(0)} ms`, (real.ms / shown).toFixed(0), `${first.ms.toFixed(1)} ms`, ...all.result, `${all.ms.toFixed(0)} ms`];
  console.log(`| ${cells.join(" | ")} |`);
}

await close();
