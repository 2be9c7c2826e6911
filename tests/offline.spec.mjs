import { button, expect, expectCounts, killWorkers, pasteModel, test, uniform } from "./support/page.mjs";

test.use({ serviceWorkers: "allow" });

const stored = (page) => page.evaluate(() => navigator.serviceWorker.ready.then(() => caches.keys()));

test("after one visit everything works offline", async ({ page, context }) => {
  await page.goto("./");
  expect(await stored(page)).toHaveLength(1);
  const { installabilityErrors } = await (await context.newCDPSession(page)).send("Page.getInstallabilityErrors");
  expect(installabilityErrors.map(({ errorId }) => errorId).filter((id) => id !== "in-incognito")).toEqual([]);
  await context.setOffline(true);

  const later = await context.newPage();
  await later.goto("./#example=letters-and-digits");
  await later.getByLabel("Add blocks to C").pressSequentially("z\n");
  await expectCounts(later, { ACoC: 18 });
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
