// The table of tests: how it fits, scrolls and turns, and what of it a link holds.
import fs from "node:fs";
import { button, criterion, expect, expectAccessible, expectCounts, openDocument, openModel, rows, table, test, uniform } from "./support/page.mjs";
import { expectReadable } from "./support/readable.mjs";

test.use({ viewport: { width: 1366, height: 768 } });

const LONG_NAMES = fs.readFileSync(new URL("support/long-names.toml", import.meta.url), "utf8");
const WHOLE = { ratio: 0.98 };
const views = (page) => page.getByRole("tablist", { name: "Views" });
const view = (page, name) => views(page).getByRole("tab", { name });
const matrix = (page) => page.getByRole("table", { name: "Pair matrix" });
const cell = (page, role, name) => table(page).getByRole(role, { name, exact: true });
const scrollTo = (page, x, y) => page.locator(".scroller").evaluate((scroller, to) => scroller.scrollTo(...to), [x, y]);
const END = 1e8;
const turn = (page) => button(page, "Turn the table on its side").click();

/** The tests of a turned table, as `rows` gives those of an upright one. */
async function columns(page) {
  const lines = (await rows(page)).filter(Boolean).map((line) => line.split("|"));
  return lines[0].map((_, test) => lines.map((line) => line[test]).join("|"));
}

test("the triangle's sixteen tests and its pairs are on screen together", async ({ page }) => {
  await page.goto("./");
  await expect(table(page).locator("td.result")).toHaveCount(16);
  for (const part of [table(page), matrix(page), page.getByText("48 of 48 covered")]) await expect(part).toBeInViewport(WHOLE);
  await expect(button(page, "Turn the table on its side")).toHaveCount(0);
});

test("a matrix that does not fit beside the table is only in its own tab, which follows the picked test", async ({ page }) => {
  await page.goto("./#example=ten-switches");
  await cell(page, "rowheader", "1").click();
  await expect(page.locator(".matrix")).toHaveCount(0);
  await view(page, "Pairs").click();
  await expect(page.getByText("45 of 180 covered")).toBeVisible();
  await expect(matrix(page).getByRole("button")).toHaveCount(180);
  await expectAccessible(page, "#pane-tests");
});

test("Boundaries has a tab only with conditions, or when a link asks for it", async ({ page }) => {
  await page.goto("./#example=triangle");
  await expect(views(page).getByRole("tab")).toHaveText(["Tests", "Pairs", "Boundaries", "Step by step", "Diagrams", "Check my answer"]);
  await page.goto("./#example=letters-and-digits&view=boundaries");
  await expectCounts(page, { ACoC: 12 });
  await expect(view(page, "Boundaries")).toHaveAttribute("aria-selected", "true");
  await view(page, "Diagrams").click();
  await expect(view(page, "Diagrams")).toHaveAttribute("aria-selected", "true");
  await expect(view(page, "Boundaries")).toHaveCount(0);
});

test("nine characteristics show at once under whole headings", async ({ page }) => {
  await openModel(page, Array.from({ length: 9 }, (_, index) => `Payment method step ${index}: card, invoice, cash\n`).join(""));
  await expect(cell(page, "columnheader", "Payment method step 8")).toBeInViewport(WHOLE);
  await expectReadable(page);
});

test("a wide table keeps its headings and numbers in place, and cuts no name or note", async ({ page }) => {
  await openDocument(page, LONG_NAMES);
  await criterion(page, "BCC").click();
  await expect(table(page).getByText("varies C, revised")).toBeAttached();
  await expectReadable(page);
  await scrollTo(page, END, END);
  await expect(cell(page, "rowheader", "28")).toBeInViewport(WHOLE);
  await expect(table(page).getByRole("columnheader").last()).toBeInViewport(WHOLE);
  await expect(table(page).getByText("varies O").last()).toBeInViewport(WHOLE);
  await expectAccessible(page, "#pane-tests");
});

test("a turned table has the same tests, and stays turned and picked after a reload", async ({ page }) => {
  await openModel(page, uniform(24, 2));
  await criterion(page, "BCC").click();
  await expect.poll(async () => (await rows(page)).length).toBe(25);
  const upright = await rows(page);
  await turn(page);
  await expect(cell(page, "rowheader", "P0")).toBeVisible();
  expect(await columns(page)).toEqual(upright);
  await cell(page, "columnheader", "2").click();
  await page.keyboard.press("ArrowRight");
  await expect(cell(page, "columnheader", "3")).toHaveAttribute("aria-current", "true");
  await expectAccessible(page, "#pane-tests");
  await page.reload();
  await expect(cell(page, "columnheader", "3")).toHaveAttribute("aria-current", "true");
  await button(page, "Turn the table back").click();
  await expect.poll(() => rows(page)).toEqual(upright);
});

