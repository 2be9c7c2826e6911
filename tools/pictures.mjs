// Takes the manual's pictures from the page in dist/, and saves them in docs/pictures.
import fs from "node:fs";
import { deflateSync } from "node:zlib";
import { chromium, expect } from "@playwright/test";
import { launchOptions } from "./browser.mjs";
import { blankHandIn, codeOf } from "./hand-ins.mjs";
import { serve } from "./serve.mjs";

const DOCS = new URL("../docs/", import.meta.url);
const FOLDER = new URL("pictures/", DOCS);
/** Pixels around the parts that are shown. */
const MARGIN = 4;

/**
 * @typedef {object} Picture
 * @property {string} link what follows the page's address
 * @property {[number, number]} [window] its width and height
 * @property {(page: import("@playwright/test").Page) => Promise<unknown>} [steps]
 * @property {string} waitFor a text that is on the page once the results are in
 * @property {string} parts selects what is shown
 */

/**
 * The code block that a page saves as `name`, so that a picture shows the very example that stands beside it.
 * @param {string} page
 * @param {string} name
 */
function block(page, name) {
  const markdown = fs.readFileSync(new URL(page, DOCS), "utf8");
  return markdown.split(` ${name}\n`)[1].split("```")[0];
}

/** @param {string} toml */
const linkTo = (toml) => `#1.${deflateSync(toml).toString("base64url")}`;

/** @type {(page: import("@playwright/test").Page, name: string | RegExp) => Promise<void>} */
const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();

const FARE = block("students.md", "fare.toml");

const HOMEWORK = ["ticket-ages", "parcel-limits", "printer-complete"].map((name) => `{ built_in = "${name}", points = 2 }`);

/** @param {import("@playwright/test").Page} page */
async function markClass(page) {
  const blank = await blankHandIn(page);
  const codes = Array.from({ length: 24 }, (_, at) => {
    const suite = ["A2 B1 C2", "A2 B2 C2", "A2 B3 C1"].slice(0, at % 4 === 1 ? 2 : 3).join("\n");
    const answers = [{ Inputs: [at % 7 === 3 ? "18" : "65"] }, { Inputs: [`${at % 5 < 2 ? "" : "0"} 0.1 5 5.1 20 20.1`, "0 1 7 8"] }, { Text: suite }];
    return codeOf({ ...blank, name: `Student ${at + 1}`, answers });
  });
  await page.locator("input[type=file]").setInputFiles({ name: "class.txt", mimeType: "text/plain", buffer: Buffer.from(codes.join("\n")) });
}

/** @type {Record<string, Picture>} */
export const PICTURES = {
  design: { link: "#example=triangle", window: [1280, 690], waitFor: "EQUILATERAL", parts: "body" },
  checkout: { link: "#example=checkout", window: [1366, 720], waitFor: "no overlap", parts: "main" },
  run: { link: "#example=triangle&view=run", window: [1280, 640], waitFor: "never run", parts: "main" },
  junit: { link: "#example=account-junit&view=run&criterion=ecc", window: [1280, 680], waitFor: "No test has", parts: "main" },
  gap: { link: linkTo(FARE.replace("age >= 18", "age > 18")), waitFor: "is in no block", parts: ".characteristic >> nth=0" },
  "base-choice": {
    link: `${linkTo(FARE)}&criterion=bcc`,
    waitFor: "(18, 2)",
    parts: ".criteria-card, .tests-card tbody tr, .tests-card p:has-text('Each cell')",
  },
  "test-next": {
    link: `${linkTo(FARE)}&criterion=bcc&view=run`,
    window: [1280, 660],
    waitFor: "cents(17, 1)",
    parts: ".run-meters, .run-next",
  },
  graph: {
    link: `${linkTo(block("reference/coverage.md", "ticket.toml"))}&view=run`,
    waitFor: "5 of 7",
    parts: ".run-middle svg g",
  },
  answer: {
    link: "#example=letters-and-digits&view=check",
    window: [1280, 850],
    steps: (page) => page.locator(".tests-card textarea").fill(block("reference/exercises.md", "attempt.txt").trim()),
    waitFor: "2 of 16",
    parts: ".tests-card",
  },
  marking: {
    link: linkTo(`title = "Week 3"\nsheet.questions = [${HOMEWORK}]`),
    window: [1280, 580],
    steps: markClass,
    waitFor: "24 hand-ins marked",
    parts: "main",
  },
  presenting: {
    link: "#example=triangle",
    window: [1280, 720],
    steps: async (page) => {
      await press(page, "Present");
      await press(page, "Reveal");
    },
    waitFor: "48 of 48 pairs",
    parts: ".criteria-card",
  },
  pairs: {
    link: "",
    steps: async (page) => {
      await press(page, "New");
      await press(page, /^Open another tool/);
      await page.getByLabel("Pasted text").fill(block("testers.md", "shop.txt"));
      await press(page, "Open");
    },
    waitFor: "Safari",
    parts: ".criteria-card, .tests-card tbody tr, .tests-card p:has-text('Each cell')",
  },
  random: { link: "#example=equilateral&view=random", waitFor: "Path condition", parts: "#pane-hits table" },
};

/**
 * Runs in the page.
 * @param {Element[]} parts
 * @param {number} margin
 */
function around(parts, margin) {
  const boxes = parts.map((part) => part.getBoundingClientRect()).filter((box) => box.width > 0);
  const [x, y] = [Math.min(...boxes.map((box) => box.left)), Math.min(...boxes.map((box) => box.top))].map((edge) => Math.max(0, edge - margin));
  const [right, bottom] = [Math.max(...boxes.map((box) => box.right)), Math.max(...boxes.map((box) => box.bottom))];
  return { x, y, width: right + margin - x, height: bottom + margin - y };
}

/**
 * @param {import("@playwright/test").Browser} browser
 * @param {string} address the page's
 * @param {Picture} picture
 * @returns {Promise<Buffer>} a WebP file
 */
export async function take(browser, address, { link, window: [width, height] = [1280, 720], steps, waitFor, parts }) {
  const page = await browser.newPage({ viewport: { width, height }, locale: "en", colorScheme: "light", serviceWorkers: "block" });
  try {
    await page.addInitScript(() => localStorage.setItem("partwise.introduced", "true"));
    await page.goto(address + link);
    await steps?.(page);
    await page.mouse.move(0, 0);
    await page.getByText(waitFor).filter({ visible: true }).first().waitFor();
    await expect(page.locator(".stale")).toHaveCount(0, { timeout: 30_000 });
    const clip = await page.locator(parts).evaluateAll(around, MARGIN);
    return await page.screenshot({ clip, type: "webp", quality: 80, animations: "disabled" });
  } finally {
    await page.close();
  }
}

if (import.meta.main) {
  // Coloured edges on letters suit one kind of screen only, and make the files larger.
  const browser = await chromium.launch({ ...launchOptions, args: [...(launchOptions.args ?? []), "--disable-lcd-text"] });
  const server = await serve();
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PICTURES);
  try {
    for (const name of names) fs.writeFileSync(new URL(`${name}.webp`, FOLDER), await take(browser, server.url, PICTURES[name]));
  } finally {
    await browser.close();
    server.close();
  }
}
