import { expect, test } from "./support/app.js";
import { FIGHTER, fighterFiles } from "./support/fighter.js";

const openDecision = (page) => page.locator(".decision.open");

test("a character's folder gives frame data, and HitDefs with their defaults marked", async ({ app }) => {
  await app.open();
  await app.drop(FIGHTER);
  const jab = { Input: "5X", Damage: "25", Startup: "4", Active: "3", Total: "13", "On hit": "+4", "On guard": "0" };
  expect(await app.row("Jab")).toMatchObject(jab);
  await app.show("HitDefs");
  await app.rows.first().click();
  await expect(app.inspector.locator(".field", { hasText: /^hitflag/ }).locator(".default")).toHaveText("MAF");
});

test("a move hits through all 14 checks, and out of range the box check fails", async ({ app, page }) => {
  await app.open("example=mugen&view=sim&state=200");
  await expect(app.headline).toContainText("Hit on tick 4 for 25");
  await expect(app.fact("Active")).toHaveText("4-6");
  await expect(openDecision(page).locator(".check-number", { hasText: /\d/ })).toHaveCount(14);
  await app.option("Distance").fill("90");
  await expect(app.headline).toContainText("Missed: the attack box is");
  await expect(page).toHaveURL(/gap=90/);
  const failed = openDecision(page).locator(".check.failed");
  await expect(failed).toHaveText([/^10.*The boxes overlap/]);
  await failed.getByRole("link").click();
  await expect(app.inspector.locator(".source-title")).toContainText("maple.air");
});

test("the viewer, the meter and the trace share one cursor", async ({ app, page }) => {
  await app.open("example=mugen&view=sim&state=200");
  await expect(page.getByLabel("Cursor")).toHaveValue("4");
  await expect(page.locator(".stage image")).toHaveCount(2);
  await expect(page.locator(".stage svg")).toContainText("Attack box");
  await page.getByRole("button", { name: "Step back" }).click();
  await expect(page.locator(".stage svg")).not.toContainText("Attack box");
  await expect(openDecision(page)).toContainText("AnimElem = 2");
  const before = (await page.locator(".timeline .cursor").boundingBox()).x;
  await page.getByRole("button", { name: /Hit on tick 4/ }).click();
  await expect(page.getByLabel("Cursor")).toHaveValue("4");
  expect((await page.locator(".timeline .cursor").boundingBox()).x).toBeGreaterThan(before);
});

test("it plays, pauses, zooms and changes palette", async ({ app, page }) => {
  await app.open("example=mugen&view=sim&state=3000&tick=1");
  await page.getByLabel("Speed").selectOption("0.25");
  await page.getByRole("button", { name: "Play" }).click();
  await expect(page.getByLabel("Cursor")).not.toHaveValue("1");
  await page.getByRole("button", { name: "Pause" }).click();
  await page.getByLabel("Cursor").fill("1");
  const picture = page.locator(".stage svg");
  const height = (await picture.boundingBox()).height;
  await page.getByRole("button", { name: "Zoom in" }).click();
  await expect.poll(async () => (await picture.boundingBox()).height).toBeGreaterThan(height);
  const sprites = () => page.locator(".stage image").evaluateAll((images) => images.map((image) => image.href.baseVal));
  const inFirstPalette = await sprites();
  await page.getByRole("button", { name: "More options" }).click();
  await app.option("Palette").fill("2");
  await expect.poll(sprites).not.toEqual(inFirstPalette);
});

test("without an SFF the viewer shows boxes alone", async ({ app, page }) => {
  await app.open("view=sim&vs=mirror");
  await app.drop(fighterFiles({ "maple.sff": null }));
  await expect(page.locator(".stage svg")).toContainText("Attack box");
  await expect(page.locator(".stage image")).toHaveCount(0);
});

test("dragging the stage changes the distance", async ({ app, page }) => {
  await app.open("example=mugen&view=sim&state=200");
  const { x, y, width, height } = await page.locator(".stage svg").boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width - 10, y + height / 2, { steps: 4 });
  await page.mouse.up();
  await expect(app.headline).toContainText("Missed");
  expect(Number(await app.option("Distance").inputValue())).toBeGreaterThan(50);
});

test("the scenario chooses the defender, its guard and its state, or takes typed input", async ({ app, page }) => {
  await app.open("example=mugen&view=sim&state=200");
  await app.option("Guard").check();
  await expect(app.headline).toContainText("Guarded on tick 4");
  await page.getByRole("button", { name: "Reset" }).click();
  await app.option("Input").fill("5X 5Y 214Y");
  await expect(app.headline).toContainText("A true combo of 5 hits for 175");
  await page.getByRole("button", { name: "Reset" }).click();
  await app.option("Defender").selectOption("mirror");
  await page.getByRole("button", { name: "More options" }).click();
  await app.option("Defender's state").fill("1100");
  await expect(app.headline).toContainText(/NotHitBy \(line \d+\) excludes S, NA until tick 7/);
});

test("what if: another value gives new frame data beside the old, and the line to copy", async ({ app, page }) => {
  await app.open("example=mugen&view=hitdefs");
  await app.rows.first().click();
  await app.inspector.locator(".field", { hasText: /^ground\.hittime/ }).getByRole("button").click();
  await page.getByLabel("New ground.hittime").fill("15");
  await page.keyboard.press("Enter");
  await expect(app.headline).toContainText("on hit +4 to +7");
  await expect(app.lines.filter({ hasText: "ground.hittime = 15" })).toBeVisible();
});

test("cancels are a table and a graph that pans and zooms", async ({ app, page }) => {
  await app.open("example=mugen&view=cancels&state=200");
  await expect(app.rows.filter({ hasText: "Leaf Toss" })).toContainText(/236X.*hit, guard/);
  const node = page.locator("[data-node]", { hasText: "Side Kick" });
  const before = await node.boundingBox();
  await page.locator(".graph").press("+");
  await expect.poll(async () => (await node.boundingBox()).width).toBeGreaterThan(before.width);
  await page.locator(".graph").press("0");
  await page.locator(".graph").press("ArrowLeft");
  await expect.poll(async () => (await node.boundingBox()).x).toBeGreaterThan(before.x);
  await node.dblclick();
  await expect(app.headline).toContainText("210 Side Kick cancels into");
});

test("the best combo replays in the viewer", async ({ app }) => {
  await app.open("example=mugen&view=combos&state=200&power=0");
  await expect(app.rows.first()).toContainText(/175.*5X > 5Y > 214Y/);
  await app.rows.first().dblclick();
  await expect(app.headline).toContainText("A true combo of 5 hits for 175");
});

test("a loop without end is flagged", async ({ app }) => {
  const edit = encodeURIComponent("200:ground.hittime=20;200:ground.velocity=0");
  await app.open(`example=mugen&view=combos&state=200&edit=${edit}`);
  await app.filter.fill("∞");
  await expect(app.rows.filter({ hasText: /^\d+5X > \[5X\] × ∞.*Endless/ })).toBeVisible();
});

test("a matchup lists punishes, and replays one", async ({ app }) => {
  await app.open("example=mugen&view=matchup&state=410");
  await expect(app.headline).toContainText("410 Slide is -12 on guard, and is punished by");
  await app.rows.getByRole("link").first().click();
  await expect(app.headline).toContainText("then hit by the defender");
});
