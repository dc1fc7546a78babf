// The site's own part in embedding: the iframe form, the demo, the Embed dialog and the offline copies.
import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import { App } from "./support/app.js";
import { expect, test } from "./support/widget.js";

async function visitFrame(hosts, hash, sandbox) {
  const frame = `<iframe src="${hosts.site}embed.html#${hash}" ${sandbox} width="800" height="600"></iframe>`;
  await hosts.visit(frame, { head: "", policy: { "frame-src": hosts.origin } });
  return hosts.page.frameLocator("iframe");
}

async function expectDemoToWork(page) {
  for (const [index, name] of ["Maple", "Wren", "Lantern Keeper"].entries()) {
    const widget = page.locator("action-scope").nth(index);
    await widget.scrollIntoViewIfNeeded();
    await expect(widget.locator(".widget-title")).toContainText(name);
    await expect(widget.locator(".panel").first()).toBeVisible();
    await expect(widget.getByRole("alert")).toHaveCount(0);
  }
}

test("the iframe form shows a bundle inside a sandbox", async ({ hosts }) => {
  const frame = await visitFrame(hosts, "src=/hero.json&view=sim&select=210&theme=dark", 'sandbox="allow-scripts"');
  await expect(frame.locator(".headline")).toHaveText("State 210 hits");
  await expect(frame.locator(".widget")).toHaveCSS("color-scheme", "dark");
});

test("the iframe form needs no inline script or style, and follows its hash", async ({ hosts, page }) => {
  await page.route("**/embed.html", async (route) => {
    const policy = hosts.policy({ "style-src": "'self'", "img-src": "'self' data:" });
    await route.fulfill({ response: await route.fetch(), headers: { "Content-Type": "text/html", "Content-Security-Policy": policy } });
  });
  await page.goto(`${hosts.site}embed.html#src=/hero.json&view=sim`);
  await expect(page.locator(".headline")).toHaveText("State 200 hits");
  await page.evaluate(() => (location.hash = "src=/hero.json&view=sim&select=210"));
  await expect(page.locator(".headline")).toHaveText("State 210 hits");
});

test.describe("on a host that sends no CORS header", () => {
  test.use({ expectedErrors: /CORS|ERR_FAILED/ });

  test("a sandboxed iframe still runs a scenario", async ({ hosts }) => {
    await hosts.start({ cors: false });
    const frame = await visitFrame(hosts, "src=example:relink&view=sim&select=100&input=X@25", 'sandbox="allow-scripts"');
    await expect(frame.locator(".summary")).toContainText("100 → 110");
    expect(hosts.downloads()).toContain("engine.wasm.js");
  });
});

test("the hosted page leads to the demo, under a sub-path", async ({ hosts, page }) => {
  await page.goto(hosts.site);
  await page.getByRole("link", { name: "Embed it in a wiki" }).click();
  await expectDemoToWork(page);
  expect(hosts.requests).toHaveLength(hosts.downloads().length);
});

test("the Embed dialog's bundle and snippets work on another page", async ({ hosts, page }) => {
  const app = new App(page);
  await page.goto(`${hosts.site}#example=relink&view=sim&action=110&input=X@25`);
  await app.settled();
  const headline = await app.headline.textContent();
  await page.getByRole("button", { name: "Embed" }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.locator(".widget .headline")).toHaveText(headline);
  await app.option("Include").selectOption({ index: 1 });
  await expect(dialog.locator(".widget .tab-bar select")).toHaveValue("110");
  const element = await dialog.getByLabel("Snippet").textContent();
  await app.option("Form").selectOption("iframe");
  await expect(dialog.getByLabel("Snippet")).toContainText("<iframe");
  const iframe = await dialog.getByLabel("Snippet").textContent();
  const { name, bytes } = await app.download(dialog.getByRole("button", { name: "Download the bundle" }));

  // The snippets take the site to be in `actionscope/`, beside the page and the bundle.
  const snippets = (element + iframe).replaceAll("actionscope/", "folder/");
  Object.assign(hosts.files, { [`/some/${name}`]: bytes, "/some/wiki.html": `<link rel="icon" href="data:,">${snippets}` });
  await page.goto(`${hosts.origin}/some/wiki.html`);
  await expect(page.locator(".headline")).toHaveText(headline);
  await page.locator("iframe").scrollIntoViewIfNeeded();
  await expect(page.frameLocator("iframe").locator(".headline")).toHaveText(headline);
});

test("the offline copies that the page offers open from disk", async ({ hosts, page, context }, testInfo) => {
  const app = new App(page);
  await page.goto(hosts.site);
  const single = await app.download(page.getByRole("link", { name: "one file" }));
  const zipped = await app.download(page.getByRole("link", { name: "the zipped site" }));
  for (const [name, bytes] of [[single.name, single.bytes], ...Object.entries(unzipSync(zipped.bytes))]) {
    await mkdir(dirname(testInfo.outputPath(name)), { recursive: true });
    await writeFile(testInfo.outputPath(name), bytes);
  }
  await context.setOffline(true);
  const open = (name, hash = "") => page.goto(`${pathToFileURL(testInfo.outputPath(name))}#${hash}`);

  for (const name of ["actionscope.html", "actionscope/index.html"]) {
    await open(name, "example=fusion&view=sheets");
    await expect(app.rows.filter({ hasText: "Workshop" })).toBeVisible();
  }
  await open("actionscope/embed.html", "src=example:fusion&view=sheets");
  await expect(page.getByRole("row").filter({ hasText: "Workshop" })).toBeVisible();
  await open("actionscope/demo.html");
  await expectDemoToWork(page);
});