test("a million million tests scroll, step and jump, upright and turned", async ({ page }) => {
  await openModel(page, uniform(12, 10));
  await criterion(page, "ACoC").click();
  await expectCounts(page, { ACoC: 10 ** 12 });
  await expect(page.getByText("Exactly 1,000,000,000,000 tests")).toBeVisible();
  const digits = (tests, at) => async () => (await tests(page)).at(at).replace(/[v|]/g, "");
  await page.getByLabel("Go to test").fill("123,456,789,013");
  await expect.poll(digits(rows, 0)).toBe("123456789012");
  await table(page).locator("tbody tr").nth(2).hover();
  await page.mouse.wheel(0, 28 * 3);
  await expect.poll(digits(rows, 0)).toBe("123456789015");
  await scrollTo(page, 0, END);
  await expect.poll(digits(rows, -1)).toBe("999999999999");
  await expect(cell(page, "rowheader", "1,000,000,000,000")).toBeInViewport(WHOLE);

  await button(page, "Options").click();
  await page.getByRole("checkbox", { name: /^Turn the table/ }).check();
  await page.keyboard.press("Escape");
  await page.getByLabel("Go to test").fill("123,456,789,013");
  await expect.poll(digits(columns, 0)).toBe("123456789012");
  await scrollTo(page, END, 0);
  await expect.poll(digits(columns, -1)).toBe("999999999999");
  await expect(cell(page, "columnheader", "1,000,000,000,000")).toBeInViewport(WHOLE);
});

test("of a thousand characteristics only those scrolled to are drawn, upright and turned", async ({ page }) => {
  await openModel(page, uniform(1000, 2));
  await criterion(page, "ECC").click();
  await expect(cell(page, "columnheader", "P0")).toBeInViewport();
  await scrollTo(page, END, 0);
  await expect(cell(page, "columnheader", "P999")).toBeInViewport(WHOLE);
  await expect(cell(page, "rowheader", "2")).toBeInViewport(WHOLE);
  expect(await table(page).locator(".chip").count()).toBeLessThan(100);
  await turn(page);
  await expect(cell(page, "rowheader", "P0")).toBeInViewport();
  await scrollTo(page, 0, END);
  await expect(cell(page, "rowheader", "P999")).toBeInViewport(WHOLE);
  expect(await table(page).locator(".chip").count()).toBeLessThan(100);
});

test("a link opens on its step, and one that asks for too much opens on the last", async ({ page }) => {
  await page.goto("./#example=triangle&view=steps&view.row=6");
  await expect(table(page).locator("td.result").first()).toHaveText("EQUILATERAL");
  await expect(page.getByText("6 of 16", { exact: true })).toBeVisible();
  await page.goto("./#example=configurations&model=1&view=steps&view.row=4000000000&view.pairs-down=ZZ9");
  await expect(page.getByText("16 of 16 covered")).toBeVisible();
  await page.goto("./#example=triangle&view=steps&view.play=columns&view.column-step=6");
  await expect(page.getByText("6 of 9", { exact: true })).toBeVisible();
});

for (const locale of ["en", "de", "es", "pt", "ru"]) {
  test.describe(() => {
    test.use({ locale, viewport: { width: 1280, height: 720 } });
    test(`a projector shows the picked test, the whole matrix and the player (${locale})`, async ({ page }) => {
      const expectOnScreen = async (...selectors) => {
        for (const selector of [".matrix", ".pairs-head", ...selectors]) await expect(page.locator(selector)).toBeInViewport(WHOLE);
        await expectReadable(page);
      };
      await page.goto("./#example=triangle");
      await expect(page.locator("td.result").first()).toHaveText("EQUILATERAL");
      await page.locator("#present").click();
      for (let press = 0; press <= 16; press++) await page.keyboard.press("ArrowDown");
      await expect(page.locator("tr[aria-current] th")).toHaveText("16");
      await expectOnScreen("tr[aria-current]");
      await page.locator("#view-3").click();
      await expectOnScreen("tr[aria-current]", ".player > span");
      await page.locator("#replay-1").click();
      await page.locator(".player input").fill("6");
      await expectOnScreen(".sentence", ".player > span");
    });
  });
}

test.describe(() => {
  test.use({ viewport: { width: 390, height: 760 } });
  test("a phone shows six counts, one row of tabs and the first tests", async ({ page }) => {
    await page.goto("./#example=triangle&view.design-pane=tests");
    for (const part of [criterion(page, "MBCC"), cell(page, "rowheader", "8")]) await expect(part).toBeInViewport(WHOLE);
    await expect(page.locator(".verdict-line")).toContainText("≥ 4 × 4", { useInnerText: true });
    const tops = await views(page).getByRole("tab").evaluateAll((tabs) => tabs.map((tab) => tab.offsetTop));
    expect(new Set(tops).size).toBe(1);
    await view(page, "Tests").press("End");
    await expect(view(page, "Check my answer")).toBeInViewport(WHOLE);
  });
});
