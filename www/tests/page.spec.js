// What the page does for every engine.
import { expect, test } from "./support/app.js";
import { crowdedFighter, fighterFiles } from "./support/fighter.js";

test("each example opens with one click and says that it is made up", async ({ app, page }) => {
  await app.open();
  for (const [card, name] of [["M.U.G.E.N", "Maple"], ["Relink", "Wren"], ["Fusion", "Lantern Keeper"]]) {
    await page.locator(".card", { hasText: card }).click();
    await expect(page.locator(".subject")).toContainText(name);
    await expect(page.locator(".subject")).toContainText("made-up example");
    await expect(app.rows.or(app.lines).first()).toBeVisible();
    await page.getByRole("button", { name: "Close", exact: true }).click();
  }
});

test("a table sorts and filters", async ({ app, page }) => {
  await app.open("example=mugen&view=hitdefs");
  const damage = page.getByRole("columnheader", { name: "Damage" });
  await damage.click();
  await damage.click();
  await expect(damage).toHaveAttribute("aria-sort", "descending");
  await app.filter.fill("jab");
  await expect(app.rows).toHaveText([/Jab/, /Jab/]);
  await app.filter.fill("no such move");
  await expect(page.getByText("No row matches the filter.")).toBeVisible();
});

test("a long table keeps only the rows in sight, and the keyboard reaches its end", async ({ app, page }) => {
  await app.open("view=hitdefs");
  await app.drop(crowdedFighter(3000));
  await app.rows.first().click();
  await page.keyboard.press("End");
  await expect(app.rows.last()).toHaveAttribute("aria-selected", "true");
  await expect(app.rows.last()).toBeInViewport();
  await expect(app.inspector.getByRole("heading")).toContainText("12999");
  expect(await app.rows.count()).toBeLessThan(100);
  await app.filter.fill("11234");
  await expect(app.rows).toHaveText([/11234/]);
});

test("a row shows its fields and its line, which opens in the source", async ({ app }) => {
  await app.open("example=mugen&view=hitdefs");
  await app.rows.first().click();
  await expect(app.inspector.locator(".field", { hasText: /^damage/ })).toContainText("25");
  const line = await app.inspector.locator(".excerpt .marked .gutter").textContent();
  await app.inspector.locator(".source-title a").click();
  const selected = app.lines.and(app.page.locator("[aria-selected=true]"));
  await expect(selected).toContainText(new RegExp(`^${line}\\[State`));
  await expect(selected).toBeInViewport();
});

test("the selection is shared by the outline and the views", async ({ app, page }) => {
  await app.open("example=mugen");
  await app.outline.getByText("Side Kick").click();
  await expect(page.locator(".row[aria-selected=true]")).toContainText("Side Kick");
  await app.show("Simulate");
  await expect(app.headline).toContainText("210 Side Kick");
  await app.outline.press("ArrowUp");
  await expect(app.headline).toContainText("200 Jab");
});

test("a link holds the view, the selection, the scenario and the tick", async ({ app, page }) => {
  await app.open("example=mugen&view=sim&state=210&gap=12&tick=7");
  await expect(app.headline).toContainText("210 Side Kick");
  await expect(app.option("Distance")).toHaveValue("12");
  await expect(page.getByLabel("Cursor")).toHaveValue("7");
  await app.show("HitDefs");
  await expect(page).toHaveURL(/view=hitdefs/);
  await page.goBack();
  await expect(app.headline).toContainText("210 Side Kick");
});

test("a wrong option is explained beside the last good answer", async ({ app, page }) => {
  await app.open("example=relink&view=sim&action=100");
  await app.option("Input").fill("X@soon");
  await expect(page.getByRole("alert")).toContainText("soon");
  await expect(page.locator(".timeline")).toBeVisible();
  await app.option("Input").fill("X@25");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("rows appear as they are computed, and the work can be cancelled and resumed", async ({ app, page }) => {
  await app.open();
  await app.drop(crowdedFighter(2500, 500));
  await expect(app.rows.first()).toContainText("Jab");
  await page.getByRole("button", { name: "Cancel", exact: true }).click();
  await expect(page.getByRole("alert")).toContainText("Cancelled");
  await expect(app.rows.first()).toContainText("Jab");
  const count = page.locator(".view .count");
  const atCancel = await count.textContent();
  await page.getByRole("button", { name: "Resume" }).click();
  await expect(count).not.toHaveText(atCancel);
});

test("a worker that dies is reported and replaced, and the drop is kept", async ({ app, page }) => {
  await app.open("view=hitdefs");
  await app.drop(fighterFiles());
  await app.settled();
  page.removeAllListeners("pageerror");
  await page.workers()[0].evaluate(() => reportError(new Error("out of memory")));
  await expect(page.getByRole("alert")).toContainText(/worker stopped.*out of memory/);
  await page.getByRole("button", { name: "Try again" }).click();
  await app.show("Frame data");
  expect(await app.row("Jab")).toMatchObject({ Damage: "25" });
});

test("Ctrl+K finds source text and goes to it", async ({ app, page }) => {
  await app.open("example=mugen");
  await page.keyboard.press("Control+k");
  await page.keyboard.type("Statedef 1200");
  await expect(page.getByRole("dialog").getByRole("option").first()).toContainText("Statedef 1200");
  await page.keyboard.press("Enter");
  await expect(page.locator(".line[aria-selected=true]")).toContainText("[Statedef 1200]");
});

test("? lists the keys, and digits switch tabs", async ({ app, page }) => {
  await app.open("example=relink");
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Keys" })).toContainText("Ctrl K");
  await page.keyboard.press("Escape");
  await expect(page.locator("dialog")).toHaveCount(0);
  await page.keyboard.press("2");
  await expect(page.locator(".tab[aria-current]")).toHaveText("Timeline");
});

test("names from files stay text", async ({ app, page }) => {
  const name = "<img src=x onerror=alert(1)>";
  await app.open("view=sim");
  await app.drop(fighterFiles({ "maple.def": (text) => text.replaceAll('"Maple"', `"${name}"`) }));
  await expect(page.locator(".subject h2")).toHaveText(name);
  await expect(page.locator(".stage svg")).toContainText(name);
  await expect(page.locator("img[src=x]")).toHaveCount(0);
});

test("at 380 px nothing overflows, and the outline opens over the view", async ({ app, page }) => {
  await page.setViewportSize({ width: 380, height: 740 });
  const width = () => page.evaluate(() => document.documentElement.scrollWidth);
  await app.open();
  expect(await width()).toBe(380);
  await app.open("example=mugen&view=sim");
  await page.getByRole("button", { name: "Outline" }).click();
  await app.outline.getByText("Side Kick").click();
  await expect(app.outline).toBeHidden();
  await expect(app.headline).toContainText("Side Kick");
  expect(await width()).toBe(380);
});
