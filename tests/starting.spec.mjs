// The page starts or says why. No failure leaves it blank.
import path from "node:path";
import { pathToFileURL } from "node:url";
import { button, expect, expectAccessible, expectNoSidewaysScroll, table, test } from "./support/page.mjs";

const PROGRAM = /partwise-\w+\.wasm$/;

// The browser itself reports these failures on the console.
test.afterEach(({ complaints }) => void complaints.splice(0));

const expectCause = (page, cause) => expect(page.getByRole("alert")).toContainText(cause, { useInnerText: true });

test("the frame is painted before the program arrives, and gives way to it", async ({ page, complaints }) => {
  const { promise: released, resolve: release } = Promise.withResolvers();
  await page.route(PROGRAM, (route) => released.then(() => route.continue()));
  await page.goto("./", { waitUntil: "domcontentloaded" });
  await expect(page.getByRole("heading")).toHaveText("Partwise");
  await expect(page.getByRole("status")).toHaveText("Loading…");
  await expect(page.getByRole("alert")).toBeHidden();
  release();
  await expect(table(page)).toBeVisible();
  await expect(page.locator("#starting")).toHaveCount(0);
  expect(complaints).toEqual([]);
});

const HOSTS = {
  "refuses the program": (route) => route.fulfill({ status: 403 }),
  "drops the connection": (route) => route.abort(),
  "sends its login page instead": (route) => route.fulfill({ contentType: "text/html", body: "<h1>Sign in</h1>" }),
  "sends half of the program": async (route) => route.fulfill({ body: (await (await route.fetch()).body()).subarray(0, 200_000) }),
};

for (const [fault, answer] of Object.entries(HOSTS)) {
  test(`a host that ${fault} is reported, and Reload tries again`, async ({ page }) => {
    await page.route(PROGRAM, answer, { times: 1 });
    await page.goto("./#example=triangle");
    await expectCause(page, "did not arrive whole");
    await button(page, "Reload").click();
    await expect(table(page)).toBeVisible();
  });
}

for (const contentType of ["application/octet-stream", "text/plain"]) {
  test(`a host may send the programs as ${contentType}`, async ({ page }) => {
    await page.route(/\.wasm$/, async (route) => route.fulfill({ body: await (await route.fetch()).body(), contentType }));
    await page.goto("./#example=triangle");
    await expect(table(page)).toContainText("EQUILATERAL");
    await page.getByRole("tab", { name: "Run on the code" }).click();
    await expect(page.getByText("16 unconfirmed")).toBeVisible();
  });
}

const BROWSERS = {
  "WebAssembly, which is switched off": () => delete globalThis.WebAssembly,
  "Firefox 122, Safari 16.4": () => (WebAssembly.validate = () => false),
  "failed while starting": () => (Document.prototype.createElement = new Proxy(document.createElement, { apply: (make, self, [tag]) => make.call(self, tag === "input" ? "" : tag) })),
};

for (const [cause, impair] of Object.entries(BROWSERS)) {
  test(`a browser that cannot run the page is told: ${cause}`, async ({ page }) => {
    await page.addInitScript(impair);
    await page.goto("./");
    await expectCause(page, cause);
  });
}

test("a sandboxed frame names what it lacks, and gives the address", async ({ page, baseURL }) => {
  const address = `${baseURL}?embed#example=triangle`;
  await page.setContent(`<iframe id="scripts" sandbox="allow-scripts" src="${address}"></iframe><iframe id="none" sandbox src="${address}"></iframe>`);
  await expectCause(page.frameLocator("#scripts"), "allow-same-origin");
  await expect(page.frameLocator("#scripts").getByRole("link")).toHaveText(address);
  await expectCause(page.frameLocator("#none"), "needs JavaScript");
});

test.describe("on a German phone in the dark", () => {
  test.use({ locale: "de-AT", colorScheme: "dark", viewport: { width: 360, height: 740 } });

  test("index.html opened as a file says so", async ({ page }) => {
    await page.goto(pathToFileURL(path.join(import.meta.dirname, "../dist/index.html")).href);
    await expectCause(page, "als Datei geöffnet");
    await expectNoSidewaysScroll(page);
    await expectAccessible(page, "#start-failure");
  });
});

test("no colour depends on light-dark(), which the oldest browsers lack", async ({ page }) => {
  await page.goto("./");
  expect(await page.locator("head > style").first().textContent()).not.toContain("light-dark(");
  for (const [theme, colour] of [["dark", "rgb(18, 21, 28)"], ["light", "rgb(246, 245, 241)"]]) {
    await page.emulateMedia({ colorScheme: theme });
    await expect(page.locator("html")).toHaveCSS("background-color", colour);
  }
  await page.evaluate(() => localStorage.setItem("partwise.theme", "dark"));
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("background-color", "rgb(18, 21, 28)");
});
