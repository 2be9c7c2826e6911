// The service worker. The build puts VERSION and FILES in front of it.
//
// Every program's file is named by its content, so a page only ever asks for its own version. A version's cache is
// filled whole or not at all, and an older one is deleted only once no page that was started from it is open.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PREFIX = `partwise ${worker.registration.scope} `;
const CACHE = PREFIX + VERSION;
/** How long a visit waits for a newer page before it takes the stored one. */
const PATIENCE_MS = 2500;

worker.addEventListener("install", (event) => {
  // The page itself is the one file whose name stays the same, so it must not come from the browser's own cache.
  const requests = FILES.map((file) => new Request(file, { cache: file === "./" ? "reload" : "default" }));
  const store = async () => {
    const cache = await caches.open(CACHE);
    await cache.addAll(requests);
    if ((await (await cache.match("./"))?.text())?.includes(VERSION)) return;
    await caches.delete(CACHE);
    throw new Error("The host is between two versions.");
  };
  event.waitUntil(store());
});

worker.addEventListener("activate", (event) => {
  const tidy = async () => {
    const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
    await Promise.all(names.slice(0, names.indexOf(CACHE)).map((name) => caches.delete(name)));
    await worker.clients.claim();
  };
  event.waitUntil(tidy());
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.slice(worker.registration.scope.length).split(/[?#]/)[0];
  if (request.mode !== "navigate") event.respondWith(caches.match(request).then((stored) => stored ?? fetch(request)));
  else if (path === "" || path === "index.html") event.respondWith(page(request));
});

/** @param {Request} request */
async function page(request) {
  const fresh = await fetch(request.url, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => undefined);
  return (fresh?.ok && !fresh.redirected ? fresh : await caches.match("./", { cacheName: CACHE })) ?? fetch(request);
}
