// The packed npm package, installed outside the checkout.
import { execSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { unzipSync } from "fflate";
import { actionscope, EXAMPLES, inCheckout } from "./support/examples.js";
import { serve } from "./support/server.js";

const [MUGEN, RELINK, FUSION] = ["mugen", "relink", "fusion"].map((engine) => join(EXAMPLES, engine));
const json = (...words) => JSON.parse(actionscope(...words, "--format", "json"));

let project, open, ActionscopeError;

test.describe.configure({ mode: "default" });

test.beforeAll(async () => {
  project = mkdtempSync(join(tmpdir(), "actionscope-"));
  const tarball = readdirSync(inCheckout("target/npm")).find((name) => name.endsWith(".tgz"));
  writeFileSync(join(project, "package.json"), "{}");
  execSync(`npm install --offline --no-audit --no-fund "${inCheckout(`target/npm/${tarball}`)}"`, { cwd: project });
  writeFileSync(join(project, "main.mjs"), 'export * from "actionscope";');
  ({ open, ActionscopeError } = await import(pathToFileURL(join(project, "main.mjs"))));
});

test.afterAll(() => rmSync(project, { recursive: true }));

test("in Node.js, a query gives what the command does", async () => {
  const [mugen, relink, fusion] = await Promise.all([MUGEN, RELINK, FUSION].map((folder) => open(folder)));
  expect(mugen.query("moves", { state: [200, 210] })).toEqual(json("show", "moves", MUGEN, "--state", "200,210"));
  expect(mugen.query("sim", { state: 200, guard: true })).toEqual(json("sim", MUGEN, "--state", "200", "--guard"));
  expect(relink.query("sim", { action: 100, input: "X@25", miss: false }).summary.path).toEqual([100, 110]);
  expect(fusion.query("sheets")).toEqual(json("show", "sheets", FUSION));
  expect(fusion.problems().map((problem) => problem.code)).toEqual(json("check", FUSION).map((problem) => problem.code));
});

test("it describes subjects, and asks which is meant", async () => {
  const scope = await open([MUGEN, RELINK]);
  expect(scope.subjects.map(({ id, engine }) => [id, engine])).toEqual([["maple", "mugen"], ["wren-pl9900", "relink"]]);
  expect(scope.views("Maple").find((view) => view.name === "sim").options).toContainEqual(expect.objectContaining({ name: "guard", kind: "flag" }));
  expect(scope.outline("wren-pl9900").items.map((item) => item.key)).toContain("100");
  expect(scope.query("actions", { subject: "wren-pl9900" })).toEqual(json("show", "actions", RELINK));
  expect(() => scope.query("actions")).toThrow("name one as `subject`: maple, wren-pl9900");
});

test("a closed scope says so, and leaves the others open", async () => {
  const [closed, other] = await Promise.all([open(RELINK), open(RELINK)]);
  const rows = closed.query("actions");
  closed.close();
  closed.close();
  expect(() => closed.query("actions")).toThrow(ActionscopeError);
  expect(() => closed.outline()).toThrow("this scope has been closed");
  expect(other.query("actions")).toEqual(rows);
});

test("it exports, and makes bundles and wiki pages", async () => {
  const scope = await open(RELINK);
  expect(scope.export("actions", "wiki")).toBe(actionscope("show", "actions", RELINK, "--format", "wiki"));
  const dark = actionscope("show", "timeline", RELINK, "--action", "100", "--format", "svg", "--theme", "dark");
  expect(scope.export("timeline", "svg", { action: 100, theme: "dark" })).toBe(dark);
  expect([...scope.export("timeline", "png", { action: 100 }).subarray(1, 4)]).toEqual([...Buffer.from("PNG")]);
  expect(scope.formats("branches")).toContain("mermaid");
  expect(Object.keys(unzipSync(scope.wikiPage()))).toContainEqual(expect.stringMatching(/\.wiki$/));

  const file = join(project, "wren.json");
  actionscope("bundle", RELINK, "--view", "timeline,sim", "--select", "100,110", "--input", "X@25", "-o", file);
  const plan = { views: ["timeline", "sim"], select: [100, 110], options: { input: "X@25" } };
  expect(scope.bundle(plan)).toBe(readFileSync(file, "utf8"));
});

test("a bundle of all states leaves out those that the view does not take", async () => {
  const scope = await open(MUGEN);
  const keys = ({ items }) => items.map((item) => item.key);
  const bundled = keys(JSON.parse(scope.bundle({ views: ["sim"], select: "all", options: { ticks: 5 } })).overview.outline);
  expect(keys(scope.outline())).toEqual(expect.arrayContaining(["-1", ...bundled]));
  expect(bundled).toEqual(expect.arrayContaining(["200", "3000"]));
  expect(bundled).not.toContain("-1");
  expect(() => scope.bundle({ views: ["sim"], select: [200, -1] })).toThrow("no state -1");
});

test("a view that cannot take the outline's keys is bundled once", async () => {
  const tracks = readdirSync(RELINK, { recursive: true }).filter((path) => path.endsWith(".bxm"));
  const scope = await open(tracks.map((path) => join(RELINK, path)));
  const { answers, overview } = JSON.parse(scope.bundle({ views: ["timeline", "fields"] }));
  expect(overview.outline.option).toBe("motion");
  expect(answers.map(({ view, item }) => [view, item])).toEqual([["timeline", "3000"], ["fields", undefined]]);
});

test("it takes files from memory, and explains what is wrong", async () => {
  const scope = await open({ "Lantern Keeper.mfa": readFileSync(join(FUSION, "Lantern Keeper.mfa")) });
  expect(() => scope.query("nonsense")).toThrow(ActionscopeError);
  expect(() => scope.query("events", { sheat: 1 })).toThrow("has no option `sheat`");
  expect(() => scope.export("sheets", "xlsx")).toThrow("there is no format `xlsx`");
  expect(scope.query("sheets").map((sheet) => sheet.name)).toContain("Lighthouse");
  await expect(open([["notes.txt", "Nothing of a game"]])).rejects.toMatchObject({ problem: { code: "nothing-found" } });
  await expect(open([7])).rejects.toThrow(TypeError);
});

test("in a browser, the API makes a bundle and the element shows it", async ({ page }) => {
  const pages = { "/index.html": '<input type="file" multiple><script type="module" src="package/element.js"></script>' };
  const server = await serve({ pages, folders: { "/package/": join(project, "node_modules/actionscope") } });
  await page.goto(server.origin);
  await page.setInputFiles("input", join(FUSION, "Lantern Keeper.mfa"));
  await page.evaluate(`import("/package/api.js").then(async ({ open }) => {
    const scope = await open(document.querySelector("input").files);
    const widget = document.body.appendChild(document.createElement("action-scope"));
    widget.setAttribute("src", URL.createObjectURL(new Blob([scope.bundle({ views: ["sheets"] })])));
  })`);
  await expect(page.getByRole("row").filter({ hasText: "Workshop" })).toBeVisible();
  server.close();
});
