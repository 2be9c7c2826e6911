// Times each view of the page until it first shows its result, on code of the usual size and ten times as large.
import { codeDocument } from "./subjects.mjs";
import { close, timeToPaint, visit } from "./visit.mjs";

/** Each view's tab, and what it shows once it has a result. A tab is on the page once the one before it has been pressed. */
const VIEWS = {
  steps: { on: "#view-3", awaited: ".player" },
  diagrams: { on: "#view-4", awaited: ".curve" },
  check: { on: "#view-5", awaited: "[role=tabpanel] textarea" },
  run: { on: "#workspace-1", awaited: ".run-meter" },
  random: { on: "#workspace-2", awaited: ".samples" },
  compare: { on: "#random-tab-2", awaited: ".scores" },
};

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
    for (const [view, action] of Object.entries(VIEWS)) {
      row[view] = Math.round(await timeToPaint(page, action));
      await page.waitForTimeout(500);
    }
    await page.close();
  }
}
console.log("From the click to the first painted result, in ms, with the download and start of what each needs");
console.table(times);

await close();
