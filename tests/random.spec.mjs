import fs from "node:fs";
import { button, expect, expectAccessible, expectNoSidewaysScroll, pick, test } from "./support/page.mjs";

const named = (page, name) => page.getByRole("table", { name, exact: true });
const hits = (page, block) => named(page, "Blocks hit").getByRole("row", { name: block }).getByRole("cell");
const remedy = (page, name) => page.locator(".remedies > *", { hasText: name });
const failures = (page) => page.locator(".failure");

async function settled(page, selector) {
  await expect(page.locator(selector).first()).toBeVisible({ timeout: 30_000 });
  await expect(page.locator(".working, [role=tabpanel] .stale")).toHaveCount(0, { timeout: 60_000 });
}

async function open(page, example, view = "random") {
  await page.goto(`./#example=${example}&view=${view}`);
  await settled(page, ".sheet, .summary");
}

async function saved(page, menu, item) {
  const download = page.waitForEvent("download");
  await pick(page, menu, item);
  return fs.readFileSync(await (await download).path(), "utf8");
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
  await expect(stranger.getByRole("tabpanel").getByLabel("Seed")).toHaveValue("1");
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
  expect(await saved(page, "Export tests", "JUnit 5")).toContain("playlist1.playing();");
  await page.getByText("Classes, methods and contracts").click();
  await page.getByLabel("Door", { exact: true }).click();
  await expect(failures(page)).toHaveCount(2);
  await page.getByLabel("skip()").click();
  await expect(failures(page)).toHaveCount(1);
});

test("the queue raises no alarm, its filters switch off, and its sequences can be followed", async ({ page }) => {
  await open(page, "queue-sequences");
  await expect(page.locator(".summary")).toHaveText("2,000 tests of BoundedQueue broke no contract.");
  const filter = page.locator(".filter", { hasText: "Exception" });
  await expect(filter.locator(".figure")).not.toHaveText("0");
  await filter.getByRole("checkbox").press("Space");
  await expect(filter.locator(".figure")).toHaveText("0");
  await expect(page.getByText(/threw before they reached their new call/)).toBeVisible();
  await page.getByText("Follow the first sequences").click();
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
  await expect(named(page, "Blocks hit").getByRole("row", { name: /^ECC/ })).toContainText(/^ECC412/);
  expect(await saved(page, "Export results", "Data")).toContain("pwc,16,blocks,12,1,12,12,12,12,12");
  expect(await saved(page, "Export results", "Chart")).toMatch(/^<svg.*Blocks hit/);
  await open(page, "inttree", "compare");
  await button(page, "Mutants killed").click();
  await expect(page.getByText(/Uniform beats/)).toBeVisible();
});

test("a document without code says what it lacks", async ({ page }) => {
  await page.goto("./#example=letters-and-digits&view=random");
  await expect(page.getByText("Random testing needs to know the inputs.")).toBeVisible();
  await page.getByRole("tab", { name: "Compare" }).click();
  await expect(page.getByText("Comparing strategies needs code to run.")).toBeVisible();
});

for (const [example, view] of [["leaning-tree", "random"], ["planted-faults", "random"], ["triangle", "compare"]]) {
  test(`${example} under ${view} is accessible in both themes and fits a phone`, async ({ page }) => {
    await open(page, example, view);
    for (const summary of await page.locator("details.part > summary").all()) await summary.click();
    await expectAccessible(page);
    await page.emulateMedia({ colorScheme: "dark" });
    await page.setViewportSize({ width: 360, height: 740 });
    await expectNoSidewaysScroll(page);
    await expectAccessible(page);
  });
}

test("a range or a seed that cannot be used is marked at its field", async ({ page }) => {
  await open(page, "triangle");
  const [range, seed] = [page.getByLabel("Range of a"), page.getByRole("tabpanel").getByLabel("Seed")];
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
  const source = page.locator(".source").getByRole("textbox", { name: "Java source" });
  await page.goto("./");
  const file = { name: "tank.toml", mimeType: "text/plain", buffer: Buffer.from(`source = '${tank("Tank")}'`) };
  await page.locator("input[type=file]").first().setInputFiles(file);
  await page.getByRole("tab", { name: "Random" }).click();
  await page.getByText("Classes, methods and contracts").click();
  await page.getByRole("group", { name: "Your contracts" }).getByLabel("Tank.isFine").click();
  const summary = page.locator(".summary");
  await expect(summary).toHaveClass(/clean/);

  await button(page, "Show code").click();
  await source.fill(`${tank("Well")} class Pump { void run(int n) { while (n == 3) {} } }`);
  await expect(summary).toHaveText(/did not finish.* tests of Well and Pump broke no contract/, { timeout: 60_000 });
  await expect(summary).not.toHaveClass(/clean/);
  await expect(page.getByRole("group", { name: "Your contracts" }).getByLabel("Well.isFine")).toBeChecked();

  await source.fill(tank("Well", "isGood"));
  await button(page, "Go on without Tank.isFine").click();
  await expect(summary).toHaveClass(/clean/);
});
