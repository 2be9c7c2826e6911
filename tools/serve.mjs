// Serves dist/ under a sub-path, gzipped, as a static host would. The browser tests and the benchmarks use it.
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { gzipSync } from "node:zlib";

const SUB_PATH = "/course/partwise/";
const DIST = path.join(import.meta.dirname, "../dist");
/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
};

/**
 * Starts serving on a free port of this computer. Files are read once, at the start.
 * @returns {Promise<{url: string, close: () => void}>}
 */
export async function serve() {
  const names = fs.readdirSync(DIST, { recursive: true, encoding: "utf8" }).filter((name) => path.extname(name));
  const files = new Map(names.map((name) => [SUB_PATH + name, gzipSync(fs.readFileSync(path.join(DIST, name)))]));
  const server = http.createServer((request, response) => {
    const name = (request.url ?? "").split("?")[0].replace(/\/$/, "/index.html");
    const body = files.get(name);
    if (!body) return void response.writeHead(404).end();
    const type = TYPES[path.extname(name)] ?? "text/plain; charset=utf-8";
    response.writeHead(200, { "content-type": type, "content-encoding": "gzip" }).end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}${SUB_PATH}`, close: () => server.close().closeAllConnections() };
}
