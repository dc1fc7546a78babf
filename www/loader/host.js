// Loads the wasm modules and starts workers, wherever the site is: hosted, on disk, or inside one HTML file.
/* exported host, startUi */

/** Our files sit beside this script. It has no address when it is inlined. */
const scriptUrl = document.currentScript instanceof HTMLScriptElement ? document.currentScript.src : "";

/** @param {string | undefined} path */
const hostedUrl = (path) => (path && scriptUrl.startsWith("http") ? new URL(path, scriptUrl) : undefined);

/** @param {ModuleName} name */
async function compile(name) {
  const fetched = await compileFetched(globalThis.actionscopeUrls?.[name] ?? hostedUrl(`${name}.wasm`));
  if (fetched) return fetched;
  if (!globalThis.actionscopePacked?.[name]) await loadScript(new URL(`${name}.wasm.js`, scriptUrl).href);
  return WebAssembly.compile(await unpack(globalThis.actionscopePacked?.[name] ?? ""));
}

/**
 * This fails across origins without CORS, as in a sandboxed iframe. A script needs no CORS.
 * @param {URL | undefined} url
 */
async function compileFetched(url) {
  const response = url && (await fetch(url).catch(() => undefined));
  if (!response?.ok) return undefined;
  const streams = response.headers.get("Content-Type") === "application/wasm";
  return streams ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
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
 * The worker's script. A part is asked for in the middle of a call, which has to wait for it.
 * @param {() => EngineGlue} glue
 * @param {string[]} partUrls
 */
function work(glue, partUrls) {
  onmessage = ({ data: module }) => {
    const engine = glue();
    const core = engine.initSync({ module });
    const loaded = new Set();
    globalThis.loadPart = (part) => {
      if (loaded.has(part)) return;
      const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
      try {
        request.open("GET", partUrls[part], false);
        request.send();
        new WebAssembly.Instance(new WebAssembly.Module(request.response), { core });
      } catch (cause) {
        throw new Error(`${partUrls[part]} could not be loaded. Check the connection, or reload the page`, { cause });
      }
      loaded.add(part);
    };
    engine.serve(self);
    postMessage(null);
  };
}

/**
 * A classic worker from a blob is the only kind that starts from disk and from another origin.
 * @param {WebAssembly.Module} module
 * @returns {Promise<Worker>}
 */
function startWorker(module) {
  const source = `(${work})(${engineGlue}, ${JSON.stringify(ENGINE_PARTS.map(hostedUrl))});`;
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
let wholeEngine;
/** @type {Promise<WebAssembly.Module | undefined> | undefined} */
let engineCore;

/** @type {Host} */
const host = {
  scriptUrl,
  async connect() {
    const whole = () => (wholeEngine ??= compile("engine"));
    const core = globalThis.actionscopeUrls ? undefined : await (engineCore ??= compileFetched(hostedUrl(ENGINE_PARTS[0])));
    return startWorker(core ?? (await whole())).catch(async () => startOnThisThread(await whole()));
  },
};

/** @param {"page" | "widget"} name */
async function startUi(name) {
  const ui = uiGlue();
  await ui({ module_or_path: await compile(name) });
  return ui;
}
