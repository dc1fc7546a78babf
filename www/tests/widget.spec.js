// The element on somebody else's page.
import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./support/widget.js";

const LIGHT = "rgb(255, 255, 255)";
const DARK = "rgb(21, 24, 30)";

test("a version 1 bundle shows every shape under a strict policy, and loads no decoder", async ({ hosts, page }) => {
  await hosts.visit(hosts.tag("/hero.json"));
  const { widget } = hosts;
  await expect(widget.getByRole("gridcell")).toHaveText(["Jab ジャブ", "+4", "-2.5", "4, 5, 10, 13", "yes", ""]);
  await expect(widget.locator(".row").last()).toHaveCSS("display", "grid");
  await widget.getByRole("button", { name: "Flow" }).click();
  await expect(widget.locator("[data-node]")).toContainText(["KICK", "SUPER", "JAB"]);
  await widget.getByRole("button", { name: "Events" }).click();
  await expect(widget.locator(".line")).toHaveCount(5);

  await widget.getByRole("link", { name: "Start of frame" }).first().click();
  await expect(widget.locator(".headline")).toHaveText("State 210 hits");
  await expect(widget.locator(".stage image")).toBeVisible();
  expect(await widget.locator(".toggle").first().evaluate((toggle) => getComputedStyle(toggle, "::before").content)).toContain("✓");
  await expect(widget.locator("[data-span]")).toContainText("ticks 4 to 6");
  await expect(widget.locator(".check-values")).toContainText(["3 < 4", "3 < 4", "3 < 4"]);
  await widget.getByLabel("States").selectOption("200");
  await expect(widget.locator(".headline")).toHaveText("State 200 hits");

  expect(hosts.downloads()).toEqual(["widget.js", "widget.wasm"]);
  expect(page.workers()).toEqual([]);
});

test("it follows its attributes, and says when one names nothing", async ({ hosts: { widget }, hosts }) => {
  const set = (name, value) => widget.evaluate((element, pair) => element.setAttribute(...pair), [name, value]);
  await hosts.visit(hosts.tag("/hero.json", 'view="sim" select="210"'));
  await expect(widget.locator(".headline")).toHaveText("State 210 hits");
  await set("select", "200");
  await expect(widget.locator(".headline")).toHaveText("State 200 hits");
  await set("select", "5");
  await expect(widget.getByRole("alert")).toContainText("this bundle holds no sim view of state 5");
  await set("view", "combos");
  await expect(widget.getByRole("alert")).toContainText("There is no view combos");
  await set("select", "100");
  await set("src", "example:relink");
  await expect(widget.locator(".widget-title")).toContainText("Wren");
  await expect(widget.locator(".tab[aria-current]")).toHaveText(/combos/i);
});

test("twenty on a page share one instance, and each loads when it is scrolled to", async ({ hosts, page }) => {
  await page.addInitScript(() => {
    globalThis.instances = 0;
    const instantiate = WebAssembly.instantiate;
    WebAssembly.instantiate = (...parts) => (globalThis.instances++, instantiate(...parts));
  });
  const tags = Array.from({ length: 20 }, (_, index) => hosts.tag(`/hero.json?${index}`, 'view="sim"'));
  await hosts.visit(tags.join("<br>".repeat(120)));
  await expect(hosts.widget.first()).toHaveAttribute("state", "ready");
  await expect(page.locator("action-scope[state]")).toHaveCount(1);
  expect(hosts.requests.filter((path) => path === "/hero.json")).toHaveLength(1);

  for (const widget of await hosts.widget.all()) {
    await widget.evaluate((element) => element.scrollIntoView());
    await expect(widget.locator(".headline")).toHaveText("State 200 hits");
  }
  expect(await page.evaluate(() => globalThis.instances)).toBe(1);
  expect(hosts.downloads()).toEqual(["widget.js", "widget.wasm"]);
});

test("it follows the host's theme, unless it is given one", async ({ hosts, page }) => {
  const styles = `body { color: #222; transition: color 0.2s } .night body { color: hsl(220 15% 85%) }
    @media (prefers-color-scheme: dark) { .system body { color: oklch(0.9 0.02 250) } }`;
  await hosts.visit(`<link rel="stylesheet" href="wiki.css">${hosts.tag("/hero.json")}`, {
    policy: { "style-src": "'self'" },
    files: { "/wiki.css": styles },
  });
  const frame = hosts.widget.locator(".widget");
  const setClass = (name) => page.evaluate((value) => (document.documentElement.className = value), name);
  await expect(frame).toHaveCSS("background-color", LIGHT);
  await setClass("night");
  await expect(frame).toHaveCSS("background-color", DARK);
  await setClass("system");
  await expect(frame).toHaveCSS("background-color", LIGHT);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(frame).toHaveCSS("background-color", DARK);
  await hosts.widget.evaluate((element) => element.setAttribute("theme", "light"));
  await expect(frame).toHaveCSS("background-color", LIGHT);
});

