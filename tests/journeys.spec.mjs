// Whole jobs, from start to finish, as a student and a tester do them.
import fs from "node:fs";
import { button, downloaded, expect, expectCounts, expectNoSidewaysScroll, openModel, pasteModel, pick, test, uniform, workspace } from "./support/page.mjs";

const PARKING = `import java.util.Scanner;

public class Parking {
    public static int fee(int minutes, boolean weekend) {
        if (minutes < 0) throw new IllegalArgumentException("minutes");
        return (minutes + 59) / 60 * (weekend ? 100 : 250);
    }

    public static void main(String[] args) {
        System.out.println(fee(new Scanner(System.in).nextInt(), false));
    }
}`;

test("homework on a phone goes from pasted Java to JUnit", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto("./");
  await pasteModel(page, PARKING);
  await expect(page.getByLabel("Title of the document")).toHaveValue("Parking");
  await button(page, "Suggest from the types").click();
  await workspace(page, "Tests").click();
  await expectCounts(page, { ACoC: 6 });
  await pick(page, "Export", "JUnit tests");
  await button(page, "fee(1, true)").click();
  await button(page, "The result is right").click();
  await expect(page.getByText("1 passed")).toBeVisible();
  await expectNoSidewaysScroll(page);
  const download = page.waitForEvent("download", (file) => file.suggestedFilename().includes("Test"));
  await pick(page, "Export", /^JUnit 5$/);
  expect(fs.readFileSync(await (await download).path(), "utf8")).toContain("assertEquals(100, Parking.fee(1, true))");
});

test("a source with one method gets random inputs without naming it", async ({ page }) => {
  await page.goto("./");
  await pasteModel(page, PARKING);
  await button(page, "Suggest from the types").click();
  await expectCounts(page, { ACoC: 6 });
  await page.getByRole("tab", { name: "Random" }).click();
  await expect(page.getByLabel("Range of minutes")).toBeVisible();
});

test("a tester mends a rule of a large PICT model and keeps the old rows", async ({ page }) => {
  const lines = async () => (await downloaded(page, "Download as CSV")).trim().split("\r\n").slice(1);
  await openModel(page, `${uniform(60, 3)}IF [P0] = "v0" THEN [P59] <> "v0";\n`);
  await expect(button(page, "Shrink further")).toBeVisible();
  await pick(page, "Options", /^Keep these/);
  await expect(page.getByRole("button", { name: "Kept", exact: true }).first()).toBeAttached();
  const before = await lines();

  await button(page, "Edit as text").click();
  await page.getByLabel("Rules as text").fill('IF [P0] = "v0" THEN [P59] <> "v1";');
  await expect(page.getByText(/is not in the suite/).first()).toBeVisible();
  const [after, isForbidden] = [await lines(), (line) => /^v0,.*,v1$/.test(line)];
  const allowed = before.filter((line) => !isForbidden(line));
  expect(after.slice(0, allowed.length)).toEqual(allowed);
  expect(after.filter(isForbidden)).toEqual([]);
  expect(after.some((line) => /^v0,.*,v0$/.test(line))).toBe(true);
});
