import { button, criterion, expect, expectAccessible, expectCounts, openModel, pick, table, test } from "./support/page.mjs";
import { expectReadable } from "./support/readable.mjs";

test("a lecture hides each count until it is revealed, and a clicker walks criteria and rows", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto("./#example=letters-and-digits&criterion=ecc");
  await button(page, "Present").click();
  await expect(button(page, "File")).toHaveCount(0);
  await expect(criterion(page, "ECC")).toHaveText(/^ECC \?/);
  await expect(table(page)).toHaveCount(0);
  await page.keyboard.press("PageDown");
  await expectCounts(page, { ECC: 3 });
  await expect(criterion(page, "PWC")).toHaveText(/^PWC \?/);
  await page.keyboard.press("PageDown");
  await page.keyboard.press("ArrowDown");
  await expect(page.getByText("Pairs after test 2")).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press("ArrowRight");
  await expect(criterion(page, "PWC")).toHaveAttribute("aria-selected", "true");
  await criterion(page, "ACoC").click();
  await expect(button(page, "Reveal")).toBeFocused();
  await page.keyboard.press("ArrowRight");
  await expectCounts(page, { ACoC: 12 });
  await button(page, "QR code").click();
  await expect(page.getByRole("img", { name: /QR code/ })).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(button(page, "QR code")).toBeFocused();
  await expect(criterion(page, "PWC")).toHaveText(/^PWC \?/);
  await page.keyboard.press("Escape");
  await expectCounts(page, { PWC: 6, ACoC: 12 });
});

for (const locale of ["en", "de", "es", "pt", "ru"]) {
  test.describe(() => {
    test.use({ locale, viewport: { width: 1280, height: 720 } });

    test(`each step of the manual's lecture fits a projector (${locale})`, async ({ page }) => {
      const press = (...keys) => keys.reduce((done, key) => done.then(() => page.keyboard.press(key)), Promise.resolve());
      const expectOnScreen = async (...selectors) => {
        for (const selector of [".top-end", ...selectors]) await expect(page.locator(selector).last(), selector).toBeInViewport({ ratio: 0.99 });
        await expectReadable(page);
      };
      const expectDesign = async (count, ...selectors) => {
        await expect(page.locator(".criteria [aria-selected=true] .count")).toHaveText(count);
        await expectOnScreen("#pane-model code:has(b)", ".block", ".criteria", ...selectors);
      };
      await page.goto("./#example=triangle");
      await expect(page.locator("td.result").first()).toBeVisible();
      await page.locator("#present").click();
      await press("ArrowLeft", "ArrowLeft");
      await expectDesign("?", ".guess");
      for (const count of ["64", "4", "16"]) {
        await press("ArrowRight");
        await expectDesign(count, ".tests thead", ".matrix");
        await press("ArrowRight");
      }
      await press("ArrowRight", "ArrowRight", "ArrowRight");
      await expectDesign("10", ".tests tbody tr");

      await page.locator(".block .label").first().click();
      await expectOnScreen(".menu-panel");
      await page.locator(".menu-panel .row input").fill("2");
      await page.locator(".menu-panel .row .button").click();
      await expectDesign("11");
      await press("ControlOrMeta+z");
      await page.locator("#model-1").click();
      await expectOnScreen("#pane-model .problem");

      await page.locator("#model-0").click();
      await page.locator("#criterion-2").click();
      await page.locator("#workspace-1").click();
      await expectOnScreen(".run-meters", ".run-next li:first-child");
      await page.locator("#workspace-2").click();
      await page.locator("#random-tab-2").click();
      await expectOnScreen(".chart", ".scores");
    });
  });
}

test("a link too long for a QR code says so", async ({ page }) => {
  const names = Array.from({ length: 900 }, (_, index) => (index * 2654435761).toString(36));
  await openModel(page, `A: ${names.join(", ")}\n`);
  await button(page, "Present").click();
  await button(page, "QR code").click();
  await expect(page.getByText("a QR code holds at most 2,953")).toBeVisible();
});

test("the embedded view works in a frame, saves nothing, and leads out with its edits", async ({ page }) => {
  await page.goto("./#example=letters-and-digits");
  await pick(page, "Export", "embed");
  await expect(page.getByText("The code is copied")).toBeVisible();
  const code = await page.evaluate(() => navigator.clipboard.readText());
  await page.route("**/lesson.html", (route) => route.fulfill({ contentType: "text/html", body: code }));
  await page.goto("./lesson.html");
  const frame = page.frameLocator("iframe");
  await frame.getByLabel("Add blocks to C").pressSequentially("z\n");
  await expectCounts(frame, { ACoC: 18 });
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
  await page.goto(await frame.getByRole("link", { name: "Open in Partwise" }).getAttribute("href"));
  await expectCounts(page, { ACoC: 18 });
});

test("a term leads to its entry in the glossary", async ({ page }) => {
  await page.goto("./");
  await button(page, "Pair-wise:").click();
  await expect(page.getByRole("dialog").getByText("Pair-wise (PWC).").locator("..")).toBeFocused();
  await expectAccessible(page);
});

test("changed counts are announced", async ({ page }) => {
  await page.goto("./#example=letters-and-digits");
  await page.getByLabel("Add blocks to C").pressSequentially("z\n");
  await expect(page.locator("[aria-live]").filter({ hasText: "ACoC 18, ECC 3, PWC 9" })).toHaveCount(1);
});
