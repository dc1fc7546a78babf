// What `src` can name: game files, an archive, and bundles, whoever wrote them.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { zipSync } from "fflate";
import { actionscope, EXAMPLES } from "./support/examples.js";
import { expect, test, VERSION_1 } from "./support/widget.js";

function mapleTag(hosts, attributes) {
  const urls = readdirSync(`${EXAMPLES}/mugen/maple`).map((name) => `${hosts.origin}/examples/mugen/maple/${name}`);
  return `<action-scope src="${urls.join("\n")}" ${attributes}></action-scope>`;
}

test("game files are read in one worker, which all widgets share", async ({ hosts, page }) => {
  await hosts.visit(mapleTag(hosts, 'view="hitdefs"') + '<action-scope src="example:fusion" view="sheets"></action-scope>');
  await expect(hosts.widget.first().locator(".widget-title")).toHaveText("Maple");
  await expect(hosts.widget.first().getByRole("row").filter({ hasText: "Jab" }).first()).toContainText("25");
  await expect(hosts.widget.last().getByRole("row").filter({ hasText: "Workshop" })).toBeVisible();
  expect(page.workers()).toHaveLength(1);
  expect(hosts.parts().filter((part) => /^(mugen|relink|fusion)/.test(part)).sort()).toEqual(["fusion", "mugen"]);
});

test("an archive opens", async ({ hosts }) => {
  hosts.files["/download.zip"] = zipSync({ game: { "keeper.mfa": readFileSync(`${EXAMPLES}/fusion/Lantern Keeper.mfa`) } });
  await hosts.visit(hosts.tag("/download.zip", 'view="sheets"'));
  await expect(hosts.widget.getByRole("row").filter({ hasText: "Workshop" })).toBeVisible();
});

test("a scenario takes its options from the element, and the reader can change them", async ({ hosts }) => {
  await hosts.visit('<action-scope src="example:relink" view="sim" select="100" options="input=X@12"></action-scope>');
  await expect(hosts.widget.getByText("too early").first()).toBeVisible();
  await hosts.widget.getByRole("textbox").first().fill("X@25");
  await expect(hosts.widget.locator(".summary")).toContainText("100 → 110");
});

test.describe("with workers blocked", () => {
  test.use({ expectedErrors: /worker/ });

  test("game files are read on the page's own thread", async ({ hosts, page }) => {
    await hosts.visit(mapleTag(hosts, 'view="hitdefs"'), { policy: { "worker-src": "'none'" } });
    await expect(hosts.widget.getByRole("row").filter({ hasText: "Jab" }).first()).toContainText("25");
    expect(page.workers()).toEqual([]);
  });
});

for (const engine of ["mugen", "relink", "fusion"]) {
  test(`a bundle of every ${engine} view names no folder, and shows what the command does`, async ({ hosts }, testInfo) => {
    const [folder, file] = [testInfo.outputPath("kims-files", "secret"), testInfo.outputPath("all.json")];
    cpSync(`${EXAMPLES}/${engine}`, folder, { recursive: true });
    const [subject] = JSON.parse(actionscope("list", folder, "--format", "json"));
    const views = subject.views.filter((view) => view !== "diff");
    actionscope("bundle", folder, "--view", views.join(), "-o", file);
    const text = (hosts.files["/all.json"] = readFileSync(file, "utf8"));
    expect(text).not.toMatch(/kims-files|secret|browser-tests/);

    await hosts.visit(hosts.tag("/all.json"));
    const { answers, overview } = JSON.parse(text);
    await expect(hosts.widget.locator(".tab")).toHaveCount(views.length);
    for (const [index, { view, item, answer }] of answers.entries()) {
      const selection = item ? [`--${overview.outline.option}=${item}`] : [];
      expect(actionscope("show", view, folder, ...selection)).toContain(answer.headline);
      await hosts.widget.locator(".tab").nth(index).click();
      await expect(hosts.widget.locator(".answer:not(.stale) .panel")).toHaveCount(answer.panels.length);
      await expect(hosts.widget.locator(".heading")).toContainText(answer.headline);
    }
  });
}

test("a bundle's text stays text in every view", async ({ hosts, page }) => {
  const markup = `"'></title></text></svg><img class=injected src=x onerror=alert(1)>`;
  const structural = /^(format|view|option|name|key|item|state|focus|kind|style|tone|origin|verdict|severity|png)$/;
  const hostile = JSON.parse(VERSION_1, function (name, value) {
    const isTone = name === "0" && this.length === 2;
    return typeof value === "string" && !structural.test(name) && !isTone ? markup : value;
  });
  hostile.subject.name = markup;
  hosts.files["/hostile.json"] = JSON.stringify(hostile);
  hosts.files["/image.json"] = VERSION_1.replace(/"png": ?"/, (start) => start + markup.replaceAll('"', '\\"'));
  await hosts.visit(hosts.tag("/image.json") + hosts.tag("/hostile.json"));
  await expect(hosts.widget.first().getByRole("alert")).toContainText("not a PNG");
  const widget = hosts.widget.last();
  for (const [index, part] of [".row[id]", "[data-span]", "[data-node]", ".line"].entries()) {
    await widget.locator(".tab").nth(index).click();
    await expect(widget.locator(part).first()).toContainText("onerror");
    await expect(page.locator(".injected")).toHaveCount(0);
  }
});

test("a bundle that would hold up the page is refused, and the other widgets carry on", async ({ hosts }) => {
  const lanes = `"end":7000,"lanes":[${'{"meter":true},'.repeat(50_000)}`;
  const compact = JSON.stringify(JSON.parse(VERSION_1));
  Object.assign(hosts.files, {
    "/deep.json": compact.replace('"value":25', `"value":${"[".repeat(100_000)}${"]".repeat(100_000)}`),
    "/wide.json": compact.replace('"end":14,"lanes":[', lanes),
    "/large.json": compact.replace("Nobody", "x".repeat(17 << 20)),
  });
  await hosts.visit(["/deep.json", "/wide.json", "/large.json", "/hero.json"].map((path) => hosts.tag(path, 'view="sim"')).join(""));
  await expect(hosts.widget.getByRole("alert")).toHaveText([/levels of nesting/, /things to draw/, /16777216 bytes/]);
  await expect(hosts.widget.last().locator(".headline")).toHaveText("State 200 hits");
});
