// Two origins, as in real use: a host with our site and the data, and a wiki that embeds them under a strict policy.
import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { DIST } from "./app.js";
import { EXAMPLES, inCheckout } from "./examples.js";
import { serve } from "./server.js";

export const VERSION_1 = readFileSync(inCheckout("crates/session/tests/version-1.json"), "utf8");

/** Far from the root, so that every test also shows that the site works under a sub-path. */
const SITE_PATH = "/some/folder/";

class Hosts {
  /** What the host serves besides the site and `/examples/`, by path. */
  files = { "/hero.json": VERSION_1 };
  #servers = [];

  constructor(page) {
    this.page = page;
    this.widget = page.locator("action-scope");
  }

  async start({ cors = true } = {}) {
    const folders = { [SITE_PATH]: DIST, "/examples/": EXAMPLES };
    const host = await this.#serve({ folders, pages: this.files, headers: cors ? { "Access-Control-Allow-Origin": "*" } : {} });
    Object.assign(this, { origin: host.origin, site: host.origin + SITE_PATH, requests: host.requests });
  }

  /** The policy that docs/embedding.md gives, with any directives replaced. */
  policy(changes = {}) {
    const directives = {
      "default-src": "'none'",
      "script-src": `${this.origin} 'wasm-unsafe-eval'`,
      "connect-src": this.origin,
      "img-src": "data:",
      "worker-src": "blob:",
      ...changes,
    };
    return Object.entries(directives).map((directive) => directive.join(" ")).join("; ");
  }

  /** Opens a page on the wiki's origin. Old sites are not in UTF-8. */
  async visit(body, { policy, head = `<script src="${this.site}widget.js" defer></script>`, files } = {}) {
    const html = `<!doctype html><html lang="en"><meta charset="windows-1252"><title>Wiki</title>${head}<body>${body}`;
    const pages = { "/index.html": html, "/favicon.ico": " ", ...files };
    const wiki = await this.#serve({ pages, headers: { "Content-Security-Policy": this.policy(policy) } });
    await this.page.goto(wiki.origin);
  }

  /** An element whose `src` is on the host. */
  tag(path, attributes = "", children = "") {
    return `<action-scope src="${this.origin}${path}" ${attributes}>${children}</action-scope>`;
  }

  /** The names of the site's files that were asked for. */
  downloads() {
    return this.requests.filter((path) => path.startsWith(SITE_PATH)).map((path) => path.slice(SITE_PATH.length));
  }

  /** The names of the engines' parts that were asked for. */
  parts() {
    return [...new Set(this.downloads().flatMap((name) => name.match(/^engine\/(.*)-\w+\.wasm$/)?.[1] ?? []))];
  }

  close() {
    this.#servers.forEach((server) => server.close());
  }

  async #serve(settings) {
    this.#servers.push(await serve(settings));
    return this.#servers.at(-1);
  }
}

export const test = base.extend({
  /** The console errors that a test provokes. Any other fails it, and so does any breach of the policy. */
  expectedErrors: [undefined, { option: true }],
  hosts: async ({ page, expectedErrors }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    const hosts = new Hosts(page);
    await hosts.start();
    await use(hosts);
    hosts.close();
    expect(faults.filter((fault) => !expectedErrors?.test(fault))).toEqual([]);
  },
});

export { expect };
