// A hosted page or widget fetches the engines' code in parts, each when it is first called.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { App, DIST } from "./support/app.js";
import { ARCHIVES, EXAMPLES, actionscope } from "./support/examples.js";
import { JAB, fighterFiles } from "./support/fighter.js";
import { expect, test } from "./support/widget.js";

const WIDGET_BYTES = 300_000;
const PAGE_BYTES = 1_300_000;

function gzippedBytes(hosts) {
  const sizes = [...new Set(hosts.downloads())].map((name) => gzipSync(readFileSync(`${DIST}/${name}`), { level: 9 }).length);
  return sizes.reduce((sum, size) => sum + size);
}

async function dropOnHostedPage(hosts, files, beforeDrop) {
  const app = new App(hosts.page);
  await hosts.page.goto(hosts.site);
  await beforeDrop?.();
  await app.drop(files);
  return app;
}

/** What is fetched ahead of need counts too. */
const dropAfterRehearsal = (hosts, files) => dropOnHostedPage(hosts, files, () => expect.poll(() => hosts.parts()).toContain("mugen"));

test("a widget with a bundle stays within its download", async ({ hosts }) => {
  await hosts.visit(hosts.tag("/hero.json", 'view="sim"'));
  await expect(hosts.widget).toHaveAttribute("state", "ready");
  expect(gzippedBytes(hosts)).toBeLessThanOrEqual(WIDGET_BYTES);
});

for (const engine of ["mugen", "relink", "fusion"]) {
  test(`every ${engine} view shows what the command does, within the page's download`, async ({ hosts, page }) => {
    const folder = `${EXAMPLES}/${engine}`;
    const app = await dropAfterRehearsal(hosts, folder);
    await app.settled();
    const [{ views }] = JSON.parse(actionscope("list", folder, "--format", "json"));
    for (const view of views) {
      const { answers } = JSON.parse(actionscope("bundle", folder, "--view", view));
      await page.evaluate((name) => (location.hash = `view=${name}`), view);
      await expect(page.locator(".answer:not(.stale)[aria-busy=false] .panel, .docked")).toHaveCount(answers[0].answer.panels.length);
      await expect(page.locator(".view .heading")).toContainText(answers[0].answer.headline.replaceAll("`", ""));
    }
    // A first visit fetches M.U.G.E.N ahead of need.
    expect(hosts.parts().filter((part) => part !== engine && ["relink", "fusion"].includes(part))).toEqual([]);
    expect(gzippedBytes(hosts)).toBeLessThanOrEqual(PAGE_BYTES);
  });
}

for (const name of ["maple.7z", "maple-4.rar", "maple-5.rar"]) {
  test(`${name} opens within the page's download`, async ({ hosts }) => {
    expect(await (await dropOnHostedPage(hosts, `${ARCHIVES}/${name}`)).row("Jab")).toMatchObject(JAB);
    expect(gzippedBytes(hosts)).toBeLessThanOrEqual(PAGE_BYTES);
  });
}

test("Shift-JIS text is read, and pictures are exported", async ({ hosts, page }) => {
  const kaede = Buffer.from("82a982a682c582cc82b182a482b082ab", "hex").toString("latin1");
  const renamed = (text) => Buffer.from(text.replaceAll('"Maple"', `"${kaede}"`), "latin1");
  const app = await dropOnHostedPage(hosts, fighterFiles({ "maple.def": renamed }));
  await expect(page.locator(".subject h2")).toHaveText("かえでのこうげき");
  await app.show("Simulate");
  await page.getByRole("button", { name: "Export" }).click();
  await page.getByRole("group", { name: "Format" }).getByRole("button", { name: "GIF" }).click();
  const { bytes } = await app.download(page.getByRole("dialog").getByRole("button", { name: "Download", exact: true }));
  const expected = test.info().outputPath("expected.gif");
  actionscope("sim", `${EXAMPLES}/mugen`, "-o", expected);
  expect(bytes.subarray(0, 10)).toEqual(readFileSync(expected).subarray(0, 10));
});

test("a first visit fetches M.U.G.E.N ahead of need, and a later one only the engine that was last used", async ({ hosts, page }) => {
  await page.goto(hosts.site);
  await expect.poll(() => hosts.parts()).toEqual(["core", "example-mugen", "mugen"]);
  const app = new App(page);
  await app.drop(`${EXAMPLES}/relink`);
  await app.settled();
  hosts.requests.length = 0;
  await page.reload();
  await expect.poll(() => hosts.parts()).toContain("relink");
  expect(hosts.parts()).not.toContain("mugen");
});

test.describe("when a part cannot be fetched", () => {
  test.use({ expectedErrors: /could not be loaded|ERR_/ });

  test("the page says so, and trying again keeps the drop", async ({ hosts, page, context }) => {
    const part = /engine\/mugen-\w+\.wasm/;
    await context.route(part, (route) => route.abort());
    const app = await dropOnHostedPage(hosts, fighterFiles());
    await expect(page.getByRole("alert")).toContainText("could not be loaded. Check the connection");
    await context.unroute(part);
    await page.getByRole("button", { name: "Try again" }).click();
    expect(await app.row("Jab")).toMatchObject(JAB);
  });
});

test.describe("on a host without the parts", () => {
  test.use({ expectedErrors: /404/ });

  test("the whole module stands in", async ({ hosts, context }) => {
    await context.route(/\/engine\//, (route) => route.fulfill({ status: 404 }));
    expect(await (await dropOnHostedPage(hosts, fighterFiles())).row("Jab")).toMatchObject(JAB);
    expect(hosts.downloads()).toContain("engine.wasm");
  });
});
