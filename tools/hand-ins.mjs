// Hand-ins without a page, so that the tests and benchmarks can have a whole class.
import fs from "node:fs";
import { deflateSync, inflateSync } from "node:zlib";

/** @typedef {{title: string, version: string, name: string, answers: (object | null)[], seen: number[]}} HandIn */

/** @param {HandIn} handIn */
export const codeOf = (handIn) => `partwise-hand-in.1.${deflateSync(JSON.stringify(handIn)).toString("base64url")}.end`;

/**
 * @param {string} text
 * @returns {HandIn}
 */
export const handInOf = (text) => JSON.parse(inflateSync(Buffer.from(text.split(".").at(-2) ?? "", "base64url")).toString());

/**
 * Where Moodle's zip has the file of this participant.
 * @param {string} name
 * @param {number} id
 */
export const moodlePath = (name, id) => `${name}_${id}_assignsubmission_file/hand-in.partwise.txt`;

/**
 * A hand-in without answers, from the preview of the lecturer's sheet that is on show.
 * @param {import("@playwright/test").Page} page
 */
export async function blankHandIn(page) {
  await page.getByRole("button", { name: "Preview" }).click();
  await page.getByRole("tab", { name: "Hand in" }).click();
  await page.getByLabel("Your name").fill("Student");
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "Download the hand-in" }).click()]);
  await page.getByRole("button", { name: "Dismiss" }).click();
  await page.getByRole("button", { name: "The sheet" }).click();
  return handInOf(fs.readFileSync(await download.path(), "utf8"));
}
