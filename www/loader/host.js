// Loads the wasm modules and starts workers, wherever the site is: hosted, on disk, or inside one HTML file.
/* exported host, startUi */

/** Our files sit beside this script. It has no address when it is inlined. */
const scriptUrl = document.currentScript instanceof HTMLScriptElement ? document.currentScript.src : "";

/** @param {ModuleName} name */
async function compile(name) {
  const url = globalThis.actionscopeUrls?.[name] ?? (scriptUrl.startsWith("http") && new URL(`${name}.wasm`, scriptUrl));
  if (url) {
    // This fails across origins without CORS, as in a sandboxed iframe. A script needs no CORS.
    const response = await fetch(url).catch(() => undefined);
    if (response?.ok) {
      const streams = response.headers.get("Content-Type") === "application/wasm";
      return streams ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
    }
  }
  if (!globalThis.actionscopePacked?.[name]) await loadScript(new URL(`${name}.wasm.js`, scriptUrl).href);
  return WebAssembly.compile(await unpack(globalThis.actionscopePacked?.[name] ?? ""));
}

/** @param {string} src */
function loadScript(src) {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`${src} could not be loaded`));
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}

/** @param {string} base64 A gzip file. */
function unpack(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/**
 * A classic worker from a blob is the only kind that starts from disk and from another origin.
 * @param {WebAssembly.Module} module
 * @returns {Promise<Worker>}
 */
function startWorker(module) {
  const source = `onmessage = ({ data }) => {
    const engine = (${engineGlue})();
    engine.initSync({ module: data });
    engine.serve(self);
    postMessage(null);
  };`;
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  return new Promise((resolve, reject) => {
    const worker = new Worker(url);
    worker.onerror = worker.onmessageerror = reject;
    worker.onmessage = () => resolve(worker);
    worker.postMessage(module);
  }).finally(() => URL.revokeObjectURL(url));
}

/**
 * For hosts whose policy blocks workers.
 * @param {WebAssembly.Module} module
 */
async function startOnThisThread(module) {
  const engine = engineGlue();
  await engine({ module_or_path: module });
  const { port1, port2 } = new MessageChannel();
  engine.serve(port2);
  port1.start();
  return port1;
}

/** @type {Promise<WebAssembly.Module> | undefined} */
let engineModule;

/** @type {Host} */
const host = {
  scriptUrl,
  async connect() {
    const module = await (engineModule ??= compile("engine"));
    return startWorker(module).catch(() => startOnThisThread(module));
  },
};

/** @param {"page" | "widget"} name */
async function startUi(name) {
  const ui = uiGlue();
  await ui({ module_or_path: await compile(name) });
  return ui;
}
