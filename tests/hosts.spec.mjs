// The page where the host or the browser withholds something: site data, history, a secure context, the clipboard.
import fs from "node:fs";
import { launchOptions } from "../tools/browser.mjs";
import { button, expect, expectAccessible, expectCounts, openExample, pick, table, test, watch, workspace } from "./support/page.mjs";

const LETTERS = "./#example=letters-and-digits";
/** Browsers count the loopback address as secure, but not another name for it. */
const PLAIN_HOST = "partwise.test";

test.use({
  launchOptions: {
    ...launchOptions,
    args: [...launchOptions.args, "--no-proxy-server", `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`],
  },
});

/** What is on the clipboard, found by pasting it into another tab. */
async function pasted(page) {
  const other = await page.context().newPage();
  await other.setContent("<textarea></textarea>");
  await other.locator("textarea").press("ControlOrMeta+v");
  const text = await other.locator("textarea").inputValue();
  await other.close();
  return text;
}

/** Goes through what needs the workers, the history or stored progress. */
async function expectWorking(page) {
  await page.getByLabel("Add blocks to C").pressSequentially("z\n");
  await expectCounts(page, { ACoC: 18 });
  await openExample(page, "Ten switches");
  await expectCounts(page, { ACoC: 1024 });
  await button(page, "Present").click();
  await button(page, "QR code").click();
  await expect(page.locator(".qr svg")).toBeVisible();
  await page.keyboard.press("Escape");
  await button(page, "Leave").click();

  await openExample(page, /^Triangle$/);
  await expect(table(page).locator("td.call").first()).toBeVisible();
  await page.getByRole("tab", { name: "Run on the code" }).click();
  await expect(page.getByRole("img", { name: /flow graph/i })).toBeVisible();
  await workspace(page, "Design").click();
  await pick(page, "Export", "report");
  await expect(page.locator(".handin")).toContainText("Triangle");

  await workspace(page, "Exercises").click();
  await page.locator(".course-list a").first().click();
  await button(page, "Check").click();
  await expect(page.locator(".class-verdict, form .problem").first()).toBeVisible();
  await page.getByRole("link", { name: "All exercises" }).click();
  await expect(page.locator(".course-list li").first()).toHaveClass("tried");
}

test("with site data blocked, everything but saving works", async ({ playwright, baseURL, viewport, complaints }, info) => {
  const preferences = { profile: { default_content_setting_values: { cookies: 2 } } };
  fs.mkdirSync(info.outputPath("profile/Default"), { recursive: true });
  fs.writeFileSync(info.outputPath("profile/Default/Preferences"), JSON.stringify(preferences));
  const options = { ...launchOptions, baseURL, viewport, serviceWorkers: "allow" };
  const context = await playwright.chromium.launchPersistentContext(info.outputPath("profile"), options);
  try {
    watch(context, baseURL, complaints);
    const page = await context.newPage();
    await page.goto(LETTERS);
    const refusals = await page.evaluate(async () => {
      const attempts = [async () => localStorage, async () => sessionStorage, () => navigator.locks.request("lock", () => {})];
      return (await Promise.allSettled(attempts.map((attempt) => attempt()))).map(({ status }) => status);
    });
    expect(refusals).toEqual(["rejected", "rejected", "rejected"]);
    await expectWorking(page);
    await expect(page.getByRole("alert")).toContainText("storage is full or blocked");
  } finally {
    await context.close();
  }
});

