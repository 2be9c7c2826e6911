// The frame: workspaces and their panes, what travels in a link, a phone, and how a newcomer starts.
import { button, criterion, expect, expectAccessible, expectCounts, openExample, openModel, pick, saved, table, test, uniform, workspace } from "./support/page.mjs";

const view = (page, name) => page.getByRole("tablist", { name: "Views" }).getByRole("tab", { name, exact: true });
const pane = (page, name) => page.locator(`#pane-${name}`);
const width = async (page, name) => Math.round((await pane(page, name).boundingBox()).width);
const expectChosen = (tab) => expect(tab).toHaveAttribute("aria-selected", "true");

test("each released view opens in its workspace, which fills the window", async ({ page }) => {
  const VIEWS = [["", "Design", "Tests"], ["steps", "Design", "Step by step"], ["diagrams", "Design", "Diagrams"], ["check", "Design", "Check my answer"],
    ["run", "Run on the code"], ["random", "Random", "Random inputs"], ["compare", "Random", "Compare"], ["of-a-later-release", "Design", "Tests"]];
  for (const [name, space, tab] of VIEWS) {
    await page.goto(`./#example=triangle&criterion=bcc${name && `&view=${name}`}`);
    await expectChosen(workspace(page, space));
    if (tab) await expectChosen(page.locator("main").getByRole("tab", { name: tab, exact: true }));
    await expect(page.locator(".pane").first()).toBeVisible();
    expect(await page.evaluate(() => [document.documentElement, document.querySelector("main")].map((part) => part.scrollHeight - part.clientHeight)), name).toEqual([0, 0]);
  }
});

