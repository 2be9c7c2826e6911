// What the tests of "Run on the code" share.
import { button, expect } from "./page.mjs";

export const results = (page) => page.getByRole("table", { name: "Results" }).locator("tbody tr");
export const meter = (page, name) => button(page, new RegExp(`^${name} \\d`));
export const tab = (page, name) => page.getByRole("tab", { name, exact: true });
export const suggestions = (page) => page.getByRole("group", { name: "Suggestions" }).getByRole("listitem");
export const source = (page) => page.locator(".source").getByRole("textbox", { name: "Java source" });
/** The lines of the source that have this mark: covered, partly, missed or on. */
export const lines = (page, mark) => page.locator(`.cm-line.${mark}`);
export const patiently = expect.configure({ timeout: 60_000 });
export const settled = (page) => patiently(page.locator(".run")).toHaveAttribute("aria-busy", "false");

export async function open(page, example, rest = "") {
  await page.goto(`./#example=${example}&view=run${rest}`);
  await settled(page);
}

export async function type(field, text) {
  await field.fill(text);
  await field.press("Enter");
}

/** Puts `text` in place of the whole source. */
export async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await source(page).click();
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.press("ControlOrMeta+V");
}
