import { button, downloaded, expect, expectAccessible, expectNoSidewaysScroll, openDocument, test, workspace } from "./support/page.mjs";
import { expectReadable } from "./support/readable.mjs";

const named = (page, name) => page.getByRole("table", { name, exact: true });
const hits = (page, block) => named(page, "Blocks hit").getByRole("row", { name: block }).getByRole("cell");
const remedy = (page, name) => page.locator(".remedies > *", { hasText: name });
const tab = (page, name) => page.getByRole("tab", { name, exact: true });
const failures = (page) => page.locator(".failure");

async function settled(page, selector) {
  await expect(page.locator(selector).first()).toBeVisible({ timeout: 30_000 });
  await expect(page.locator(".working, [role=tabpanel] .stale")).toHaveCount(0, { timeout: 60_000 });
}

async function open(page, example, view = "random") {
  await page.goto(`./#example=${example}&view=${view}`);
  await settled(page, ".sheet, .summary");
}

test("ranges decide which blocks are hit, and a bad one keeps the last result", async ({ page }) => {
  await open(page, "triangle");
  const range = page.getByLabel("Range of a");
  await range.pressSequentially("2..9");
  await expect(hits(page, /Side a.*> 1/)).toHaveText(["10,000", "10,000"]);
  await expect(hits(page, /Side a.*< 0/)).toHaveText(["never", "never"]);
  await expect(range).toBeFocused();
  await range.fill("9..2");
  await expect(page.getByRole("alert")).toContainText("“9..2” is not a range for a.");
  await expect(hits(page, /Side a.*< 0/)).toHaveText(["never", "never"]);
  await expectAccessible(page);
});

