import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./support/app.js";

async function expectNothingSerious(page, where) {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] }).analyze();
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  expect.soft(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), where).toEqual([]);
}

for (const engine of ["mugen", "relink", "fusion"]) {
  test(`every ${engine} view is accessible`, async ({ app, page }) => {
    test.slow();
    await app.open(`example=${engine}`);
    const tabs = await page.locator(".tab, .more option:not([hidden])").allTextContents();
    for (const [index, title] of tabs.entries()) {
      await page.emulateMedia({ colorScheme: index % 2 ? "dark" : "light" });
      await app.show(title);
      const entry = app.rows.or(app.lines).first();
      if (await entry.isVisible()) await entry.locator("> *").first().click({ position: { x: 2, y: 8 } });
      await app.settled();
      await expectNothingSerious(page, title);
    }
  });
}

for (const colorScheme of ["light", "dark"]) {
  test(`the empty page and the dialogs are accessible, ${colorScheme}`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme });
    await app.open();
    await expectNothingSerious(page, "empty");
    await app.open("example=mugen");
    for (const name of ["Export", "Embed", "Find", "Keys"]) {
      await page.getByRole("button", { name }).click();
      await expect(page.getByRole("dialog")).toBeVisible();
      await expectNothingSerious(page, name);
      await page.keyboard.press("Escape");
    }
  });
}
