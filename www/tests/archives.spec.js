// Downloads, as they come.
import { readFileSync } from "node:fs";
import { zipSync } from "fflate";
import { expect, test } from "./support/app.js";
import { ARCHIVES } from "./support/examples.js";
import { JAB, fighterFiles, file, inFolder } from "./support/fighter.js";

for (const name of ["maple.7z", "maple-4.rar", "maple-5.rar"]) {
  test(`${name} opens, with a Japanese folder name`, async ({ app, page }) => {
    await app.open();
    await app.drop(`${ARCHIVES}/${name}`);
    expect(await app.row("Jab")).toMatchObject(JAB);
    await expect(page.locator(".subject h2")).toHaveAttribute("title", /楓/);
  });
}

test("an encrypted archive of any format says so", async ({ app, page }) => {
  await app.open();
  for (const name of ["encrypted.zip", "encrypted.7z", "encrypted-names.rar"]) {
    await app.drop(`${ARCHIVES}/${name}`);
    await expect(page.getByRole("alert").filter({ hasText: name })).toContainText("encrypted with a password");
  }
});

test("names in Shift-JIS are read", async ({ app, page }) => {
  await app.open();
  await app.drop(`${ARCHIVES}/shift-jis.zip`);
  await expect(page.getByRole("alert")).toContainText("ライバル.toy");
});

test("a cut archive says so", async ({ app, page }) => {
  await app.open();
  await app.drop(file("cut.7z", readFileSync(`${ARCHIVES}/maple.7z`).subarray(0, 3000)));
  await expect(page.getByRole("alert")).toContainText(/cut or damaged/);
});

test("archives nested past the limit are refused, and the rest of the drop opens", async ({ app, page }) => {
  const nested = (depth) => zipSync(depth > 1 ? { "inner.zip": nested(depth - 1) } : { "notes.txt": Buffer.from("a") });
  await app.open();
  await app.drop([...fighterFiles(), file("deep.zip", nested(5))]);
  expect(await app.row("Jab")).toMatchObject(JAB);
  await expect(page.locator(".sidebar .notes")).toContainText("nested 4 deep");
});

test("a path in a DEF or an archive stays inside the drop", async ({ app, page }) => {
  const escaping = fighterFiles({ "maple.def": (text) => text.replace("specials.cns", "../../../../etc/hosts") });
  await app.open("view=check");
  await app.drop(file("maple.zip", zipSync(inFolder("../../maple", escaping))));
  await expect(page.locator(".subject h2")).toHaveAttribute("title", "maple.zip/maple/maple.def");
  await expect(app.rows.filter({ hasText: "etc/hosts" })).toContainText("was not found");
});
