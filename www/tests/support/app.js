// The page as a user sees it: the one-file build, opened from disk with no network.
import { readFile, stat } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { test as base, expect } from "@playwright/test";
import { inCheckout } from "./examples.js";

export const DIST = inCheckout("dist");

export class App {
  constructor(page) {
    this.page = page;
    this.headline = page.locator(".view .headline");
    this.rows = page.locator(".view .rows .row");
    this.lines = page.locator(".view .rows .line");
    this.inspector = page.getByRole("complementary", { name: "Inspector" });
    this.outline = page.getByRole("listbox").first();
    this.filter = page.locator(".view input[type=search]").last();
  }

  async open(hash = "") {
    await this.page.goto(`${pathToFileURL(DIST)}/actionscope.html#${hash}`);
    await expect(this.page.getByRole("heading", { name: "Actionscope" })).toBeVisible();
    if (hash.includes("example=")) await this.settled();
  }

  /** Takes a folder's path, or what Playwright takes as files. */
  async drop(files) {
    const isFolder = typeof files === "string" && (await stat(files)).isDirectory();
    await this.page.setInputFiles(isFolder ? "#pick-folder" : "#pick-files", files);
  }

  async settled() {
    await expect(this.page.locator(".view .answer:not(.stale)[aria-busy=false] :is(.panels, .failure)").first()).toBeAttached();
  }

  async show(title) {
    const tab = this.page.locator(".view .tab", { hasText: new RegExp(`^${title}\\d*$`) });
    await this.settled();
    if (await tab.count()) await tab.click();
    else await this.page.getByLabel("More views").selectOption({ label: title });
    await expect(tab).toHaveAttribute("aria-current", "page");
    await this.settled();
  }

  option(label) {
    const named = this.page.locator(".option-label", { hasText: new RegExp(`^${label}$`) });
    return this.page.locator(".option", { has: named }).locator("input, select");
  }

  fact(label) {
    return this.page.locator(".view .summary > div", { has: this.page.getByText(label, { exact: true }) }).locator("dd");
  }

  /** The first row that holds `text`, as an object by column heading. */
  async row(text) {
    const row = this.rows.filter({ hasText: text }).first();
    await row.waitFor();
    const headings = await row.locator("xpath=../..").getByRole("columnheader").allTextContents();
    const cells = await row.getByRole("gridcell").allTextContents();
    return Object.fromEntries(headings.map((heading, index) => [heading, cells[index]]));
  }

  async download(trigger) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), trigger.click()]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }
}

/** Gathers each file that is sent to a worker in `globalThis.handed`. */
export async function noteHandedFiles(page) {
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    globalThis.handed = new Set();
    Worker.prototype.postMessage = function (message) {
      [message[3]].flat().filter((part) => part instanceof File).forEach((sent) => globalThis.handed.add(sent));
      post.call(this, message);
    };
  });
}

export const test = base.extend({
  app: async ({ page, context }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => /^(http|ws)/.test(request.url()) && faults.push(`request to ${request.url()}`));
    await context.setOffline(true);
    await use(new App(page));
    expect(faults).toEqual([]);
  },
});

export { expect };
