// The service worker. The build puts VERSION and FILES in front of it.
//
// A visit gets the stored page and waits for no network. Meanwhile the browser looks for a newer service worker. That
// stores its files, and only then its page, which the next visit gets. Files are named by their content, so a page only
// ever asks for its own; a version's files are deleted once no page that was started from them is open.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const PREFIX = `partwise ${scope} `;
const FILES_CACHE = PREFIX + VERSION;
const PAGE_CACHE = `partwise-page ${scope}`;

async function store() {
  const page = await fetch("index.html", { cache: "reload" });
  const html = await page.text();
  if (!html.includes(VERSION)) throw new Error("The host is between two versions.");
  const requests = Object.entries(FILES).map(([file, integrity]) => new Request(file, { integrity, cache: "no-cache" }));
  await (await caches.open(FILES_CACHE)).addAll(requests);
  await (await caches.open(PAGE_CACHE)).put(scope, new Response(html, { headers: page.headers }));
  new BroadcastChannel(scope).postMessage(VERSION);
}

async function deleteOlderFiles() {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  await Promise.all(names.slice(0, names.indexOf(FILES_CACHE)).map((name) => caches.delete(name)));
}

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(deleteOlderFiles().then(() => worker.clients.claim())));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.slice(scope.length).split(/[?#]/)[0];
  /** @param {Promise<Response | undefined>} stored */
  const respond = (stored) => event.respondWith(stored.then((found) => found ?? fetch(request), () => fetch(request)));
  if (request.mode !== "navigate") respond(caches.match(request, { ignoreVary: true }));
  else if (path === "" || path === "index.html") respond(caches.match(scope, { cacheName: PAGE_CACHE, ignoreVary: true }));
});
