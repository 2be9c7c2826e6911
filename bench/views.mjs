// Times each view of the page until it first shows its result, on code of the usual size and ten times as large.
import { codeDocument } from "./subjects.mjs";
import { close, timeToPaint, visit } from "./visit.mjs";

/** In the order of their tabs, after the table: what each view shows once it has a result. */
const VIEWS = { steps: ".player", diagrams: ".curve", run: ".run-meter", random: ".sheet", compare: ".scores", check: "[role=tabpanel] textarea" };

/** @type {Record<string, Record<string, number>>} */
const times = {};
for (const slowdown of [1, 4]) {
  for (const scale of [1, 10]) {
    const { page } = await visit("example=letters-and-digits", slowdown);
    /** @type {Record<string, number>} */
    const row = (times[`${scale}x, slowed ${slowdown}x`] = {});
    const start = performance.now();
    await page.locator("input[type=file]").setInputFiles({ name: "code.toml", mimeType: "text/plain", buffer: Buffer.from(codeDocument(3 * scale)) });
    await page.waitForFunction(() => document.querySelector("td.call") && document.querySelector(".verdicts .good"));
    row.values = Math.round(performance.now() - start);
    for (const [index, [view, awaited]] of Object.entries(VIEWS).entries()) {
      row[view] = Math.round(await timeToPaint(page, { on: `#view-${index + 1}`, awaited }));
      await page.waitForTimeout(500);
    }
    await page.close();
  }
}
console.log("From the click to the first painted result, in ms, with the download and start of what each needs");
console.table(times);

await close();