test("where history entries are refused, documents and screens still open", async ({ page }) => {
  await page.addInitScript(() => {
    History.prototype.pushState = History.prototype.replaceState = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  await page.goto(LETTERS);
  await button(page, "Share").click();
  await expect(page.getByText("The link is copied.", { exact: true })).toBeVisible();
  await expectWorking(page);
});

test.describe("on plain http", () => {
  test.use({
    // eslint-disable-next-line no-empty-pattern
    baseURL: ({}, use) => use(process.env.PARTWISE_URL.replace("127.0.0.1", PLAIN_HOST)),
    permissions: [],
  });

  test("Share and every Copy put their text on the clipboard", async ({ page }) => {
    await page.goto(LETTERS);
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
    await button(page, "Share").click();
    await expect(page.getByText("The link is copied")).toBeVisible();
    await expect(button(page, "Share")).toBeFocused();
    expect(await pasted(page)).toBe(page.url());

    await pick(page, "Export", "embed");
    await expect(page.getByText("The code is copied")).toBeVisible();
    expect(await pasted(page)).toContain(`<iframe src="http://${PLAIN_HOST}`);

    await pick(page, "Export", /^Copy.*Markdown/);
    await expect(page.locator(".notice")).toContainText("table");
    expect(await pasted(page)).toMatch(/^\|.*\|\n\|/);

    await pick(page, "Export", "Make an exercise");
    await button(page, "Copy the link").click();
    await expect(page.getByText("is on the clipboard")).toBeVisible();
    expect(await pasted(page)).toBe(await page.locator("input[readonly].code").inputValue());
  });

  test("the workers and the classroom work", async ({ page }) => {
    await page.goto(LETTERS);
    await expectWorking(page);
  });
});

test("text that the browser refuses to copy is shown, selected", async ({ page }) => {
  await page.addInitScript(() => {
    navigator.clipboard.writeText = () => Promise.reject(new DOMException("", "NotAllowedError"));
    document.execCommand = () => false;
  });
  await page.goto(LETTERS);
  const box = page.getByRole("dialog").getByLabel("Text to copy");
  for (const [ask, text] of [
    [() => button(page, "Share").click(), /^http:.*#.+/],
    [() => pick(page, "Export", "embed"), /^<iframe src=.*<\/iframe>$/],
    [() => pick(page, "Export", /^Copy.*Markdown/), /^\|.*\|\n\|/],
  ]) {
    await ask();
    await expect(box).toBeFocused();
    expect(await box.evaluate((box) => box.selectionEnd - box.selectionStart)).toBe((await box.inputValue()).length);
    await page.keyboard.press("ControlOrMeta+c");
    expect(await pasted(page)).toBe(await box.inputValue());
    await expect(box).toHaveValue(text);
    await expectAccessible(page, "dialog");
    await page.keyboard.press("Escape");
    await expect(box).toHaveCount(0);
  }
});

test("any query with an embed parameter opens the compact view", async ({ page }) => {
  for (const [query, count] of [["embed", 1], ["embed=", 1], ["embed&x=1", 1], ["x=1&embed=true", 1], ["embedded", 0], ["x=embed", 0]]) {
    await page.goto("about:blank");
    await page.goto(`./?${query}#example=letters-and-digits`);
    await expectCounts(page, { ACoC: 12 });
    await expect(page.getByRole("link", { name: "Open in Partwise" }), query).toHaveCount(count);
  }
});

test("an embedded built-in exercise leads out to that exercise", async ({ page }) => {
  await page.goto("./?embed#exercises");
  const first = page.locator(".course-list a").first();
  const title = await first.locator("b").textContent();
  await first.click();
  await expect(page.getByRole("heading", { name: title })).toBeVisible();
  await page.goto(await page.getByRole("link", { name: "Open in Partwise" }).getAttribute("href"));
  await expect(workspace(page, "Exercises")).toBeVisible();
  await expect(page.getByRole("heading", { name: title })).toBeVisible();
});

test("typing in the code editor breaks no rule of the content security policy", async ({ page, context }) => {
  await page.goto("./#example=triangle");
  await expect(page.locator("meta[http-equiv=Content-Security-Policy]")).toHaveCount(1);
  await button(page, "Show code").click();
  const source = page.locator(".source").getByRole("textbox", { name: "Java source" });
  const select = async (...keys) => {
    for (const key of ["ControlOrMeta+Home", ...keys]) await source.press(key);
  };
  await select("Shift+ArrowDown", "Shift+ArrowDown", "Shift+ArrowRight");
  await page.keyboard.type("int x;");
  await expect(source).toContainText(/^int x;/);
  for (const key of ["Backspace", "Delete", "Enter", "Shift+Backspace", "ControlOrMeta+x", "ControlOrMeta+b"]) {
    await select("ArrowRight", "Shift+ArrowDown");
    await source.press(key);
  }
  await select("Shift+ArrowDown", "Shift+ArrowRight");
  const browser = await context.newCDPSession(page);
  await browser.send("Input.imeSetComposition", { text: "に", selectionStart: 1, selectionEnd: 1 });
  await page.keyboard.insertText("日本");
  await expect(source).toContainText(/^日本/);
  await source.press("ControlOrMeta+a");
  await page.keyboard.type("class A {\nint f;\n}");
  await expect(source.locator(".cm-line")).toHaveText(["class A {", "    int f;", "}"]);
  for (const text of ["class B {}", "class C {}"]) {
    await source.fill(text);
    await expect(source).toHaveText(text);
  }
});
