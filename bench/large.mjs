// Large models in the page: the main thread's longest task for each thing that a user does, and memory over many edits.
import { pictModel } from "./subjects.mjs";
import { close, freshPage, timeToPaint, url, visit } from "./visit.mjs";

/** @typedef {import("./visit.mjs").Page} Page */

const EDITS = 2000;
const PAUSE_MS = 1500;
const awaited = ".tests tbody";

const MODELS = {
  "200 characteristics": pictModel({ count: 200 }),
  "and 100 rules": pictModel({ count: 200, rules: 100 }),
  "a million rows": pictModel({ count: 6, size: 10 }),
};

/** @type {Record<string, (page: Page) => Promise<unknown>>} */
const ACTIONS = {
  rename: (page) => timeToPaint(page, { on: "#block-0-0", type: "renamed", awaited }),
  "add a block": (page) => timeToPaint(page, { on: "#add-blocks-0", type: "new", key: "Enter", awaited }),
  undo: (page) => timeToPaint(page, { on: ".history button", awaited }),
  BCC: (page) => timeToPaint(page, { on: "#criterion-4", awaited }),
  ACoC: (page) => timeToPaint(page, { on: "#criterion-0", awaited }),
  scroll: (page) => page.evaluate(() => document.querySelector(".scroller")?.scrollBy(3000, 1e6)),
  jump: (page) => timeToPaint(page, { on: ".jump", type: "777777", awaited }),
  share: (page) => page.evaluate(() => /** @type {HTMLElement} */ (document.querySelector(".top .primary")).click()),
};

/**
 * The longest task of the main thread while `act` runs and things settle, from Chromium's trace.
 * @param {Page} page
 * @param {() => Promise<unknown>} act
 */
async function longestTask(page, act) {
  const browser = page.context().browser();
  await browser?.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
  await act();
  await page.waitForTimeout(PAUSE_MS);
  /** @type {{name: string, pid: number, tid: number, tdur?: number, args: {name?: string}}[]} */
  const events = JSON.parse(String(await browser?.stopTracing())).traceEvents;
  const mains = events.filter((event) => event.args?.name === "CrRendererMain");
  const tasks = events.filter(({ name, pid, tid }) => name === "RunTask" && mains.some((main) => main.pid === pid && main.tid === tid));
  return Math.round(tasks.reduce((longest, task) => Math.max(longest, task.tdur ?? 0), 0) / 1000);
}

/** @type {Record<string, Record<string, number>>} */
const longest = {};
for (const [name, text] of Object.entries(MODELS)) {
  const { page } = await visit("example=letters-and-digits", 1);
  const file = { name: "model.pict", mimeType: "text/plain", buffer: Buffer.from(text) };
  const open = () => page.locator("input[type=file]").setInputFiles(file);
  longest[name] = { open: await longestTask(page, open) };
  for (const [action, act] of Object.entries(ACTIONS)) longest[name][action] = await longestTask(page, () => act(page));
  await page.close();
}
console.log("The longest task of the main thread, in ms of processor time");
console.table(longest);

const { page, tools } = await freshPage(1);
await page.addInitScript(() => {
  const { instantiate } = WebAssembly;
  Reflect.set(WebAssembly, "instantiate", async (/** @type {WebAssembly.Module} */ module, /** @type {WebAssembly.Imports} */ imports) => {
    const instance = await instantiate(module, imports);
    Reflect.set(globalThis, "pageMemory", instance.exports.memory);
    return instance;
  });
});
await page.goto(`${url}#example=triangle`);
await page.locator("td.call").first().waitFor();
/** @type {Record<string, Record<string, number>>} */
const memory = {};
for (let edit = 1; edit <= EDITS; edit++) {
  const adding = { on: "#add-blocks-0", type: "new", key: "Enter" };
  await timeToPaint(page, { ...[{ on: "#block-0-0", type: `name ${edit}` }, adding, { on: ".history button" }][edit % 3], awaited });
  if (edit % (EDITS / 4) > 0) continue;
  await page.waitForTimeout(PAUSE_MS);
  await tools.send("HeapProfiler.collectGarbage");
  const [{ usedSize }, { nodes }] = [await tools.send("Runtime.getHeapUsage"), await tools.send("Memory.getDOMCounters")];
  const wasm = await page.evaluate(() => Reflect.get(globalThis, "pageMemory").buffer.byteLength);
  memory[edit] = { "WebAssembly kB": Math.round(wasm / 1000), "JavaScript kB": Math.round(usedSize / 1000), "DOM nodes": nodes };
}
console.log("\nThe page's memory after this many edits of the triangle");
console.table(memory);

await close();
