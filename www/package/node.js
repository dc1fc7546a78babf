// The API under Node.js, where files and folders can be named by their paths.
import { closeSync, openSync, readSync } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { open as openContents } from "./api.js";

export { ActionscopeError } from "./api.js";

let ownModule;

export async function open(files, { module } = {}) {
  module ??= await (ownModule ??= readFile(new URL("./engine.wasm", import.meta.url)).then(WebAssembly.compile));
  const given = typeof files === "string" ? [files] : files;
  if (!Array.isArray(given)) return openContents(given, { module });
  const entries = await Promise.all(given.map((entry) => (typeof entry === "string" ? named(entry) : [entry])));
  return openContents(entries.flat(), { module });
}

async function named(path) {
  const found = await filesAt(path);
  if (found.length === 0) throw new Error(`${path} holds no files`);
  return found;
}

/** Links inside a folder are not followed. */
async function filesAt(path) {
  const status = await stat(path);
  if (!status.isDirectory()) return status.isFile() ? [[path, rangeReader(path, status.size)]] : [];
  const entries = await readdir(path, { withFileTypes: true });
  const names = entries.filter((entry) => !entry.isSymbolicLink() && entry.name !== ".git").map((entry) => entry.name);
  return (await Promise.all(names.sort().map((name) => filesAt(join(path, name))))).flat();
}

/** No file is kept open, as a scope need not be closed. */
function rangeReader(path, size) {
  const read = (offset, length) => {
    const [file, bytes] = [openSync(path), new Uint8Array(length)];
    try {
      return bytes.subarray(0, readSync(file, bytes, 0, length, offset));
    } finally {
      closeSync(file);
    }
  };
  return { size, read };
}
