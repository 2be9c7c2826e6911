// The main flow in Firefox and WebKit. A link must give the same rows, values and results there as in Chromium.
import { expect, test } from "./support/page.mjs";
import { BROWSERS, inBrowser } from "./support/webdriver.mjs";

const texts = (selector) => [...document.querySelectorAll(selector)].map((element) => element.textContent);
const count = (browser, criterion) => expect.poll(async () => (await browser.evaluate(texts, `#criterion-${criterion}`))[0] ?? "");

/** In the page: exports the table, of which only a part is drawn, and gives the lines of the file. */
async function exported() {
  HTMLAnchorElement.prototype.click = () => {};
  const { promise: file, resolve } = Promise.withResolvers();
  URL.createObjectURL = (blob) => resolve(blob) ?? "";
  document.querySelector("#export[aria-expanded=false]")?.click();
  await new Promise(requestAnimationFrame);
  document.querySelector("[aria-label='Download as CSV']").click();
  return (await (await file).text()).split("\r\n");
}

/** Each link, an element and its text that show that the view is finished, and how to read the view. */
const VIEWS = [
  ["example=ten-switches&criterion=twc&strength=4&seed=7", "button", "Shrink further", [exported]],
  ["example=triangle&criterion=acoc", ".tests", "EQUILATERAL", [exported]],
  ["example=normal-distribution&view=run", ".run[aria-busy=false]", "Edges", [texts, ".run td, .run-meter"]],
  ["example=queue-sequences&view=random", ".summary", "broke no contract", [texts, ".summary, .pruned, #pane-follow code"]],
];

async function read(browser, url, [link, element, text, reading]) {
  await browser.goto("about:blank");
  await browser.goto(`${url}#${link}`);
  await expect.poll(async () => (await browser.evaluate(texts, element)).join(), { timeout: 60_000 }).toContain(text);
  await expect.poll(() => browser.evaluate(texts, ".working, .stale"), { timeout: 60_000 }).toEqual([]);
  return browser.evaluate(...reading);
}

for (const [name, driver] of Object.entries(BROWSERS)) {
  test.describe(name, () => {
    test.beforeEach(() => test.skip(driver.command.includes(undefined) && !process.env.CI, `${name} or its driver is not installed`));

    test("a model is edited, saved and shared, and its link opens the same table elsewhere", async ({ page, baseURL }) => {
      const shared = await inBrowser(driver, `${baseURL}#example=letters-and-digits`, async (browser) => {
        await count(browser, 0).toMatch(/^ACoC 12 /);
        await browser.type("#add-blocks-2", "z\n");
        await count(browser, 0).toMatch(/^ACoC 18 /);
        await browser.click("#pair-1");
        await count(browser, 0).toMatch(/^ACoC 15 /);
        await expect.poll(() => browser.evaluate(() => getComputedStyle(document.querySelector("#pair-1"), "::before").content)).toContain("✕");
        await browser.click("#criterion-4");
        await expect.poll(async () => (await browser.evaluate(texts, ".tests")).join()).toContain("revised");
        await expect.poll(() => browser.evaluate(texts, ".saving")).toEqual(["Saved"]);
        await browser.click(".top .share");
        await expect.poll(() => browser.evaluate(() => location.hash)).toMatch(/^#1\./);
        return { link: await browser.evaluate(() => location.href), blocks: await browser.evaluate(texts, ".tests .chip") };
      });
      await inBrowser(driver, shared.link, (browser) => expect.poll(() => browser.evaluate(texts, ".tests .chip")).toEqual(shared.blocks));
      await page.goto(shared.link);
      await expect.poll(() => page.evaluate(texts, ".tests .chip")).toEqual(shared.blocks);
    });

    test("links give the rows, values, coverage and random tests that they give in Chromium", async ({ page, baseURL }) => {
      test.slow();
      await inBrowser(driver, "about:blank", async (browser) => {
        for (const view of VIEWS) {
          const expected = await read(page, baseURL, view);
          expect(expected.length).toBeGreaterThan(3);
          expect(await read(browser, baseURL, view), view[0]).toEqual(expected);
        }
      });
    });
  });
}
