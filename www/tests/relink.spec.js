import { readdirSync } from "node:fs";
import { expect, test } from "./support/app.js";
import { EXAMPLES } from "./support/examples.js";

/** The middle of `frame` on a lane, found from the cursor, which covers one frame of every lane. */
async function pointOn(page, lane, frame) {
  await page.getByLabel("Cursor").fill(String(frame));
  await expect(page.locator(".player .tick")).toContainText(`${frame} /`);
  const cursor = await page.locator(".timeline .cursor").boundingBox();
  const label = await page.locator(".timeline text").filter({ hasText: new RegExp(`^${lane}$`) }).first().boundingBox();
  return [cursor.x + cursor.width / 2, label.y + label.height / 2];
}

test("a mod folder gives the action table", async ({ app }) => {
  await app.open();
  await app.drop(`${EXAMPLES}/relink/wren`);
  expect(await app.row("Slash 1")).toMatchObject({ Id: "100", Cap: "8999" });
  await app.rows.first().click();
  await expect(app.inspector).toContainText("branchXAtk_");
});

test("a flags track alone opens on its timeline", async ({ app, page }) => {
  const track = readdirSync(EXAMPLES, { recursive: true }).find((path) => path.endsWith("3000_0_seq_edit_flags.bxm"));
  await app.open();
  await app.drop(`${EXAMPLES}/${track}`);
  await expect(app.headline).toContainText("from frame 20 (Flag0:1)");
  await page.mouse.click(...(await pointOn(page, "Flag0:1 X or Y", 22)));
  await expect(app.inspector).toContainText(/Flag0:1[^]*20/);
});

test("a press placed on the timeline branches, and one too early says why not", async ({ app, page }) => {
  await app.open("example=relink&view=sim&action=100");
  await page.mouse.click(...(await pointOn(page, "X", 12)));
  await expect(app.headline).toContainText("X at 12: too early, Flag0:1 opens at 20");
  await page.mouse.click(...(await pointOn(page, "X", 25)));
  await expect(app.fact("Actions")).toHaveText("100 → 110");
  await page.mouse.click(...(await pointOn(page, "X", 12)));
  await expect(app.option("Input")).toHaveValue("X@25");
  await expect(app.fact("Hits")).toHaveText("2");
  await app.option("Attacks miss").check();
  await expect(app.fact("Hits")).toHaveText("0");
});

test("a drag on a lane is a hold", async ({ app, page }) => {
  await app.open("example=relink&view=sim&action=100");
  const [from, to] = [await pointOn(page, "X", 10), await pointOn(page, "X", 40)];
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  await page.mouse.up();
  await expect(app.option("Input")).toHaveValue("X@10-40");
  await expect(app.fact("Actions")).toContainText("100 → 150");
});

test("the keyboard plays in real time", async ({ app, page }) => {
  await page.clock.install();
  await app.open("example=relink&view=sim&action=100");
  await page.clock.pauseAt(Date.now() + 600_000);
  await page.getByRole("button", { name: "Play from the keyboard" }).click();
  while (Number(await page.getByLabel("Cursor").inputValue()) < 25) await page.clock.runFor(32);
  await page.keyboard.press("y");
  await expect(app.fact("Actions")).toHaveText("100 → 210");
});

test("a node of the branch graph opens its action", async ({ app, page }) => {
  await app.open("example=relink&view=branches");
  await page.locator("[data-node]", { hasText: "Rising cut" }).dblclick();
  await expect(app.headline).toContainText("210 Rising cut");
});

test("a combo route replays in the simulator", async ({ app }) => {
  await app.open("example=relink&view=combos");
  await app.rows.filter({ hasText: "X, X, X, just Y" }).first().dblclick();
  await expect(app.fact("Actions")).toHaveText("100 → 110 → 120 → 231");
});
