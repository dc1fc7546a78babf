/** Runs in the page, before its own scripts. Every time ends when the result has been painted. */
export function installProbes() {
  const $ = (selector) => document.querySelector(selector);
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const pause = (ms) => new Promise((done) => setTimeout(done, ms));
  const isSettled = () => $(".view .answer:not(.stale)[aria-busy=false] :is(.panels, .failure)");

  async function until(condition, root = document) {
    await new Promise((done) => {
      const observer = new MutationObserver(() => condition() && (observer.disconnect(), done()));
      observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    });
    await painted();
    return performance.now();
  }

  async function timed(action, condition) {
    const [start, end] = [performance.now(), until(condition)];
    action();
    return (await end) - start;
  }

  const type = (input, value) => () => {
    input.value = value;
    input.dispatchEvent(new Event("input"));
  };
  const tab = (title) => [...document.querySelectorAll(".tab")].find((tab) => tab.textContent === title);
  /** A large table goes on growing after its first rows are painted. */
  async function show(title) {
    const hasContent = () => $(".view .answer:not(.stale) :is(.rows > *, .picture svg, .empty, .failure, .trace)");
    const time = await timed(() => tab(title).click(), () => $(".tab[aria-current]").textContent === title && hasContent());
    if (!isSettled()) await until(isSettled);
    await pause(100);
    return time;
  }

  let longestTask = 0;
  let dropped;
  globalThis.probes = {
    timeNextDrop() {
      const note = (list) => (longestTask = Math.max(longestTask, ...list.getEntries().map((task) => task.duration)));
      new PerformanceObserver(note).observe({ type: "longtask" });
      const start = new Promise((done) => addEventListener("change", () => done(performance.now()), true));
      dropped = Promise.all([start, until(() => $(".view :is(.rows > *, .picture svg, .empty)")), until(isSettled)]);
    },

    async firstRows() {
      const [start, first] = await dropped;
      return first - start;
    },

    async exercise() {
      const [start, first, whole] = await dropped;
      const figures = { "First rows": first - start, "Whole view": Math.max(first, whole) - start, "Drop task": longestTask };
      longestTask = 0;
      // A person looks at the first view for a moment.
      await pause(700);
      const [firstTitle, ...otherTitles] = [...document.querySelectorAll(".tab")].map((tab) => tab.textContent);
      const visitAll = async () => {
        const times = [];
        // A search for combos takes as long as it is allowed to.
        for (const title of [...otherTitles, firstTitle]) if (title !== "Combos") times.push(await show(title));
        return times.sort((left, right) => left - right);
      };
      const [firstTimes, secondTimes] = [await visitAll(), await visitAll()];
      Object.assign(figures, { "New tab": firstTimes[firstTimes.length >> 1], "Slowest new": firstTimes.at(-1), "Slowest seen": secondTimes.at(-1) });
      const tableTitle = ["HitDefs", "Actions", "Branches"].find((title) => title !== firstTitle && tab(title));
      if (tableTitle) {
        await show(tableTitle);
        const filter = $(".view input[type=search]");
        filter.focus();
        await pause(300);
        figures.Filter = await timed(type(filter, "1 2 z"), () => $(".view .count").textContent.includes(" of "));
      }
      const scenarioTitle = ["Simulate", "Simulator"].find(tab);
      if (scenarioTitle) {
        await show(scenarioTitle);
        const change = scenarioTitle === "Simulate" ? type($(".option [type=number]"), "15") : type($(".option [type=text]"), "X@25");
        figures.Scenario = await timed(change, () => $(".options .quiet:last-child")?.textContent === "Reset" && isSettled());
      }
      return { ...figures, "Later task": longestTask };
    },

    async timeWidget(script, src) {
      const start = performance.now();
      const element = document.body.appendChild(document.createElement("action-scope"));
      element.setAttribute("src", src);
      document.head.append(Object.assign(document.createElement("script"), { src: script }));
      return (await until(() => element.getAttribute("state") === "ready")) - start;
    },
  };

  // The worker's memory is private to its glue, so its script gains a line that keeps hold of it.
  const keepMemory = `WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct: (Instance, args) => { const instance = new Instance(...args); self.wasmMemory ??= instance.exports.memory; return instance; },
  });`;
  globalThis.Blob = new Proxy(Blob, {
    construct: (Blob, [parts, options]) => new Blob(options?.type === "text/javascript" ? [keepMemory, ...parts] : parts, options),
  });
}
