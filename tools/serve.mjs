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
  ".webp": "image/webp",
  ".woff2": "font/woff2",
  ".webmanifest": "application/manifest+json",
};

/** The files of dist/, gzipped, by name. */
export function built() {
  return new Map(fs.readdirSync(DIST).map((name) => [name, gzipSync(fs.readFileSync(path.join(DIST, name)))]));
}

/**
 * Starts serving on a free port of this computer.
 * @param {Pick<Map<string, Buffer | Promise<Buffer>>, "get">} files
 * @returns {Promise<{url: string, close: () => void}>}
 */
export async function serve(files = built()) {
  const server = http.createServer(async (request, response) => {
    const address = (request.url ?? "").split("?")[0].replace(/\/$/, "/index.html");
    const body = address.startsWith(SUB_PATH) && (await files.get(address.slice(SUB_PATH.length)));
    if (!body) return void response.writeHead(404).end();
    const type = TYPES[path.extname(address)] ?? "text/plain; charset=utf-8";
    response.writeHead(200, { "content-type": type, "content-encoding": "gzip" }).end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}${SUB_PATH}`, close: () => server.close().closeAllConnections() };
}
