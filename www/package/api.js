// The JavaScript API. `cargo xtask assemble` puts the engines' glue before it. `types.d.ts` documents it.
/** @import { Files, Options, Problem, Scope } from "./types.d.ts" */

export class ActionscopeError extends Error {
  name = "ActionscopeError";

  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.message);
    this.problem = problem;
  }
}

/** @type {Promise<WebAssembly.Module> | undefined} */
let ownModule;

async function compileOwnModule() {
  const response = await fetch(new URL("./engine.wasm", import.meta.url));
  if (!response.ok) throw new Error(`${response.url} could not be loaded: the server answered ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** An instance never gives memory back, so one that has grown past this is left to go with its last scope. */
const MOST_BYTES_SHARED = 32 << 20;
/** @type {{ module: WebAssembly.Module, engine: EngineGlue, memory: WebAssembly.Memory } | undefined} */
let shared;

/**
 * Making an instance takes longer than reading a small file.
 * @param {WebAssembly.Module} module
 */
async function instanceOf(module) {
  if (shared?.module === module && shared.memory.buffer.byteLength <= MOST_BYTES_SHARED) return shared.engine;
  const engine = engineGlue();
  shared = { module, engine, memory: (await engine({ module_or_path: module })).memory };
  return engine;
}

/** @type {typeof import("./types.d.ts").open} */
export async function open(files, { module } = {}) {
  const entries = await Promise.all(namedContents(files).map(async ([path, content]) => [path, await readable(content)]));
  const engine = await instanceOf(module ?? (await (ownModule ??= compileOwnModule())));
  const [paths, contents] = [0, 1].map((part) => entries.map((entry) => entry[part]));
  return scopeOf(rethrowing(() => new engine.OpenedFiles(paths, contents)));
}

/**
 * @param {Files} files
 * @returns {[string, unknown][]}
 */
function namedContents(files) {
  if (typeof files === "string" || files instanceof Blob) return namedContents([files]);
  return (Symbol.iterator in files ? [...files] : Object.entries(files)).map((entry) => {
    if (entry instanceof File) return [entry.webkitRelativePath || entry.name, entry];
    if (Array.isArray(entry) && typeof entry[0] === "string") return entry;
    throw new TypeError("Each file must be a File or a [path, content] pair. Only Node.js takes a path alone.");
  });
}

/** @param {unknown} content */
async function readable(content) {
  // A worker can read a blob a piece at a time.
  if (content instanceof Blob) return "FileReaderSync" in globalThis ? content : new Uint8Array(await content.arrayBuffer());
  if (typeof content === "string") return new TextEncoder().encode(content);
  if (content instanceof ArrayBuffer) return new Uint8Array(content);
  if (ArrayBuffer.isView(content)) return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  if (content instanceof Object && "size" in content && "read" in content) return content;
  throw new TypeError("A file's content must be a Blob, bytes, a string or a RangeReader.");
}

/**
 * @param {OpenedFiles} opened
 * @returns {Scope}
 */
function scopeOf(opened) {
  const { subjects, problems } = opened.catalog();
  let isOpen = true;
  /** @type {typeof rethrowing} */
  const ask = (call) => {
    if (isOpen) return rethrowing(call);
    throw new ActionscopeError({ severity: "error", code: "usage", message: "this scope has been closed", location: null, fix: null });
  };
  /** @param {string} view @param {string} format @param {Options} options */
  const exported = (view, format, { subject = "", ...options } = {}) =>
    ask(() => opened.export(subject, view, format, asTyped(options)));
  /** @param {string} view @param {Options} [options] */
  const query = (view, options) => JSON.parse(exported(view, "json", options));
  return {
    subjects,
    views: (subject = "") => ask(() => opened.views(subject)),
    outline: (subject = "") => ask(() => opened.outline(subject)),
    problems: (subject = "") => [...problems, ...ask(() => opened.problems(subject))],
    query,
    formats: (view, { subject = "", ...options } = {}) => ask(() => opened.formats(subject, view, asTyped(options))),
    export: exported,
    wikiPage: ({ subject = "", ...settings } = {}) => ask(() => opened.wikiPage(subject, asTyped(settings))),
    bundle({ subject = "", views = [], select = [], options = {} } = {}) {
      const plan = { views, items: [select].flat().map(String), options: asTyped(options) };
      return new TextDecoder().decode(ask(() => opened.bundle(subject, plan)));
    },
    close() {
      if (isOpen) opened.free();
      isOpen = false;
    },
  };
}

/**
 * Every value as it would be typed on the command line, where a list has commas.
 * @param {Options} options
 */
function asTyped(options) {
  const given = Object.entries(options).filter(([, value]) => value !== undefined && value !== null);
  return Object.fromEntries(given.map(([name, value]) => [name, String(value)]));
}

/**
 * @template T
 * @param {() => T} call
 */
function rethrowing(call) {
  try {
    return call();
  } catch (thrown) {
    if (!(thrown instanceof Error)) throw new ActionscopeError(/** @type {Problem} */ (thrown));
    // It broke off in the middle of a call, so later scopes get a sound one.
    shared = undefined;
    throw thrown;
  }
}
