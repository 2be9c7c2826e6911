import { button, expect, expectAccessible, expectNoSidewaysScroll, openExample, pick, test, workspace } from "./support/page.mjs";
import { expectReadable } from "./support/readable.mjs";
import { lines, meter, open, results, settled, suggestions, tab } from "./support/run.mjs";

const graph = (page) => page.locator("svg.flow");
const frame = (page) => page.getByRole("group", { name: "Flow graph" });
const width = async (page) => (await graph(page).boundingBox()).width;
/** The size in pixels at which the graph's 12 px type is drawn. */
const typeSize = (page) => graph(page).evaluate((svg) => 12 * svg.getScreenCTM().a);

test.use({ viewport: { width: 1366, height: 768 } });

test("code, graph, tests, coverage, mutants and suggestions are in view together", async ({ page }) => {
  await open(page, "triangle");
  const meters = ["Model", "Statements", "Edges", "Mutants"].map((name) => meter(page, name));
  for (const part of [lines(page, "missed").last(), graph(page), ...meters, results(page).nth(4), suggestions(page).nth(2)]) {
    await expect(part).toBeInViewport({ ratio: 0.99 });
  }
  expect(await typeSize(page)).toBeGreaterThan(10.5);
});

for (const example of ["normal-distribution", "triangle-overflow", "search-off-by-one", "maximum", "account", "account-junit", "exhaustive-sum"]) {
  test(`nothing of ${example} is cut off or broken`, async ({ page }) => {
    test.slow();
    await open(page, example);
    await results(page).getByRole("button").last().click();
    for (const name of ["Step through", "Coverage", "Mutants"]) {
      await tab(page, name).click();
      await expectReadable(page, name);
    }
  });
}

test("the graph zooms by button, wheel and pinch, is dragged, and fits again", async ({ page }) => {
  await open(page, "triangle");
  const fitted = await width(page);
  await button(page, "Zoom in").dblclick();
  expect((await width(page)) / fitted).toBeCloseTo(1.25 ** 2, 1);
  await frame(page).hover();
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  await expect.poll(() => width(page)).toBeGreaterThan(fitted * 1.8);

  const { x, y } = await frame(page).boundingBox();
  const top = (await graph(page).boundingBox()).y;
  await page.mouse.move(x + 100, y + 200);
  await page.mouse.down();
  await page.mouse.move(x + 100, y + 150, { steps: 2 });
  await page.mouse.up();
  expect((await graph(page).boundingBox()).y).toBeCloseTo(top - 50, -1);

  await expect(page).toHaveURL(/run-zoom=1[89]\d/);
  await button(page, "Fit").click();
  await expect.poll(() => width(page)).toBeCloseTo(fitted, 0);

  const browser = await page.context().newCDPSession(page);
  const touch = (type, ...lefts) => browser.send("Input.dispatchTouchEvent", { type, touchPoints: lefts.map((left, id) => ({ x: x + left, y: y + 200, id })) });
  await touch("touchStart", 100, 200);
  await touch("touchMove", 100, 300);
  await touch("touchEnd");
  await expect.poll(() => width(page)).toBeCloseTo(fitted * 2, -1);
});

test("ticks, method, tab, picked test and step survive a tab change and a reload, and travel in the link", async ({ page, stranger }) => {
  test.slow();
  await open(page, "search-off-by-one");
  await page.getByLabel("Count test 3").uncheck();
  await results(page).nth(1).getByRole("button").click();
  await tab(page, "Step through").click();
  await expect(page.getByText("Step 1 of")).toBeVisible();
  await button(page, "Next step").click();
  const expectKept = async (each) => {
    await settled(each);
    await expect(each.getByLabel("Count test 3")).not.toBeChecked();
    await expect(each.getByRole("region", { name: "Test 2" })).toBeVisible();
    await expect(each.getByText("Step 2 of")).toBeVisible();
  };
  await workspace(page, "Design").click();
  await workspace(page, "Run on the code").click();
  await expectKept(page);
  await page.reload();
  await expectKept(page);
  await page.getByLabel("Method to measure").selectOption("lastIndexForwards");
  await button(page, "Share").click();
  await expect(page).toHaveURL(/run-method/);
  await stranger.goto(page.url());
  await settled(stranger);
  await expect(stranger.getByLabel("Method to measure")).toHaveValue("lastIndexForwards");
  await expect(stranger.getByLabel("Count test 3")).not.toBeChecked();
  await expect(stranger.getByRole("region", { name: "Test 2" })).toBeVisible();

  const link = page.url();
  await openExample(page, "Account");
  await workspace(page, "Run on the code").click();
  await expect(page.getByLabel("Method to measure")).toHaveValue("withdraw");
  await page.goto(link);
  await expect(page.getByLabel("Method to measure")).toHaveValue("lastIndexForwards");
  await expect(page.getByLabel("Count test 3")).not.toBeChecked();
});

