import { button, expect, expectNoSidewaysScroll, test } from "./support/page.mjs";

test.describe("every view in Russian", () => {
  test.use({ locale: "ru" });

  test("has no English word outside code", async ({ page }) => {
    const code = "code, pre, textarea, .call, .result, .flow, .picture, .formula, .source";
    const english = () =>
      page.locator("main").evaluate((main, code) => {
        const copy = main.cloneNode(true);
        copy.querySelectorAll(code).forEach((each) => each.remove());
        const texts = document.createTreeWalker(copy, NodeFilter.SHOW_TEXT);
        const words = [];
        while (texts.nextNode()) words.push(...(texts.currentNode.data.match(/\b[A-Za-z][a-z]{3,}\b/g) ?? []));
        return words.filter((word) => !["true", "false", "classify", "Partwise"].includes(word));
      }, code);
    const VIEWS = { "": "td.call", pairs: ".matrix", boundaries: ".boundaries", steps: ".player", diagrams: ".figures", check: "[role=tabpanel] textarea", run: ".run-next .call", random: ".sheet", compare: ".chart" };
    for (const [view, shown] of Object.entries(VIEWS)) {
      await page.goto(`./#example=triangle${view && `&view=${view}`}`);
      await expect(page.locator(shown).first()).toBeVisible();
      expect(await english()).toEqual([]);
    }
  });
});

for (const [locale, name] of [["es-MX", "Español"], ["pt-BR", "Português"], ["de-AT", "Deutsch"], ["ru", "Русский"]]) {
  test.describe(locale, () => {
    test.use({ locale, viewport: { width: 360, height: 800 } });

    test("the browser's language is spoken until another is chosen", async ({ page }) => {
      await page.goto("./#example=list-search");
      await expect(page.locator("#criterion-0")).toHaveText(/^ACoC 10 /);
      await expect(page.locator("html")).toHaveAttribute("lang", locale.slice(0, 2));
      await expect(page.locator("#title")).not.toHaveValue("List search");
      await expectNoSidewaysScroll(page);
      await page.locator(".all-menus").click();
      await expect(button(page, name)).toHaveAttribute("aria-current", "true");
      await button(page, "English").click();
      await expect(page.locator("#title")).toHaveValue("List search");
      await expect(page.locator("#criterion-0")).toHaveText(/^ACoC 10 /);
      await page.reload();
      await expect(button(page, "Share")).toBeVisible();
    });
  });
}