test("the seed travels in the link", async ({ page, stranger }) => {
  await open(page, "split");
  const samples = named(page, "The first inputs");
  const first = await samples.textContent();
  await button(page, "Next seed").click();
  await expect(samples).not.toHaveText(first);
  await button(page, "Share").click();
  await expect(page).toHaveURL(/#1\./);
  await stranger.goto(page.url());
  await settled(stranger, ".sheet");
  await expect(stranger.getByRole("textbox", { name: "Seed" })).toHaveValue("1");
  await expect(named(stranger, "The first inputs")).toHaveText(await samples.textContent());
});

test("the pool of trees grows round by round", async ({ page }) => {
  await open(page, "inttree");
  await button(page, "Type-directed").click();
  const trees = page.locator(".pool-types").getByRole("img", { name: /^new IntTree\(/ });
  await expect(trees).toHaveCount(6);
  await button(page, "Next").click();
  await expect(trees).toHaveCount(9);
  await page.getByRole("slider", { name: "Step" }).press("Home");
  await expect(trees).toHaveCount(0);
  await expect(page.locator(".pool-types")).toContainText("null");
});

test("a generator and the solver reach the sorted list that chance misses", async ({ page }) => {
  await open(page, "sorted-list");
  await expect(remedy(page, "By chance").locator(".figure")).toHaveText(/^[0-2]$/);
  await expect(remedy(page, "With a generator").locator(".figure")).toHaveText("10,000");
  await expect(page.getByRole("list", { name: "Path condition" })).toContainText("xs.get(6) < xs.get(7)");
  await page.getByLabel("Generator method").selectOption("No generator");
  await expect(remedy(page, "With a generator")).toContainText("static List<Integer>");
});

test("planted faults are found, shrunk and exported", async ({ page }) => {
  await open(page, "planted-faults");
  await expect(failures(page)).toHaveCount(3);
  await expect(failures(page).filter({ hasText: "NullPointerException" }).locator("li")).toHaveCount(4);
  expect(await downloaded(page, "JUnit 5", "Export tests")).toContain("playlist1.playing();");
  await page.getByLabel("Door", { exact: true }).click();
  await expect(failures(page)).toHaveCount(2);
  await page.getByLabel("skip()").click();
  await expect(failures(page)).toHaveCount(1);
});

test("the queue raises no alarm, its filters switch off, and its sequences can be followed", async ({ page }) => {
  await open(page, "queue-sequences");
  await expect(page.locator(".summary")).toHaveText("2,000 tests of BoundedQueue broke no contract.");
  const filter = page.locator(".filter", { hasText: "Exception" });
  await expect(filter.locator(".pruned b")).not.toHaveText("0");
  await filter.getByRole("checkbox").press("Space");
  await expect(filter.locator(".pruned b")).toHaveText("0");
  await expect(page.getByText(/threw before they reached their new call/)).toBeVisible();
  await page.getByRole("slider", { name: "Step" }).press("End");
  await expect(page.locator(".turn")).toContainText("new BoundedQueue(");
  await expect(page.getByRole("list", { name: "The pool" }).getByRole("listitem").first()).toBeVisible();
});

test("a long run can be stopped, and keeps what it has", async ({ page }) => {
  await open(page, "inttree");
  await page.getByLabel("How many").selectOption("1,000,000");
  const head = named(page, "Blocks hit").getByRole("columnheader").first();
  await button(page, "Stop").waitFor();
  await expect(head).not.toHaveText("Of 10,000 inputs");
  await button(page, "Stop").click();
  await expect(page.getByText("Stopped")).toBeVisible();
  await expect(head).not.toHaveText("Of 1,000,000 inputs");
  await page.getByLabel("How many").selectOption("100");
  await expect(head).toHaveText("Of 100 inputs");
});

test("the comparison says where random wins, and exports", async ({ page }) => {
  await open(page, "triangle", "compare");
  await expect(named(page, "Mutants killed").getByRole("rowheader")).toHaveCount(7);
  await expect(page.getByText(/Uniform trails/)).toBeVisible();
  await button(page, "Blocks hit").click();
  await expect(named(page, "Blocks hit").getByRole("row", { name: /^ECC/ })).toContainText(/^ECC Each choice412/);
  expect(await downloaded(page, "Data", "Export results")).toContain("pwc,16,blocks,12,1,12,12,12,12,12");
  expect(await downloaded(page, "Chart", "Export results")).toMatch(/^<svg.*Blocks hit/);
  await open(page, "inttree", "compare");
  await button(page, "Mutants killed").click();
  await expect(page.getByText(/Uniform beats/)).toBeVisible();
});

test("a document without code says what it lacks, and leads there", async ({ page }) => {
  await page.goto("./#example=letters-and-digits&view=random");
  await expect(page.getByText("Random testing needs to know the inputs.")).toBeVisible();
  await tab(page, "Compare").click();
  await expect(page.getByText("Comparing strategies needs code to run.")).toBeVisible();
  await tab(page, "Call sequences").click();
  await expect(page.getByText("Call sequences need a Java class.")).toBeVisible();
  await button(page, "Add Java code").click();
  await expect(page.getByRole("textbox", { name: "Java source" })).toBeVisible();
  await workspace(page, "Random").click();
  await button(page, "Open an example").click();
  await expect(failures(page)).toHaveCount(3);
});

test("the function and the model under test are on show, with a way to the code", async ({ page }) => {
  await open(page, "triangle");
  await expect(page.locator(".tested")).toContainText("classify(int a, int b, int c)");
  await page.getByRole("combobox", { name: "Model" }).selectOption({ index: 1 });
  await expect(hits(page, /equilateral/)).toHaveCount(2);
  await button(page, "Show the code").click();
  await expect(workspace(page, "Run on the code")).toHaveAttribute("aria-selected", "true");
});

/** For each tab: an example, a way to change all that is on show, and a check that it is as it was changed. */
const onShow = {
  "Random inputs": {
    example: "inttree",
    async change(page) {
      await page.getByLabel("How many").selectOption("1,000");
      await button(page, "Type-directed").click();
      await button(page, "Next").click();
      await page.getByLabel("Block to reach").selectOption({ index: 2 });
    },
    async check(page) {
      await expect(named(page, "Blocks hit")).toContainText("Of 1,000 inputs");
      await expect(page.getByText(/^Round 4:/)).toBeVisible();
      await expect(page.getByLabel("Block to reach")).toHaveValue(/^A3 /);
    },
  },
  "Call sequences": {
    example: "inttree",
    async change(page) {
      await page.getByLabel("How many").selectOption("200");
      await button(page, "Next").click();
    },
    async check(page) {
      await expect(page.locator(".summary")).toContainText(/^200 tests/);
      await expect(page.getByRole("slider", { name: "Step" })).toHaveValue("2");
    },
  },
  Compare: {
    example: "triangle",
    change: (page) => button(page, "Edges covered").click(),
    check: (page) => expect(named(page, "Edges covered")).toBeVisible(),
  },
};

for (const [name, { example, change, check }] of Object.entries(onShow)) {
  test(`${name} stays as it was left, after another tab, a reload and in a link`, async ({ page, stranger }) => {
    const expectKept = async (page) => {
      await expect(tab(page, name)).toHaveAttribute("aria-selected", "true");
      await settled(page, ".sheet, .summary");
      await check(page);
    };
    await open(page, example);
    await tab(page, name).click();
    await settled(page, ".sheet, .summary");
    await change(page);
    await tab(page, name === "Compare" ? "Random inputs" : "Compare").click();
    await tab(page, name).click();
    await workspace(page, "Design").click();
    await workspace(page, "Random").click();
    await expectKept(page);
    await page.reload();
    await expectKept(page);
    await button(page, "Share").click();
    await expect(page).toHaveURL(/#1\./);
    await stranger.goto(page.url());
    await expectKept(stranger);
  });
}

test("options that a link gets wrong are as usual, or the nearest there is", async ({ page }) => {
  await open(page, "inttree", "random&view.random-tab=x&view.inputs=7&view.drawn=typed&view.round=4294967295&view.reach=Z9");
  await expect(named(page, "Blocks hit")).toContainText("Of 10,000 inputs");
  await expect(page.getByText(/^Round 6:/)).toBeVisible();
});

test("the comparison draws no conclusion before every seed has run", async ({ page }) => {
  await open(page, "triangle", "random");
  const figuresAtConclusion = page.waitForFunction(
    () => document.querySelector(".findings")?.checkVisibility({ visibilityProperty: true }) && document.querySelector("#pane-figures").textContent,
  );
  await tab(page, "Compare").click();
  expect(await (await figuresAtConclusion).jsonValue()).toContain("100 seeds");
});

test("the chart is drawn for the room that it has", async ({ page }) => {
  await open(page, "triangle", "compare");
  const sizes = () => page.locator(".chart").evaluate((chart) => ({ drawn: chart.firstChild.viewBox.baseVal.width, shown: chart.clientWidth }));
  const before = await sizes();
  await page.locator("#pane-chart").getByRole("button", { name: "Use the whole width" }).click();
  await expect.poll(async () => (await sizes()).drawn).toBeGreaterThan(1.5 * before.drawn);
  const { drawn, shown } = await sizes();
  expect(Math.abs(drawn - shown)).toBeLessThan(2);
});

test("while presenting, the comparison shows a criterion only once its count is revealed", async ({ page }) => {
  await open(page, "triangle", "compare&criterion=acoc");
  const [chart, scores] = [page.locator(".chart svg"), named(page, "Mutants killed")];
  await expect(chart).toContainText("ACoC");
  await button(page, "Present").click();
  await expect(scores.locator("tbody th b")).toHaveText(["Solver", "ACoC", "ECC", "PWC", "TWC", "BCC", "MBCC"]);
  await expect(scores.getByRole("row", { name: /^ACoC/ }).getByRole("cell")).toHaveText(["?", "?", "?", "?"]);
  await expect(chart.locator(".name")).toHaveText(["Solver"]);
  // The axis would otherwise end at the size of the largest suite.
  await expect(chart.locator(".tick", { hasText: /^(32|64)$/ })).toHaveCount(0);
  await expect(page.locator(".findings")).toHaveText("Uniform trails Solver. Type-directed trails Solver.");
  await expect(button(page, "Export results")).toBeHidden();
  await button(page, "Reveal").click();
  await expect(chart.locator(".name")).toHaveText(["ACoC", "Solver"]);
  await expect(scores.getByRole("row", { name: /^ACoC/ }).getByRole("cell").first()).toHaveText("64");
});

test("while presenting, no note tells how large a hidden suite is", async ({ page }) => {
  const characteristic = (name) => {
    const blocks = [0, 1, 2, 3, 4, 5, 6].map((value) => `{ name = "${value}", when = "${name} == ${value}" }`);
    return `[[models.characteristics]]\nname = "${name}"\nblocks = [${blocks}]\n`;
  };
  const source = "class Sum { static int of(int a, int b, int c) { return a + b + c; } }";
  await openDocument(page, `source = "${source}"\nfunction = "Sum.of"\n[[models]]\nname = "Digits"\n${["a", "b", "c"].map(characteristic).join("")}`);
  await workspace(page, "Random").click();
  await tab(page, "Compare").click();
  await settled(page, ".scores");
  await expect(page.getByText("ACoC is left out, because it has more than 256 tests.")).toBeVisible();
  await button(page, "Present").click();
  await expect(page.getByText(/more than 256 tests/)).toHaveCount(0);
  await expect(page.locator(".scores").getByRole("row", { name: /^ACoC/ })).toContainText("?");
});

for (const locale of ["en", "de", "es", "pt", "ru"]) {
  test.describe(locale, () => {
    test.use({ locale, viewport: { width: 1280, height: 720 } });
    test("the blocks hit, the chart and its figures fit a projector", async ({ page }) => {
      await open(page, "triangle");
      await page.locator(".present").click();
      for (const [number, parts] of [[0, ".hits, .remedies"], [2, ".chart, .findings, .scores"]]) {
        await page.locator(`#random-tab-${number}`).click();
        await settled(page, parts);
        for (const part of await page.locator(parts).all()) await expect(part).toBeInViewport({ ratio: 0.99 });
        await expectReadable(page);
      }
    });
  });
}

for (const [example, view] of [["leaning-tree", "random"], ["planted-faults", "random"], ["triangle", "compare"]]) {
  test(`${example} under ${view} is accessible and readable in both themes, and fits a phone`, async ({ page }) => {
    await open(page, example, view);
    await expectAccessible(page);
    await expectReadable(page);
    await page.emulateMedia({ colorScheme: "dark" });
    await page.setViewportSize({ width: 360, height: 740 });
    await expect(page.locator(".pane-switch")).toBeVisible();
    for (const pane of await page.locator(".pane-switch button").all()) {
      await pane.click();
      await expectNoSidewaysScroll(page);
      await expectAccessible(page);
      await expectReadable(page);
    }
  });
}

test("a range or a seed that cannot be used is marked at its field", async ({ page }) => {
  await open(page, "triangle");
  const [range, seed] = [page.getByLabel("Range of a"), page.getByRole("textbox", { name: "Seed" })];
  await range.fill("0.2..0.8");
  await expect(page.getByRole("alert")).toContainText("No value of type int lies in it.");
  await expect(range).toHaveAttribute("aria-invalid", "true");
  await range.press("Escape");
  await expect(range).toHaveValue("");
  await expect(page.getByRole("alert")).toHaveCount(0);
  for (const text of ["-5", "1.5"]) {
    await seed.fill(text);
    await seed.press("Enter");
    await expect(page.getByRole("alert")).toContainText(`“${text}” is not a seed.`);
    await expect(seed).toHaveValue("0");
  }
  await seed.fill("7");
  await seed.press("Enter");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(seed).toHaveValue("7");
});

test("a ticked contract outlives changes to the source, and what was not tested is not green", async ({ page }) => {
  const tank = (name, check = "isFine") => `class ${name} { int n; void fill() { n++; } boolean ${check}() { return n >= 0; } }`;
  const rewrite = async (source) => {
    await button(page, "Show the code").click();
    await page.getByRole("textbox", { name: "Java source" }).fill(source);
    await workspace(page, "Random").click();
  };
  await openDocument(page, `source = '${tank("Tank")}'`);
  await workspace(page, "Random").click();
  await page.getByRole("group", { name: "Your contracts" }).getByLabel("Tank.isFine").click();
  const summary = page.locator(".summary");
  await expect(summary).toHaveClass(/clean/);

  await rewrite(`${tank("Well")} class Pump { void run(int n) { while (n == 3) {} } }`);
  await expect(summary).toHaveText(/did not finish.* tests of Well and Pump broke no contract/, { timeout: 60_000 });
  await expect(summary).not.toHaveClass(/clean/);
  await expect(page.getByRole("group", { name: "Your contracts" }).getByLabel("Well.isFine")).toBeChecked();

  await rewrite(tank("Well", "isGood"));
  await button(page, "Go on without Tank.isFine").click();
  await expect(summary).toHaveClass(/clean/);
});
