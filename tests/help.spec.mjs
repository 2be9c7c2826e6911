import fs from "node:fs";
import { pages } from "../tools/manual.mjs";
import { PICTURES, take } from "../tools/pictures.mjs";
import { button, expect, expectAccessible, expectCounts, expectNoSidewaysScroll, pick, test } from "./support/page.mjs";
import { expectReadable } from "./support/readable.mjs";

const help = (page) => page.getByRole("dialog", { name: "Help" });
const article = (page) => help(page).getByRole("article");
const contents = (page) => help(page).getByRole("navigation");
const link = (within, name) => within.getByRole("link", { name, exact: true }).first();
const heading = (page, name) => article(page).getByRole("heading", { name, exact: true });
const entries = (page) => help(page).locator(".glossary b");

async function open(page, tab) {
  await page.goto("./");
  await pick(page, "Help", tab);
}

test("the manual is fetched only when it is opened, and a picture only when it is near", async ({ page }) => {
  const fetched = [];
  page.on("request", (request) => /manual-|\.webp/.test(request.url()) && fetched.push(request.url()));
  await page.goto("./");
  await expectCounts(page, { PWC: 16 });
  expect(fetched).toEqual([]);
  await pick(page, "Help", "Manual");
  await expect(heading(page, "For students")).toBeVisible();
  await expect(article(page).getByRole("img").first()).not.toHaveJSProperty("naturalWidth", 0);
  expect(fetched.filter((address) => address.includes("/graph-"))).toEqual([]);
});

test("a link leads to a heading of another page, and Back and reopening return to the same line", async ({ page }) => {
  await open(page, "Manual");
  const from = link(article(page), "mutants");
  await from.click();
  await expect(heading(page, "Mutants")).toBeFocused();
  await expect(heading(page, "Mutants")).toBeInViewport();
  await expect(link(contents(page), "The flow graph")).toBeVisible();
  await button(help(page), "← Back").click();
  await expect(from).toBeInViewport();

  await page.keyboard.press("Escape");
  await pick(page, "Help", "Manual");
  await expect(from).toBeInViewport();
});

test("a link to an example closes the manual and opens that view", async ({ page }) => {
  await open(page, "Manual");
  await link(contents(page), "Answers, exercises and hand-ins").click();
  await link(article(page), "Letters and digits").click();
  await expect(help(page)).toBeHidden();
  await expectCounts(page, { ACoC: 12, PWC: 6 });
  await expect(page.getByRole("tab", { name: "Check my answer", selected: true })).toBeVisible();
});

test("the manual has every page under docs/, and each of its links has a heading to go to", async ({ page }) => {
  const files = fs.globSync("docs/**/*.md").sort();
  expect(pages().toSorted()).toEqual(files);
  await open(page, "Manual");
  await expect(help(page).locator("article")).toHaveCount(files.length);
  const targets = await help(page).locator("[data-to]").evaluateAll((links) => links.map((link) => link.dataset.to));
  const ids = await help(page).locator("article [id]").evaluateAll((headings) => headings.map((heading) => heading.id));
  expect(targets.filter((target) => !ids.includes(target))).toEqual([]);
  expect(ids.filter((id, index) => ids.indexOf(id) !== index)).toEqual([]);
});

for (const [colorScheme, width] of [["light", 1366], ["dark", 390]]) {
  test(`each page of the manual is readable and accessible, ${colorScheme} at ${width} px`, async ({ page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 760 });
    await open(page, "Manual");
    await expect(article(page)).toBeVisible();
    for (const file of pages()) {
      const title = fs.readFileSync(file, "utf8").match(/^# (.*)/)[1];
      if (width === 390) await button(help(page), "Contents").click();
      await contents(page).locator("li:has(> ul)").getByRole("link", { name: title, exact: true }).and(page.locator("[data-to$='/']")).click();
      await expect(heading(page, title).first()).toBeFocused();
      expect(await page.locator("#help-text").evaluate((text) => text.scrollWidth - text.clientWidth), file).toBe(0);
      await expectAccessible(page, "dialog.help");
    }
    for (const tab of ["Glossary", "Keys"]) {
      await help(page).getByRole("tab", { name: tab }).click();
      await expectAccessible(page, "dialog.help");
      await expectReadable(page);
    }
    await expectNoSidewaysScroll(page);
  });
}

