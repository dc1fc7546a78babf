// Checking, comparing and searching, for the engines that drops.spec.js leaves out.
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { expect, test } from "./support/app.js";
import { EXAMPLES } from "./support/examples.js";
import { file } from "./support/fighter.js";

const PROJECT = readFileSync(`${EXAMPLES}/fusion/Lantern Keeper.mfa`);

/** The project with the first use of some text replaced by as many letters. */
function projectWith(from, to) {
  const edited = Buffer.from(PROJECT);
  edited.write(to, edited.indexOf(Buffer.from(from, "utf16le")), "utf16le");
  return edited;
}

function copyOfWren(folder) {
  cpSync(`${EXAMPLES}/relink/wren`, folder, { recursive: true });
  return folder;
}

test("a Relink motion that is missing is listed", async ({ app }, testInfo) => {
  const folder = copyOfWren(testInfo.outputPath("wren"));
  for (const ending of [".mot", "_0_seq_edit_flags.bxm", "_0_seq_edit_attack.bxm"]) {
    rmSync(`${folder}/data/pl/pl9900/pl9900_3001${ending}`);
  }
  await app.open("view=check");
  await app.drop(folder);
  await expect(app.rows.filter({ hasText: "3001" }).first()).toContainText(/motion/i);
});

test("a Fusion loop that nothing handles is listed", async ({ app }) => {
  await app.open("view=check");
  await app.drop(file("game.mfa", projectWith("swarm", "cloud")));
  await expect(app.rows.filter({ hasText: "cloud" }).first()).toContainText(/loop/i);
});

test("two versions of a moveset are compared, and the changes export as patch notes", async ({ app, page }, testInfo) => {
  copyOfWren(testInfo.outputPath("both", "new"));
  const actions = `${copyOfWren(testInfo.outputPath("both", "old"))}/data/system/player/data/pl9900/pl9900_action.msg`;
  writeFileSync(actions, readFileSync(actions, "latin1").replace("Slash 2", "Slice 2"), "latin1");
  await app.open("view=diff");
  await app.drop(testInfo.outputPath("both"));
  await expect(app.lines.filter({ hasText: "Slice 2" }).first()).toContainText("Slash 2");
  await page.getByRole("button", { name: "Export" }).click();
  await expect(page.getByRole("dialog")).toContainText(/Slice 2.*Slash 2/);
});

test("two versions of a project are compared", async ({ app }) => {
  await app.open("view=diff");
  await app.drop([file("new.mfa", projectWith("swarm", "cloud")), file("old.mfa", PROJECT)]);
  await expect(app.lines.filter({ hasText: "cloud" }).first()).toBeVisible();
});

test("Ctrl+K finds an action and an event in other subjects of the drop", async ({ app, page }) => {
  await app.open();
  await app.drop(EXAMPLES);
  await app.settled();
  for (const [text, engine] of [["Perfect slash", "Relink"], ["swarm", "Fusion"]]) {
    await page.keyboard.press("Control+k");
    await page.keyboard.type(text);
    await expect(page.getByRole("dialog").getByRole("option").first()).toContainText(text);
    await page.keyboard.press("Enter");
    await expect(page.locator(".subject")).toContainText(engine);
  }
});
