// The script in index.html. It starts the page's program, or says why it cannot. The program takes `#starting` away.
import { wordsFor } from "./words.js";

/** @typedef {import("./words.js").Cause} Cause */

/** The smallest module that uses SIMD, the newest part of WebAssembly that the programs need. */
const SIMD = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0];
/** Storing everything for offline use waits until the first screen has what it needs. */
const OFFLINE_AFTER_MS = 2000;

/** @param {string} name */
const meta = (name) => document.querySelector(`meta[name=${name}]`)?.getAttribute("content");

/** @type {(tag: string, textContent: string, properties?: object) => HTMLElement} */
const element = (tag, textContent, properties) => Object.assign(document.createElement(tag), { textContent }, properties);

/** @param {string} className */
const reloadButton = (className) => element("button", words.reload, { className, onclick: () => location.reload() });

/** @param {string} path */
const importModule = (path) => import(path);

/** @param {string} path */
async function compileProgram(path) {
  const { ok, status, body } = await fetch(path);
  if (!ok) throw new Error(`${path}: ${status}`);
  // Compiling while the download runs needs a media type that not every host sends.
  return WebAssembly.compileStreaming(new Response(body, { headers: { "content-type": "application/wasm" } }));
}

/** @param {string} name */
function setting(name) {
  try {
    return localStorage.getItem(`partwise.${name}`);
  } catch {
    return null;
  }
}

/** @returns {Cause | undefined} what is sure to stop the page, before anything is downloaded */
function obstacle() {
  if (location.protocol === "file:") return "file";
  if (origin === "null") return "sandbox";
  if (typeof WebAssembly === "undefined") return "noWebAssembly";
  if (!WebAssembly.validate(new Uint8Array(SIMD))) return "old";
}

/**
 * @param {Cause} cause
 * @param {unknown} [error]
 */
async function explain(cause, error) {
  await parsed;
  const parts = [element("h2", words.cannotStart), element("p", words[cause])];
  if (cause === "sandbox") parts.push(element("a", location.href, { href: location.href, target: "_blank" }));
  if (error) parts.push(element("code", String(error), { className: "muted" }), reloadButton("primary"));
  document.getElementById("start-failure")?.replaceChildren(...parts);
  root.classList.remove("loading");
}

async function start() {
  const path = meta("program-partwise");
  const [bindings, program] = await Promise.all([importModule(`${path}.js`), compileProgram(`${path}.wasm`)]);
  await parsed;
  // The program starts in several steps, and a fault in a later one is reported only to the window.
  addEventListener("error", (event) => explain("crash", event.message));
  addEventListener("unhandledrejection", (event) => explain("crash", event.reason));
  bindings.default({ module_or_path: program });
}

function offerNewerVersion() {
  const notice = element("div", "", { className: "notice newer", role: "status" });
  const close = element("button", "×", { className: "icon", ariaLabel: words.close, onclick: () => notice.remove() });
  notice.append(element("div", words.newer), reloadButton("link"), close);
  document.querySelector(".newer")?.remove();
  document.body.append(notice);
}

/** Only a release has a service worker. This fails on plain http and where site data is blocked; the page works without. */
async function keepForOfflineUse() {
  if (!meta("version")) return;
  new BroadcastChannel(new URL(".", location.href).href).onmessage = ({ data }) => data === meta("version") || offerNewerVersion();
  await new Promise((later) => setTimeout(later, OFFLINE_AFTER_MS));
  await navigator.serviceWorker.register("offline.js");
}

const root = document.documentElement;
const parsed = new Promise((done) => addEventListener("DOMContentLoaded", done));
const { language, words } = wordsFor([setting("language") ?? "", ...navigator.languages]);

Object.assign(globalThis, { importModule, compileProgram });
root.lang = language;
root.dataset.theme = setting("theme") ?? "system";
root.classList.add("loading");
parsed.then(() => document.getElementById("start-status")?.append(words.loading));

const cause = obstacle();
if (cause) explain(cause);
else start().catch((error) => explain("download", error)).then(keepForOfflineUse).catch(() => {});
