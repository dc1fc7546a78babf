// Whatever people drop.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { zipSync } from "fflate";
import { expect, noteHandedFiles, test } from "./support/app.js";
import { EXAMPLES } from "./support/examples.js";
import { FIGHTER, JAB, fighterFiles, file, inFolder } from "./support/fighter.js";

test("an unknown file gets a message that says what is accepted", async ({ app, page }) => {
  await app.open();
  await app.drop(file("notes.txt", "Remember the milk."));
  await expect(page.getByRole("alert")).toContainText(/notes\.txt[^]*M\.U\.G\.E\.N[^]*Relink[^]*Fusion/);
});

test("the engine is recognised by content", async ({ app, page }) => {
  await app.open();
  await app.drop(file("download", readFileSync(`${EXAMPLES}/fusion/Lantern Keeper.mfa`)));
  await expect(page.locator(".subject")).toContainText("Clickteam Fusion");
});

test("files dragged onto the page open", async ({ app, page }) => {
  await app.open();
  const files = fighterFiles().map(({ name, buffer }) => [name, [...buffer]]);
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of files) transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, files);
  await page.dispatchEvent("body", "dragover", { dataTransfer });
  await expect(page.getByText("Drop to open")).toBeVisible();
  await page.dispatchEvent("body", "drop", { dataTransfer });
  expect(await app.row("Jab")).toMatchObject(JAB);
});

test("a folder dragged from the desktop opens, with all three engines in it", async ({ app, page, context }) => {
  await app.open();
  const devtools = await context.newCDPSession(page);
  const data = { items: [], files: [EXAMPLES], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await devtools.send("Input.dispatchDragEvent", { type, x: 600, y: 300, data });
  }
  await expect(page.getByLabel("Subject").locator("option")).toHaveCount(3);
  await page.getByLabel("Subject").selectOption({ index: 1 });
  expect(await app.row("Slash 2")).toMatchObject({ Id: "110" });
});

test("a zip with nested folders, other letter case and macOS litter opens", async ({ app }) => {
  const shouting = fighterFiles().map((entry) => ({ ...entry, name: entry.name.toUpperCase() }));
  const litter = { "__MACOSX/chars/maple/._MAPLE.DEF": Buffer.from([0, 5, 22, 7]) };
  await app.open();
  await app.drop(file("maple.zip", zipSync({ ...inFolder("chars/maple", shouting), ...litter })));
  expect(await app.row("Jab")).toMatchObject(JAB);
});

test("files as Notepad saves them give the same frame data", async ({ app }) => {
  await app.open();
  await app.drop(
    fighterFiles({
      "maple.cns": (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
      "maple.def": (text) => `\ufeff${text}`,
      "maple.air": (text) => text.replaceAll("\n", "\r"),
    }),
  );
  expect(await app.row("Jab")).toMatchObject(JAB);
});

test("a game of 500 characters is listed at once", async ({ app, page }) => {
  const small = fighterFiles({ "maple.sff": null });
  const roster = Object.assign({}, ...Array.from({ length: 500 }, (_, index) => inFolder(`chars/${index}`, small)));
  await app.open();
  await app.drop(file("game.zip", zipSync(roster, { level: 0 })));
  await expect(page.locator(".subject")).toContainText("one of 500");
  await page.getByLabel("Subject").selectOption({ index: 499 });
  expect(await app.row("Jab")).toMatchObject(JAB);
});

test("of a game folder, the worker is handed only the files that it reads", async ({ app, page }, testInfo) => {
  const game = testInfo.outputPath("game");
  for (let index = 0; index < 60; index++) cpSync(FIGHTER, `${game}/chars/${index}`, { recursive: true });
  writeFileSync(`${game}/chars/9/maple.cns`, readFileSync(`${FIGHTER}/maple.cns`, "utf8").replace(/damage = 25\b/, "damage = 131"));
  // Enough for a whole game, which is not handed over ahead of need.
  mkdirSync(`${game}/sound`);
  for (let index = 0; index < 6000; index++) writeFileSync(`${game}/sound/${index}.wav`, "");
  mkdirSync(`${game}/mods`);
  cpSync(`${EXAMPLES}/relink/wren`, `${game}/mods/wren`, { recursive: true });
  await noteHandedFiles(page);
  await app.open();
  await app.drop(game);
  expect(await app.row("Jab")).toMatchObject(JAB);
  await page.getByLabel("Subject").selectOption({ index: 59 });
  await expect(app.rows.first()).toContainText("131");
  await page.getByLabel("Subject").selectOption({ index: 60 });
  expect(await app.row("Slash 1")).toMatchObject({ Id: "100", Cap: "8999" });
  await app.show("Timeline");
  await expect(app.headline).toContainText("from frame 20");
  const handed = await page.evaluate(() => [...globalThis.handed].map((sent) => sent.name));
  expect(handed.filter((name) => name === "maple.air")).toHaveLength(2);
});

test("a missing file is named, and can be added in a second drop", async ({ app, page }) => {
  await app.open("view=check");
  await app.drop(fighterFiles({ "maple.air": null }));
  await expect(app.rows.filter({ hasText: "maple.air" }).first()).toBeVisible();
  await app.drop(`${FIGHTER}/maple.air`);
  await expect(page.locator(".error-count")).toHaveCount(0);
  await app.show("Frame data");
  expect(await app.row("Jab")).toMatchObject(JAB);
});

test("a cut project shows what could be read, and says what could not", async ({ app, page }) => {
  const whole = readFileSync(`${EXAMPLES}/fusion/Lantern Keeper.mfa`);
  await app.open();
  await app.drop(file("cut.mfa", whole.subarray(0, whole.length * 0.7)));
  await expect(app.lines.first()).toBeVisible();
  await expect(page.locator(".error-count")).toBeVisible();
  await app.show("Problems");
  await expect(app.rows.first()).toContainText("cut.mfa");
});

test("a mistake is listed with its place and its fix", async ({ app }) => {
  await app.open("view=check");
  await app.drop(fighterFiles({ "maple.cmd": (text) => text.replace(/value = 210\b/, "value = 219") }));
  await app.rows.filter({ hasText: "219" }).first().click();
  await expect(app.inspector).toContainText("missing-state");
  await expect(app.inspector.locator(".excerpt")).toContainText("value = 219");
  await expect(app.inspector.locator(".field", { hasText: /^Fix/ })).toBeVisible();
});

test("a second version with the same file names is compared with the first", async ({ app, page }) => {
  await app.open();
  await app.drop(fighterFiles());
  await app.settled();
  await app.drop(fighterFiles({ "maple.cns": (text) => text.replace(/damage = 25\b/, "damage = 131") }));
  await expect(page.locator(".subject")).toContainText("one of 2");
  await app.show("Compare");
  await expect(app.lines.filter({ hasText: "damage 25 to 131" }).first()).toBeVisible();
});

test("a folder that was edited and dropped again is read afresh", async ({ app, page }, testInfo) => {
  const folder = testInfo.outputPath("maple");
  cpSync(FIGHTER, folder, { recursive: true });
  await app.open();
  await app.drop(folder);
  expect(await app.row("Jab")).toMatchObject(JAB);
  writeFileSync(`${folder}/maple.cns`, readFileSync(`${folder}/maple.cns`, "utf8").replace(/damage = 25\b/, "damage = 131"));
  await app.drop(folder);
  await expect(app.rows.first()).toContainText("131");
  await expect(page.locator(".subject")).not.toContainText("one of");
});
