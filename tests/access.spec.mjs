import { button, expect, expectAccessible, expectCounts, expectNoSidewaysScroll, table, test, workspace } from "./support/page.mjs";

for (const [colorScheme, width] of [["light", 1440], ["dark", 360]]) {
  test(`every view is accessible and fits, ${colorScheme} at ${width} px`, async ({ page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const check = async (part) => {
      await expect(page.locator(".stale")).toHaveCount(0);
      await expectAccessible(page, part);
      await expectNoSidewaysScroll(page);
    };
    await page.goto("./#example=triangle&model=2&criterion=mbcc");
    await expect(page.locator("#criterion-0")).toHaveText(/^ACoC 7 /);
    await button(page, "+ Only with").click();
    await button(page, "Show code").click();
    await check();
    if (width < 800) await workspace(page, "Tests").click();
    for (const view of await page.getByRole("tablist", { name: "Views" }).getByRole("tab").all()) {
      await view.click();
      await check();
    }
    for (const menu of ["Options", "Export", ...(width < 800 ? ["Menu"] : ["File", "Help"])]) {
      await button(page, menu).click();
      await check(".menu-panel");
      await page.keyboard.press("Escape");
    }
    if (width < 800) await workspace(page, "Model").click();
    await button(page, "Text").click();
    await check();
  });

  test(`a dimmed table is accessible, ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.goto("./#example=triangle&criterion=bcc&view.editor=text");
    await expect(table(page)).toContainText("EQUILATERAL");
    await page.getByLabel("The document as text").pressSequentially("[");
    await expect(page.locator(".stale .tests")).toBeVisible();
    await expectAccessible(page);
  });
}

test("a rule can be made and explained with the keyboard alone", async ({ page }) => {
  await page.goto("./#example=letters-and-digits");
  await button(page, /^A1·B1/).focus();
  await page.keyboard.press("ArrowDown");
  await expect(button(page, /^A1·B2/)).toBeFocused();
  await page.keyboard.press("Enter");
  await expectCounts(page, { ACoC: 10 });
  await expect(button(page, "A1·B2: excluded")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.getByText("This is ruled out by rule 1.")).toBeVisible();

  await button(page, "New").press("Enter");
  await expect(button(page, /^Describe the inputs/)).toBeFocused();
  for (let way = 0; way < 3; way++) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expectCounts(page, { ACoC: 64 });
});

test("the release page has a strict content security policy", async ({ page }) => {
  await page.goto("./");
  const policy = await page.locator("meta[http-equiv=Content-Security-Policy]").getAttribute("content");
  expect(policy).toContain("default-src 'none'");
  expect(policy).not.toMatch(/'unsafe-(inline|eval)'|\*|https?:/);
});
