import { expect, test } from "./support/app.js";
import { EXAMPLES } from "./support/examples.js";

test("a project lists its frames, and their actions read as sentences", async ({ app }) => {
  await app.open();
  await app.drop(`${EXAMPLES}/fusion/Lantern Keeper.mfa`);
  await expect(app.outline).toContainText(/Title.*Lighthouse.*Dawn.*Game over.*Workshop/);
  await expect(app.lines.filter({ hasText: "Set Lives to 3" })).toBeVisible();
  await app.outline.getByText("2. Lighthouse").click();
  await expect(app.lines.filter({ hasText: 'Start loop "swarm" 3 + Night * 2 times' })).toBeVisible();
});

test("groups fold, and a filter keeps whole events", async ({ app }) => {
  await app.open("example=fusion&sheet=3");
  const inside = app.lines.filter({ hasText: '"Left Arrow"' }).first();
  await expect(inside).toBeVisible();
  await app.lines.filter({ hasText: 'Group "Keeper"' }).first().getByRole("button").click();
  await expect(inside).toHaveCount(0);
  await app.filter.fill("glug");
  await expect(app.lines).toContainText(['Group "Keeper"', 'Group "Oil"', "Collision between Keeper and Flask", "Glug"]);
});

test("a mention leads to its references, and each of those to its event", async ({ app, page }) => {
  await app.open("example=fusion&sheet=1");
  await app.lines.filter({ hasText: "Set Lives to 3" }).getByRole("link", { name: "Lives" }).click();
  await expect(app.headline).toContainText("Lives");
  await app.rows.filter({ hasText: "Lives <= 0" }).first().dblclick();
  await expect(page.locator(".line[aria-selected=true]")).toContainText("Lives <= 0");
  await expect(page.locator(".line[aria-selected=true]")).toBeInViewport();
});

test("an action's bytes and fields select each other", async ({ app }) => {
  await app.open("example=fusion&view=actions");
  expect(await app.row("Set Best to Score")).toMatchObject({ Name: "SETVARG", Type: "-1", Id: "3" });
  await app.rows.filter({ hasText: "Set Best to Score" }).click();
  await app.inspector.locator("[data-byte='2']").click();
  await expect(app.inspector.locator(".field.picked dt")).toHaveText("Type");
  await app.inspector.locator("dt", { hasText: /^Id$/ }).click();
  await expect(app.inspector.locator(".bytes .picked")).toHaveText(["03", "00"]);
});

test("an edge of the flow graph leads to its event", async ({ app, page }) => {
  await app.open("example=fusion&view=flow");
  await page.locator("[data-edge] text", { hasText: "Lives <= 0" }).first().click();
  await expect(page.locator(".line[aria-selected=true]")).toContainText("Game over");
});

test("pasted hex is read as actions", async ({ app, page }) => {
  await app.open();
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "0E 00 FD FF 00 00 00 00 00 00 00 00 00 00");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await expect(app.rows.or(app.lines).filter({ hasText: "Next frame" })).toBeVisible();
});

test("the action reference needs no file", async ({ app, page }) => {
  await app.open();
  await page.getByRole("button", { name: "Fusion action reference" }).click();
  await app.filter.fill("execprog2");
  await expect(app.rows).toHaveText([/EXECPROG2/]);
});
