// What the benchmarks of the page share: a browser that paints as soon as it can, and ways to time what it does.
import { chromium } from "@playwright/test";
import { launchOptions } from "../tools/browser.mjs";
import { serve } from "../tools/serve.mjs";

/** @typedef {import("@playwright/test").Page} Page */

/** Time for the workers to arrive and the first searches to end. */
const SETTLE_MS = 2500;

const host = await serve();
// Without the flag, each timing would include a wait of up to a frame for the display's next refresh.
const browser = await chromium.launch({ ...launchOptions, args: [...(launchOptions.args ?? []), "--disable-frame-rate-limit"] });

export const url = host.url;

/**
 * A page in a fresh profile, with its main thread this many times slower, and its DevTools session.
 * @param {number} slowdown
 */
export async function freshPage(slowdown) {
  const page = await browser.newPage({ serviceWorkers: "block", viewport: { width: 1440, height: 950 } });
  const tools = await page.context().newCDPSession(page);
  await tools.send("Emulation.setCPUThrottlingRate", { rate: slowdown });
  return { page, tools };
}

/**
 * @param {string} fragment
 * @param {number} slowdown
 */
export async function visit(fragment, slowdown) {
  const visited = await freshPage(slowdown);
  await visited.page.goto(`${url}#${fragment}`);
  await visited.page.waitForTimeout(SETTLE_MS * Math.sqrt(slowdown));
  return visited;
}

/**
 * Acts on an element, and gives the milliseconds until what `awaited` selects has been painted with other text.
 * @param {Page} page
 * @param {{on: string, type?: string, key?: string, awaited: string}} action a click, unless it has text to type
 * @returns {Promise<number>}
 */
export function timeToPaint(page, action) {
  return page.evaluate(({ on, type, key, awaited }) => {
    const text = () => document.querySelector(awaited)?.textContent;
    const [target, before] = [/** @type {HTMLInputElement} */ (document.querySelector(on)), text()];
    return new Promise((done) => {
      const observer = new MutationObserver(() => {
        if (text() === undefined || text() === before) return;
        observer.disconnect();
        // A message posted from a frame's callback arrives when that frame has been painted.
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => done(performance.now() - start);
        requestAnimationFrame(() => port2.postMessage(null));
      });
      observer.observe(document.body, { childList: true, subtree: true, characterData: true });
      const start = performance.now();
      if (type === undefined) return target.click();
      // The Java editor, which must have the focus.
      if (target.shadowRoot) return void document.execCommand("insertText", false, type);
      target.value = type;
      target.dispatchEvent(new Event("input", { bubbles: true }));
      if (key) target.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    });
  }, action);
}

/** @param {number[]} times */
export const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

export async function close() {
  await browser.close();
  host.close();
}