test("a manual that did not arrive can be asked for again", async ({ page }) => {
  await page.route(/manual-/, (route) => route.fulfill({ body: "<h1>Sign in</h1>" }), { times: 1 });
  await open(page, "Manual");
  await button(help(page).getByRole("alert"), "Try again").click();
  await expect(heading(page, "For students")).toBeVisible();
});

test("the glossary finds an entry by other courses' words", async ({ page }) => {
  await open(page, "Glossary");
  const search = help(page).getByRole("searchbox");
  await expect(search).toBeFocused();
  const wanted = {
    "equivalence class": "Block.",
    level: "Block.",
    Factor: "Characteristic.",
    "test frame": "Test.",
    "all pairs": "Pair-wise (PWC).",
    pairwise: "Pair-wise (PWC).",
    constraint: "Rule.",
    branch: "Edge.",
    "covering array": "Covering array.",
  };
  for (const [query, name] of Object.entries(wanted)) {
    await search.fill(query);
    await expect(entries(page).first()).toHaveText(name);
  }
  await search.fill("zebra");
  await expect(help(page).getByRole("status")).toContainText("No entry");
});

test("a term leads to its entry in the glossary", async ({ page }) => {
  await page.goto("./");
  await page.locator("[data-term=pwc]").first().click();
  await expect(page.locator("#term-pwc")).toBeFocused();
  await expect(page.locator("#term-pwc")).toBeInViewport();
});

test("each term that the page names has an entry", async ({ page }) => {
  const code = fs.globSync("src/**/*.rs").map((file) => fs.readFileSync(file, "utf8")).join();
  const keys = [...code.matchAll(/(?:\bterm\(\s*|data-term=)"([^"]+)"/g)].map(([, key]) => key);
  expect(keys).toContain("characteristic");
  await open(page, "Glossary");
  for (const key of keys) await expect(page.locator(`#term-${key}`)).toBeAttached();
});

test.describe("in German", () => {
  test.use({ locale: "de" });

  test("Help says that the manual is in English, and the glossary knows the words of both languages", async ({ page }) => {
    await page.goto("./");
    await pick(page, "Hilfe", "Handbuch");
    const dialog = page.getByRole("dialog");
    await expect(dialog.getByText("Das Handbuch ist auf Englisch.")).toBeVisible();
    await expect(dialog.locator("[lang=en]").getByRole("article")).toBeVisible();
    await dialog.getByRole("tab", { name: "Glossar" }).click();
    for (const [query, name] of [["aquivalenzklasse", "Block."], ["branch", "Kante."]]) {
      await dialog.getByRole("searchbox").fill(query);
      await expect(dialog.locator(".glossary b").first()).toHaveText(name);
    }
  });
});

test("the pictures that the pages name, those in docs/pictures and those that the script makes are the same", () => {
  const made = Object.keys(PICTURES).map((name) => `${name}.webp`).sort();
  const markdown = ["README.md", ...pages()].map((file) => fs.readFileSync(file, "utf8")).join();
  const named = [...markdown.matchAll(/!\[[^\]]*\]\(([^)]+)\)/g)].map(([, file]) => file.replace(/^.*pictures\//, ""));
  expect([...new Set(named)].sort()).toEqual(made);
  expect(fs.readdirSync("docs/pictures").sort()).toEqual(made);
});

for (const [name, picture] of Object.entries(PICTURES)) {
  test(`the page still has what the picture ${name} shows`, async ({ browser, baseURL }) => {
    const webp = await take(browser, baseURL, picture);
    const saved = fs.statSync(`docs/pictures/${name}.webp`).size;
    expect(Math.abs(Math.log2(webp.length / saved)), "it holds about as much as the saved one; if not, run ./x pictures").toBeLessThan(1);
  });
}
