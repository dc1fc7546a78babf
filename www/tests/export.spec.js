import { unzipSync } from "fflate";
import { expect, test } from "./support/app.js";
import { EXAMPLES, actionscope } from "./support/examples.js";

async function choose(page, format) {
  await page.getByRole("button", { name: "Export" }).click();
  await page.getByRole("group", { name: "Format" }).getByRole("button", { name: format }).click();
}

const downloadButton = (page) => page.getByRole("button", { name: "Download", exact: true });

test("the page exports what the command line does", async ({ app, page }) => {
  await app.open("example=mugen");
  await choose(page, "CSV");
  await expect(page.getByLabel("Preview")).toContainText("200,Jab");
  const { name, bytes } = await app.download(downloadButton(page));
  expect(name).toBe("maple-moves.csv");
  expect(bytes.toString()).toBe(actionscope("show", "moves", `${EXAMPLES}/mugen`, "--format", "csv"));
});

test("template calls take their settings, and are copied", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.open("example=mugen");
  await choose(page, /template/i);
  await app.option("Template name").fill("MoveData-Forest");
  await expect(page.getByLabel("Preview")).toContainText("{{MoveData-Forest");
  await page.getByRole("button", { name: "Copy" }).click();
  await expect(page.getByRole("button", { name: "Copied" })).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("{{MoveData-Forest");
});

test("a move exports as an animated GIF", async ({ app, page }) => {
  await app.open("example=mugen&view=sim");
  await choose(page, "GIF");
  await expect(page.getByRole("img", { name: "The exported picture" })).toBeVisible();
  expect((await app.download(downloadButton(page))).bytes.toString("latin1", 0, 6)).toBe("GIF89a");
});

test("the whole wiki page comes as a zip with its images", async ({ app, page }) => {
  await app.open("example=mugen");
  await choose(page, "Whole wiki page");
  await expect(page.getByText("Ready to download.")).toBeVisible({ timeout: 100_000 });
  const names = Object.keys(unzipSync((await app.download(downloadButton(page))).bytes));
  expect(names.filter((name) => name.endsWith(".png")).length).toBeGreaterThanOrEqual(14);
});