test("another model starts afresh, also if it is chosen in Design", async ({ page }) => {
  await open(page, "triangle");
  await page.getByLabel("Count all tests").uncheck();
  await results(page).first().getByRole("button").click();
  await workspace(page, "Design").click();
  await page.getByRole("tab", { name: "Geometry, first try" }).click();
  await workspace(page, "Run on the code").click();
  await expect(results(page)).toHaveCount(4);
  await expect(page.getByLabel("Count all tests")).toBeChecked();
  await results(page).first().getByRole("button").click();
  await page.getByRole("combobox", { name: "Model" }).selectOption("Sides");
  await expect(results(page)).toHaveCount(16);
  await expect(page.getByLabel("Count all tests")).toBeChecked();
  await expect(page.locator(".run-detail")).toHaveCount(0);
});

test("options that make no sense are ignored", async ({ page }) => {
  const options = ["method", "uncounted", "test", "step", "tab", "measure", "zoom"].map((name) => `&view.run-${name}=-9e99`);
  await open(page, "maximum", options.join(""));
  await expect(graph(page)).toBeInViewport({ ratio: 0.99 });
  await expect(page.getByLabel("Count all tests")).toBeChecked();
});

test("a hidden count is not given away", async ({ page }) => {
  await open(page, "triangle");
  await button(page, "Present").click();
  for (const name of ["Step through", "Coverage", "Mutants", "Flow graph"]) {
    await tab(page, name).click();
    await expect(page.locator("#pane-results").getByText("How many tests will it take?")).toBeVisible();
    expect(await page.locator("main").ariaSnapshot()).not.toMatch(/16 unconfirmed|· 16|tests? \d/i);
  }
  await button(page.locator("main"), "Reveal").click();
  await expect(results(page)).toHaveCount(16);
  await pick(page, /^Pair-wise/, /^Base choice/);
  await expect(results(page)).toHaveCount(0);
});

for (const locale of ["en", "de", "es", "pt", "ru"]) {
  test.describe(locale, () => {
    test.use({ locale, viewport: { width: 1280, height: 720 } });
    test("presenting fits a projector", async ({ page }) => {
      await open(page, "triangle");
      await page.locator("#present").click();
      await page.locator(".run-guess button").click();
      for (const part of [lines(page, "missed").last(), graph(page), page.locator(".run-rows tbody tr").nth(2), page.locator(".run-suggestion").first()]) {
        await expect(part).toBeInViewport({ ratio: 0.99 });
      }
      expect(await page.locator("main, .pane").evaluateAll((parts) => parts.map((part) => part.scrollHeight - part.clientHeight))).toEqual([0, 0, 0, 0]);
      await expectReadable(page);
    });
  });
}

for (const [colorScheme, width] of [["light", 1440], ["dark", 360]]) {
  test(`everything unfolded is accessible and fits, ${colorScheme} at ${width} px`, async ({ page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await open(page, "search-off-by-one");
    const steps = [
      () => results(page).getByRole("button").last().click().then(() => button(page, "Paths, MC/DC, data flow").click()),
      () => meter(page, "Paths").click(),
      () => tab(page, "Step through").click(),
      () => tab(page, "Mutants").click().then(() => button(page, "+ Faulty version").click()),
      () => button(page, "Kill matrix").click(),
    ];
    for (const step of steps) {
      await step();
      await expectAccessible(page);
      await expectNoSidewaysScroll(page);
    }
    await expect(page.getByRole("table", { name: "Kill matrix" })).toBeVisible();
  });
}
