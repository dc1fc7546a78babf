// Large views keep only what is in sight in the page, and must behave as if all of it were there.
import { mkdirSync, writeFileSync } from "node:fs";
import { expect, noteHandedFiles, test } from "./support/app.js";
import { crowdedFighter, fighterFiles, file } from "./support/fighter.js";

const ACTIONS = 600;

/** Each action leads to the next, so the graph is one long row. */
function chain() {
  const record = (id) => ({ ActionInfo: { id_: `${id}`, actionName_: `Cut <${id}>`, branchXAtk_: `${id + 1 < ACTIONS ? id + 1 : -1}` } });
  return [file("pl9900_action.json", JSON.stringify(Array.from({ length: ACTIONS }, (_, id) => record(id))))];
}

test("a large graph draws what is in sight as it is panned, stepped through and zoomed", async ({ app, page }) => {
  await app.open();
  await app.drop(chain());
  await app.show("Branches");
  const [graph, nodes] = [page.locator(".graph"), page.locator("[data-node]")];
  await expect(nodes.first()).toContainText("Cut <0>");
  expect(await nodes.count()).toBeLessThan(20);

  for (let step = 0; step <= 30; step++) await graph.press(".");
  await expect(graph.locator(".selected")).toContainText("Cut <30>");
  await expect(graph.locator(".selected")).toBeInViewport();
  await expect(nodes.filter({ hasText: "Cut <0>" })).toHaveCount(0);
  const shown = (await nodes.evaluateAll((all) => all.map((node) => node.dataset.node))).map(Number);
  expect(shown).toEqual(shown.map((_, place) => shown[0] + place));

  await graph.press("f");
  await expect(nodes).toHaveCount(0);
  await expect(graph.locator("path").last()).toBeVisible();
  await graph.press("Enter");
  await expect(app.headline).toContainText("30 Cut <30>");
});

test("scrolling either way leaves the rows in order, and keeps those still in sight", async ({ app, page }) => {
  await app.open();
  await app.drop(crowdedFighter(300));
  await app.show("HitDefs");
  await app.filter.fill("Time = 0 10");
  const scrollTo = async (row) => {
    await page.getByRole("grid").evaluate((grid, top) => (grid.scrollTop = top), row * 26);
    await expect(app.rows.filter({ hasText: `${10000 + row + 15}` }).first()).toBeInViewport();
    await expect(app.rows.filter({ hasText: `${10000 + row + 3}` }).first()).toBeInViewport();
    const places = await app.rows.evaluateAll((rows) => rows.map((row) => Number(row.ariaRowIndex)));
    expect(places).toEqual(places.map((_, place) => places[0] + place));
  };
  await scrollTo(100);
  const kept = await app.rows.filter({ hasText: "10112" }).elementHandle();
  await kept.click();
  for (const row of [109, 95]) await scrollTo(row);
  expect(await kept.evaluate((row) => [row.isConnected, row.ariaSelected])).toEqual([true, "true"]);
});

test("a folder of many files is still read whole after they have been handed over ahead of need", async ({ app, page }) => {
  const folder = test.info().outputPath("roster");
  for (let number = 0; number < 60; number++) {
    mkdirSync(`${folder}/${number}`, { recursive: true });
    const files = fighterFiles({ "maple.cns": (text) => text.replace(/damage = 25/i, `damage = ${700 + number}`) });
    for (const { name, buffer } of files) writeFileSync(`${folder}/${number}/${name}`, buffer);
  }
  await noteHandedFiles(page);
  await app.open();
  await app.drop(folder);
  await expect.poll(() => page.evaluate(() => globalThis.handed.size)).toBe(60 * fighterFiles().length);
  await page.getByLabel("Subject").selectOption({ index: 59 });
  await expect.poll(async () => (await app.row("Jab")).Damage).toBe("709");
});
