// Times the command line, the JavaScript API, the page and the widget. Prints `input <tab> measure <tab> figure` lines.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { actionscope, inCheckout } from "../tests/support/examples.js";
import { serve } from "../tests/support/server.js";
import { timeApi } from "./api.js";
import { installProbes } from "./probes.js";

const ROUNDS = 3;
/** A larger file is timed only through the interfaces that read it by range. */
const MOST_BYTES_IN_MEMORY = 256 << 20;
const [inputs] = process.argv.slice(2);

const pages = { "/blank.html": "<!doctype html><title>Benchmark</title><input type=file multiple><input type=file webkitdirectory>" };
const server = await serve({ folders: { "/msgpack/": inCheckout("www/node_modules/@msgpack/msgpack/dist.esm"), "/": inCheckout("dist") }, pages });
const browser = await chromium.launch({ executablePath: process.env.ACTIONSCOPE_CHROMIUM });
try {
  for (const input of readdirSync(inputs)) {
    const path = join(inputs, input);
    const firstListed = (...options) => JSON.parse(actionscope("list", path, ...options, "--format", "json"))[0];
    const { id: subject, engine } = firstListed();
    const drop = { path, subject, engine, view: firstListed("--subject", subject).views[0] };
    for (const measure of [commandLine, javascript, firstVisit, offline, thePage, widget]) {
      const rounds = [];
      // The API's times are already the fastest of many.
      while (rounds.length < (measure === javascript ? 1 : ROUNDS)) rounds.push(await inNewPage(measure, drop));
      for (const name of Object.keys(rounds[0])) {
        const median = rounds.map((figures) => figures[name]).sort((left, right) => left - right)[rounds.length >> 1];
        console.log([input, name, median.toFixed(median < 10 && median > 0 ? 2 : 0)].join("\t"));
      }
    }
  }
} finally {
  await browser.close();
  server.close();
}

async function inNewPage(measure, drop) {
  if (measure === commandLine) return measure(drop);
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(300_000);
  await page.addInitScript(installProbes);
  return measure(drop, page).finally(() => page.close());
}

function commandLine({ path, subject, view }) {
  const start = performance.now();
  actionscope("show", view, path, "--subject", subject, "--format", "json");
  return { Command: performance.now() - start };
}

async function javascript({ path, view }, page) {
  if (statSync(path).size > MOST_BYTES_IN_MEMORY) return {};
  await page.goto(`${server.origin}/blank.html`);
  await page.setInputFiles(statSync(path).isDirectory() ? "[webkitdirectory]" : "[multiple]", path);
  return page.evaluate(timeApi, view);
}

async function visitAndDrop(page, path, address = server.origin) {
  const worker = page.waitForEvent("worker");
  await page.goto(address);
  await page.waitForSelector(".landing");
  await worker;
  // A person takes a moment to find their files.
  await page.waitForTimeout(1700);
  await page.evaluate(() => globalThis.probes.timeNextDrop());
  await page.setInputFiles(statSync(path).isDirectory() ? "#pick-folder" : "#pick-files", path);
  return worker;
}

async function firstVisit({ path }, page) {
  await visitAndDrop(page, path);
  return { "First visit": await page.evaluate(() => globalThis.probes.firstRows()) };
}

async function offline({ path }, page) {
  await visitAndDrop(page, path, pathToFileURL(inCheckout("dist/actionscope.html")).href);
  return { Offline: await page.evaluate(() => globalThis.probes.firstRows()) };
}

/** The page has been used for this engine before, but nothing is cached. */
async function thePage({ path, engine }, page) {
  await page.addInitScript((name) => localStorage.setItem("actionscope-last-engine", name), engine);
  const worker = await visitAndDrop(page, path);
  const figures = await page.evaluate(() => globalThis.probes.exercise());
  const bytes = await worker.evaluate(() => globalThis.wasmMemory.buffer.byteLength);
  return { ...figures, "Wasm MB": bytes / 1e6 };
}

async function widget({ path, subject }, page) {
  pages["/bundle.json"] = actionscope("bundle", path, "--subject", subject);
  await page.goto(`${server.origin}/blank.html`);
  return { Widget: await page.evaluate(() => globalThis.probes.timeWidget("/widget.js", "/bundle.json")) };
}
