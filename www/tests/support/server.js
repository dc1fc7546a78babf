// A static host on a free localhost port.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".mjs": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * `folders` maps URL prefixes to folders, and `pages` maps paths to their content.
 * The result lists the paths that were asked for.
 */
export async function serve({ folders = {}, pages = {}, headers = {} }) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    requests.push(path);
    const prefix = Object.keys(folders).find((candidate) => path.startsWith(candidate));
    const file = prefix && join(folders[prefix], decodeURIComponent(path.slice(prefix.length)));
    const content = pages[path] ?? (file && (await readFile(file).catch(() => undefined)));
    response.writeHead(content ? 200 : 404, { "Content-Type": TYPES[extname(path)] ?? "text/plain", ...headers });
    response.end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { origin: `http://127.0.0.1:${server.address().port}`, requests, close };
}
