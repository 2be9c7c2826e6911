import { gunzipSync, gzipSync } from "node:zlib";
import { test as unwatched } from "@playwright/test";
import { built, serve } from "../tools/serve.mjs";
import { button, expect, expectCounts, killWorkers, pasteModel, pick, table, test, uniform } from "./support/page.mjs";

test.use({ serviceWorkers: "allow" });

const stored = (page) => page.evaluate(() => navigator.serviceWorker.ready.then(() => caches.keys()));

test("after one visit everything works offline", async ({ page, context }) => {
  await page.goto("./");
  await stored(page);
  const { installabilityErrors } = await (await context.newCDPSession(page)).send("Page.getInstallabilityErrors");
  expect(installabilityErrors.map(({ errorId }) => errorId).filter((id) => id !== "in-incognito")).toEqual([]);
  await context.setOffline(true);

  const later = await context.newPage();
  await later.goto("./#example=letters-and-digits");
  await later.getByLabel("Add blocks to C").pressSequentially("z\n");
  await expectCounts(later, { ACoC: 18 });
  await pick(later, "Help", "Manual");
  await expect(later.getByRole("article").getByRole("img").first()).not.toHaveJSProperty("naturalWidth", 0);
  await later.keyboard.press("Escape");
  await button(later, "Present").click();
  await button(later, "QR code").click();
  await expect(later.getByRole("img", { name: /QR code/ })).toBeVisible();
});

test("an open page keeps its own files when the host moves on to another version", async ({ page, context }) => {
  await page.goto("./#example=letters-and-digits");
  await stored(page);
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller !== null)).toBe(true);
  await context.route(/-[0-9a-f]{16}\./, (route) => route.fulfill({ status: 404 }));
  await killWorkers(page);
  await pasteModel(page, uniform(3, 10));
  await expectCounts(page, { ACoC: 1000 });
  await button(page, "Present").click();
  await button(page, "QR code").click();
  await expect(page.getByRole("img", { name: /QR code/ })).toBeVisible();
});

/** Visits a host of the test's own, whose files it can then change, until the page is stored. */
async function afterFirstVisit(page, next) {
  const files = built();
  const host = await serve(files);
  try {
    await page.goto(host.url);
    await stored(page);
    await next(files);
  } finally {
    host.close();
  }
}

const version = (page) => page.locator("meta[name=version]").getAttribute("content");

/** Makes the host's files those of another release. */
function release(files, from, to) {
  for (const name of ["index.html", "offline.js"]) files.set(name, gzipSync(gunzipSync(files.get(name)).toString().replaceAll(from, to)));
}

unwatched("a returning visitor waits for no network", ({ page }) =>
  afterFirstVisit(page, async (files) => {
    for (const name of files.keys()) files.set(name, new Promise(() => {}));
    const response = await page.reload();
    expect(response.fromServiceWorker()).toBe(true);
    await expect(table(page)).toContainText("EQUILATERAL");
  }));

unwatched("a newer release is offered once it is stored, and so is a return to the older one", ({ page }) =>
  afterFirstVisit(page, async (files) => {
    const first = await version(page);
    for (const [from, to] of [[first, "second"], ["second", first]]) {
      release(files, from, to);
      await page.reload();
      expect(await version(page)).toBe(from);
      await button(page.getByRole("status").filter({ hasText: "A newer version" }), "Reload").click();
      await expect.poll(() => version(page)).toBe(to);
      await expect(table(page)).toBeVisible();
    }
  }));

unwatched("a release with a damaged file does not replace the stored one", ({ page }) =>
  afterFirstVisit(page, async (files) => {
    const first = await version(page);
    release(files, first, "second");
    files.set("icon.svg", gzipSync("<h1>Sign in</h1>"));
    const state = await page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      return new Promise((changed) => (installing.onstatechange = () => changed(installing.state)));
    });
    expect(state).toBe("redundant");
    await page.reload();
    expect(await version(page)).toBe(first);
  }));