test("it takes keys only when focused, and keeps those from the host", async ({ hosts, page }) => {
  await hosts.visit(hosts.tag("/hero.json", 'view="sim"').repeat(2));
  await page.evaluate(() => {
    globalThis.hostKeys = "";
    addEventListener("keydown", (event) => (globalThis.hostKeys += event.key));
  });
  const ticks = hosts.widget.locator(".tick");
  await expect(ticks).toHaveText(["1 / 13", "1 / 13"]);
  await page.keyboard.press(".");
  await hosts.widget.last().locator(".stage").focus();
  await page.keyboard.type("..n");
  await expect(ticks).toHaveText(["1 / 13", "3 / 13"]);
  await hosts.widget.first().getByRole("button", { name: "Moves" }).click();
  await hosts.widget.getByRole("searchbox").pressSequentially("jab");
  expect(await page.evaluate(() => globalThis.hostKeys)).toBe(".n");
});

test("it survives being removed, added again and moved, even as it loads or plays", async ({ hosts, page }) => {
  await hosts.visit(hosts.tag("/hero.json", 'view="sim"') + '<action-scope src="example:relink"></action-scope>');
  await expect(page.locator("action-scope[state]")).toHaveCount(2);
  await page.evaluate(() => document.body.append(...document.querySelectorAll("action-scope")));
  await hosts.widget.first().getByRole("button", { name: "Play" }).click();
  await expect(page.locator("action-scope[state=ready]")).toHaveCount(2);

  const removed = await page.evaluateHandle(() => [...document.querySelectorAll("action-scope")]);
  const states = await removed.evaluate((elements) => elements.map((element) => (element.remove(), element.getAttribute("state"))));
  expect(states).toEqual([null, null]);
  await removed.evaluate((elements) => document.body.append(...elements));
  await expect(hosts.widget.first().locator(".headline")).toHaveText("State 200 hits");
  await expect(hosts.widget.last().getByRole("gridcell").first()).toBeVisible();
  await expect(page.locator(".widget")).toHaveCount(2);
});

test("its children show until it has loaded", async ({ hosts, page }) => {
  const held = new Promise((resolve) => page.route("**/hero.json", resolve));
  await hosts.visit(hosts.tag("/hero.json", "", "<p>A static table</p>"));
  await expect(hosts.widget).toHaveAttribute("state", "loading");
  await expect(page.getByText("A static table")).toBeVisible();
  await expect(hosts.widget.locator(".widget")).toBeHidden();
  await (await held).continue();
  await expect(hosts.widget.getByRole("grid")).toBeVisible();
  await expect(page.getByText("A static table")).toBeHidden();
});

test("it breaks no accessibility rule", async ({ hosts, page }) => {
  await hosts.visit(hosts.tag("/hero.json") + hosts.tag("/hero.json", 'view="sim"'));
  await expect(page.locator("action-scope[state=ready]")).toHaveCount(2);
  const { violations } = await new AxeBuilder({ page }).withTags(["wcag2a", "wcag2aa"]).analyze();
  expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
});

test.describe("when it cannot load", () => {
  test.use({ expectedErrors: /404|could not start/ });

  test("its children stay, with the reason", async ({ hosts, page }) => {
    const bundle = hosts.files["/hero.json"];
    Object.assign(hosts.files, {
      "/cut.json": bundle.slice(0, 300),
      "/later.json": bundle.replace(/"version": ?1/, '"version":2'),
      "/notes.txt": "Nothing of a game",
    });
    const paths = ["/missing.json", "/cut.json", "/later.json", "/notes.txt"];
    await hosts.visit(paths.map((path) => hosts.tag(path, "", "<p>A static table</p>")).join(""));
    const reasons = [/the server answered 404/, /damaged/, /has version 2/, /found nothing to open in notes.txt/];
    await expect(hosts.widget.getByRole("alert")).toHaveText(reasons);
    await expect(page.locator("action-scope[state=failed] > p:visible")).toHaveCount(4);
  });

  test("trying again fetches again", async ({ hosts }) => {
    await hosts.visit(hosts.tag("/late.json"));
    await expect(hosts.widget).toHaveAttribute("state", "failed");
    hosts.files["/late.json"] = hosts.files["/hero.json"];
    await hosts.widget.getByRole("button", { name: "Try again" }).click();
    await expect(hosts.widget.getByRole("grid")).toBeVisible();
  });

  test("its children stay where the policy forbids WebAssembly", async ({ hosts, page }) => {
    await hosts.visit(hosts.tag("/hero.json", "", "<p>A static table</p>"), { policy: { "script-src": hosts.origin } });
    await expect(hosts.widget).toHaveAttribute("state", "failed");
    await expect(page.getByText("A static table")).toBeVisible();
  });
});
