// Puts the files of the site together. All that the page loads is named by its content, so that a cached old file
// never meets a new page.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import * as esbuild from "esbuild";
import * as lightningcss from "lightningcss";
import { manual } from "./manual.mjs";

const ROOT = path.join(import.meta.dirname, "..");
const CATALOGUES = "crates/message/catalogues";

/** The oldest browsers, as docs/reference/hosting.md names them. Newer CSS and JavaScript is rewritten for them. */
const BROWSERS = { chrome: [111, 0], firefox: [122, 0], safari: [16, 4] };

/** @typedef {Map<string, string | Buffer>} Files by name */

/** @param {string} file relative to the repository */
const source = (file) => fs.readFileSync(path.join(ROOT, file), "utf8");

/** @param {string} folder relative to the repository */
const filesIn = (folder) => fs.readdirSync(path.join(ROOT, folder));

/** @param {(string | Buffer)[]} parts */
const fingerprint = (parts) => parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("hex").slice(0, 16);

/** @param {string | Buffer} content */
const integrity = (content) => `sha256-${createHash("sha256").update(content).digest("base64")}`;

/** @type {import("esbuild").CommonOptions} */
const SCRIPT = { minify: true, charset: "utf8", target: Object.entries(BROWSERS).map(([name, version]) => name + version.join(".")) };

/**
 * @param {string} file
 * @param {import("esbuild").BuildOptions} options
 */
function bundle(file, options) {
  return esbuild.buildSync({ ...SCRIPT, ...options, entryPoints: [path.join(ROOT, file)], bundle: true, write: false }).outputFiles[0].text;
}

/** @param {string[]} sheets */
function style(sheets) {
  const targets = Object.fromEntries(Object.entries(BROWSERS).map(([name, [major, minor]]) => [name, (major << 16) | (minor << 8)]));
  // The oldest Firefox and Safari drop a mark that has a text for screen readers, and Lightning CSS leaves it so.
  const code = Buffer.from(sheets.map(source).join("").replaceAll(/(content: [^;]+) \/ "";/g, "$1; $&"));
  return lightningcss.transform({ filename: "style.css", code, targets, minify: true }).code.toString();
}

/**
 * Adds a font or a picture to `files`, and gives its name there.
 * @param {Files} files
 * @param {string} file
 * @param {Buffer} content
 */
function publish(files, file, content) {
  const name = `${path.parse(file).name}-${fingerprint([content])}${path.extname(file)}`;
  files.set(name, content);
  return name;
}

/**
 * Adds to `files` the fonts that `css` takes from npm packages, and gives it with their new names.
 * @param {string} css
 * @param {Files} files
 */
function withFonts(css, files) {
  return css.replaceAll(/@fontsource[^)"]+\.woff2/g, (file) => publish(files, file, fs.readFileSync(path.join(ROOT, "node_modules", file))));
}

/**
 * What the page loads: for each name, its files by extension.
 * @param {Record<string, import("./compile.mjs").Program>} programs
 * @param {Files} files takes the manual's pictures
 * @returns {Record<string, Record<string, string | Buffer>>}
 */
function parts({ partwise, ...workers }, files) {
  /** @param {string} tag */
  const catalogue = (tag) => filesIn(`${CATALOGUES}/${tag}`).map((file) => source(`${CATALOGUES}/${tag}/${file}`)).join("\n");
  return {
    partwise: { ...partwise, js: esbuild.transformSync(partwise.js, { ...SCRIPT, format: "esm" }).code },
    ...Object.fromEntries(Object.entries(workers).map(([name, { js, wasm }]) => [name, { js: js + source("web/worker/start.js"), wasm }])),
    editor: { js: bundle("web/editor/editor.js", { format: "esm" }) },
    manual: { txt: manual((file, content) => publish(files, file, content)) },
    ...Object.fromEntries(filesIn(CATALOGUES).flatMap((tag) => (tag === "en" ? [] : [[tag, { txt: catalogue(tag) }]]))),
  };
}

/**
 * Allows the page's own files, its one inline script and its one inline style, and nothing else.
 * @param {string} script
 * @param {string} css
 */
function policy(script, css) {
  const rules = [
    ...["default-src", "base-uri", "form-action"].map((kind) => `${kind} 'none'`),
    ...["worker-src", "connect-src", "manifest-src", "font-src"].map((kind) => `${kind} 'self'`),
    `script-src 'self' 'wasm-unsafe-eval' '${integrity(script)}'`,
    `style-src 'self' '${integrity(css)}'`,
    // The source editor draws its wavy underlines with inline images.
    "img-src 'self' data:",
  ];
  return `<meta http-equiv="Content-Security-Policy" content="${rules.join("; ")}">`;
}

/**
 * @param {string} version
 * @param {Files} files
 */
function serviceWorker(version, files) {
  const hashes = Object.fromEntries([...files].map(([name, content]) => [name, integrity(content)]));
  return `const VERSION = "${version}", FILES = ${JSON.stringify(hashes)};\n${source("web/offline/offline.js")}`;
}

/**
 * Styles and the starting script go into index.html itself, so that the first request is enough to paint the frame.
 * @param {Record<string, import("./compile.mjs").Program>} programs
 * @param {boolean} isHosted whether it gets a content security policy and a service worker
 * @returns {Files}
 */
export function site(programs, isHosted) {
  /** @type {Files} */
  const files = new Map(filesIn("public").map((name) => [name, source(`public/${name}`)]));
  const names = Object.entries(parts(programs, files)).map(([name, contents]) => {
    const stem = `${name}-${fingerprint(Object.values(contents))}`;
    for (const [extension, content] of Object.entries(contents)) files.set(`${stem}.${extension}`, content);
    return `<meta name="program-${name}" content="./${stem}">`;
  });

  const [template, sheets] = [source("index.html"), /<link rel="stylesheet" href="([^"]+)">\s*/g];
  const css = withFonts(style([...template.matchAll(sheets)].map(([, sheet]) => sheet)), files);
  // Browsers that are too old for the page must still be able to run the script that says so.
  const script = bundle("web/start/start.js", { format: "iife", target: "es2020" });
  const version = fingerprint([template, css, script, source("web/offline/offline.js"), ...files.values()]);
  const hosting = isHosted ? [policy(script, css), `<meta name="version" content="${version}">`] : [];
  const html = template
    .replaceAll(sheets, "")
    .replace(/<meta charset[^>]*>/, (charset) => [charset, ...hosting, ...names].join(""))
    .replace(/<script src[^>]*>/, () => `<style>${css}</style><script>${script}`);

  if (isHosted) files.set("offline.js", serviceWorker(version, files));
  return files.set("index.html", html);
}