test("each workspace comes back as it was left, also after a reload and from a link", async ({ page, stranger }) => {
  await page.goto("./");
  await criterion(page, "BCC").click();
  await view(page, "Diagrams").click();
  await workspace(page, "Random").click();
  await page.getByRole("tab", { name: "Compare" }).click();
  await workspace(page, "Exercises").click();
  await page.locator(".course-list a").first().click();
  const exercise = page.url();
  await workspace(page, "Run on the code").click();
  await workspace(page, "Exercises").click();
  await expect(page).toHaveURL(exercise);
  await workspace(page, "Run on the code").click();
  await page.reload();
  await button(page, "Share").click();
  await expect(page).toHaveURL(/#1\./);
  await stranger.goto(page.url());
  for (const each of [page, stranger]) {
    await expectChosen(workspace(each, "Run on the code"));
    await workspace(each, "Random").click();
    await expectChosen(each.getByRole("tab", { name: "Compare" }));
    await workspace(each, "Design").click();
    await expectChosen(view(each, "Diagrams"));
    await expectChosen(criterion(each, "BCC"));
  }
});

test("a visit to the exercises keeps the edits and their undo, and a visit that starts there finds the saved work", async ({ page }) => {
  await page.goto("./#example=letters-and-digits");
  await page.getByLabel("Add blocks to C").pressSequentially("z\nw\n");
  await expectCounts(page, { ACoC: 24 });
  await workspace(page, "Exercises").click();
  await workspace(page, "Design").click();
  await button(page, "Undo").click();
  await expectCounts(page, { ACoC: 18 });
  await page.goto("about:blank");
  await page.goto("./#exercises");
  await workspace(page, "Design").click();
  await expectCounts(page, { ACoC: 18 });
  await expect(saved(page)).toBeVisible();
  await page.goBack();
  await expectChosen(workspace(page, "Exercises"));
});

test("a divider follows the pointer and the keys, and the widths stay on this device", async ({ page }) => {
  await page.goto("./#example=triangle");
  const divider = page.getByRole("separator", { name: "Width of “Model”" });
  const usual = await width(page, "model");
  await divider.hover();
  await page.mouse.down();
  await page.mouse.move(900, 400);
  await page.mouse.up();
  const dragged = await width(page, "model");
  expect(Math.abs(dragged - 880)).toBeLessThan(15);
  await page.reload();
  expect(await width(page, "model")).toBe(dragged);
  await expect(page).toHaveURL(/#example=triangle$/);
  for (let presses = 0; presses < 30; presses++) await divider.press("ArrowLeft");
  await expect(divider).toHaveAttribute("aria-valuenow", /^2\d$/);
  await divider.dblclick();
  await expect.poll(() => width(page, "model")).toBe(usual);
});

test("a maximised pane has the whole width, also in the link", async ({ page, stranger }) => {
  await page.goto("./#example=triangle");
  await button(pane(page, "tests"), "Use the whole width").click();
  await expect(pane(page, "model")).toBeHidden();
  expect(await width(page, "tests")).toBeGreaterThan(1400);
  await stranger.goto(page.url());
  await expect(table(stranger)).toBeVisible();
  await expect(pane(stranger, "model")).toBeHidden();
  await button(stranger, "Show all panes").click();
  await expect(pane(stranger, "model")).toBeVisible();
  await expect(stranger).toHaveURL(/#example=triangle$/);
});

test("a menu at the foot of a pane that scrolls is wholly in view", async ({ page }) => {
  await page.setViewportSize({ width: 1000, height: 520 });
  await page.goto("./#example=triangle");
  await button(pane(page, "model"), /C4/).first().click();
  await expect(page.locator(".menu-panel")).toBeInViewport({ ratio: 1 });
});

test("a newcomer is told what the page is for, until that is dismissed", async ({ page }) => {
  await page.goto("./");
  const sentence = page.locator("main").getByText(/^Partwise helps you choose tests/);
  await expect(sentence).toBeInViewport({ ratio: 1 });
  await button(page, "Hide this introduction").click();
  await page.reload();
  await expect(table(page)).toBeVisible();
  await expect(sentence).toHaveCount(0);
});

test("New offers three ways in, and the examples", async ({ page }) => {
  const enter = async (way, text) => {
    await button(page, "New").click();
    await button(page, way).click();
    await page.getByLabel("Pasted text").fill(text);
    await button(page.getByRole("dialog"), "Open").click();
  };
  await page.goto("./");
  await enter(/^Open another tool’s model/, "OS: Linux, macOS\nDisk: SSD, HDD, none\n");
  await expectCounts(page, { ACoC: 6 });
  await enter(/^Paste Java/, "static int fee(int age, boolean member) { return member ? 0 : age; }");
  await button(page, "Suggest from the types").click();
  await expect(table(page)).toContainText("true");
  await openExample(page, "Ten switches");
  await expectCounts(page, { ACoC: 1024 });
  await button(page, "New").click();
  await expectAccessible(page);
  await button(page, /^Describe the inputs/).click();
  await expect(page.locator("#title")).toHaveValue("");
  await expect(page.locator("input:focus")).toBeVisible();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 760 }, hasTouch: true });

  test("one pane shows at a time, and an edit is seen to change the count", async ({ page }) => {
    await page.goto("./#example=letters-and-digits");
    const bar = page.locator(".count-bar");
    await expect(bar).toHaveText(/^6tests: Pair-wise.*of 12 combinations$/);
    await expect(table(page)).toBeHidden();
    await page.getByLabel("Add blocks to C").pressSequentially("z\n");
    await expect(bar).toHaveText(/^9tests/);
    await expect(bar).toBeInViewport({ ratio: 1 });
    await pick(page, /Pair-wise$/, "Each choice");
    await expect(bar).toHaveText(/^3tests: Each choice/);
    await workspace(page, "Tests").tap();
    await expect(pane(page, "model")).toBeHidden();
    await expect(table(page).locator("tbody tr").last()).toBeInViewport();
    await page.reload();
    await expect(table(page)).toBeVisible();
  });

  test("a link opens on the pane that has its view", async ({ page }) => {
    await page.goto("./#example=triangle&view=diagrams");
    await expectChosen(workspace(page, "Tests"));
    await view(page, "Tests").tap();
    await expect(table(page)).toBeVisible();
    await view(page, "Diagrams").tap();
    await workspace(page, "Model").tap();
    await expect(pane(page, "model")).toBeVisible();
    await workspace(page, "Run on the code").tap();
    await workspace(page, "Tests").tap();
    await expectChosen(view(page, "Diagrams"));
  });
});

for (const width of [1366, 390]) {
  test(`a model with no tests leads to its error, at ${width} px`, async ({ page }) => {
    await page.setViewportSize({ width, height: 700 });
    await openModel(page, `${uniform(15, 2)}[P0] = "v0";\n[P0] = "v1";\n`);
    if (width === 390) await workspace(page, "Tests").click();
    const error = page.getByText("No test is possible");
    await expect(error).not.toBeInViewport();
    await button(page, "Show the error").click();
    await expect(error).toBeInViewport();
  });
}
