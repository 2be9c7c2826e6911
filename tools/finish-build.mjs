// Trunk's post-build step. It names the files that the page loads later by their content, so that a cached old one
// never meets a new page. A release also gets its packed program, its content security policy and its service worker.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { buildSync, transformSync } from "esbuild";

const ROOT = path.join(import.meta.dirname, "..");
const CATALOGUES = path.join(ROOT, "crates/message/catalogues");

/** @param {string} file relative to the repository */
const source = (file) => fs.readFileSync(path.resolve(ROOT, file), "utf8");

/** @param {(string | Buffer)[]} parts */
const fingerprint = (parts) => parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("hex").slice(0, 16);

/**
 * Writes NAME-HASH.EXTENSION for each of the contents, and tells the page where they are.
 * @param {string} name
 * @param {Record<string, string | Buffer>} contents by extension
 */
function publish(name, contents) {
  const stem = `./${name}-${fingerprint(Object.values(contents))}`;
  for (const [extension, content] of Object.entries(contents)) fs.writeFileSync(`${stem}.${extension}`, content);
  addToHead(`<meta name="program-${name}" content="${stem}">`);
  return stem;
}

/** @param {string} tags */
function addToHead(tags) {
  html = html.replace("<title>", `${tags}<title>`);
}

/** @param {string} file */
function take(file) {
  const content = fs.readFileSync(file);
  fs.rmSync(file);
  return content;
}

function publishPrograms() {
  for (const name of fs.readdirSync(".").flatMap((file) => file.match(/^([a-z]+)_bg\.wasm$/)?.[1] ?? [])) {
    const bindings = take(`${name}.js`).toString();
    const start = bindings.startsWith("let wasm_bindgen") ? source("web/worker/start.js") : "";
    publish(name, { js: bindings + start, wasm: take(`${name}_bg.wasm`) });
  }
}

function publishEditor() {
  const entryPoints = [path.join(ROOT, "web/editor/editor.js")];
  publish("editor", { js: buildSync({ entryPoints, bundle: true, minify: true, format: "esm", write: false }).outputFiles[0].text });
}

function publishLanguages() {
  for (const tag of fs.readdirSync(CATALOGUES).filter((tag) => tag !== "en")) {
    const files = fs.readdirSync(path.join(CATALOGUES, tag)).map((file) => source(path.join(CATALOGUES, tag, file)));
    publish(tag, { txt: files.join("\n") });
  }
}

/** Joins the style sheets into one request, and minifies it and the page's script. */
function minify() {
  const links = /<link rel="stylesheet" href="([^"]+)"[^>]*>/g;
  const css = [...html.matchAll(links)].map(([, file]) => take(file)).join("");
  html = html.replaceAll(links, "");
  addToHead(`<link rel="stylesheet" href="${publish("style", { css: transformSync(css, { loader: "css", minify: true }).code })}.css">`);
  const [script] = fs.readdirSync(".").filter((file) => /^partwise-.*\.js$/.test(file));
  fs.writeFileSync(script, transformSync(take(script), { format: "esm", minify: true }).code);
}

/** Static hosts offer gzip at best, and its short memory misses most of what repeats in WebAssembly. */
function packPage() {
  const [name] = fs.readdirSync(".").filter((file) => file.endsWith("_bg.wasm"));
  const options = ["--check=crc32", "--threads=1", "--lzma2=preset=9e,dict=4MiB,pb=0,lc=4"];
  fs.writeFileSync(`${name}.xz`, execFileSync("xz", options, { input: take(name) }));
  const unpacker = publish("unpack", { js: source("node_modules/xz-decompress/dist/package/xz-decompress.min.js") });
  addToHead(`<script defer src="${unpacker}.js"></script>`);
  const bytes = `new self["xz-decompress"].XzReadableStream((await fetch("./${name}.xz")).body)`;
  html = html
    .replace(`href="./${name}"`, `href="./${name}.xz"`)
    .replace(`'./${name}'`, `new Response(${bytes}, { headers: { "content-type": "application/wasm" } })`);
}

/** Allows the page's own files and its inline scripts, and nothing else. */
function addPolicy() {
  const inline = [...html.matchAll(/<script(?: type="module")?>([^]*?)<\/script>/g)].map(
    ([, code]) => `'sha256-${createHash("sha256").update(code).digest("base64")}'`,
  );
  const own = ["worker-src", "connect-src", "style-src", "manifest-src"].map((kind) => `${kind} 'self'`);
  const none = ["default-src", "base-uri", "form-action"].map((kind) => `${kind} 'none'`);
  // The source editor draws its wavy underlines with inline images.
  const images = "img-src 'self' data:";
  const policy = [...none, images, `script-src 'self' 'wasm-unsafe-eval' ${inline.join(" ")}`, ...own].join("; ");
  html = html.replace(/<meta charset[^>]*>/, `$&<meta http-equiv="Content-Security-Policy" content="${policy}">`);
}

function addServiceWorker() {
  const files = fs.readdirSync(".", { recursive: true, encoding: "utf8" }).filter((file) => path.extname(file) && file !== "index.html");
  const version = fingerprint([html, ...files.map((file) => fs.readFileSync(file))]);
  const constants = `const VERSION = "${version}", FILES = ${JSON.stringify(["./", ...files])};\n`;
  fs.writeFileSync("offline.js", constants + source("web/offline/offline.js"));
  addToHead(`<meta name="version" content="${version}">`);
}

process.chdir(process.env.TRUNK_STAGING_DIR ?? "dist");
let html = fs.readFileSync("index.html", "utf8");
publishPrograms();
publishEditor();
publishLanguages();
// The development server reloads the page through an inline script, and must never serve a stored copy.
if (process.env.TRUNK_PROFILE === "release") {
  minify();
  packPage();
  addPolicy();
  addServiceWorker();
}
fs.writeFileSync("index.html", html);
