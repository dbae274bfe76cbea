/// <reference lib="webworker" />

/** The service worker: it keeps one whole build, and answers from it. `site.py` fills it in. */

const build = "BUILD";
/** @type {Record<string, string>} Each address, and the hash that its content must have. */
const files = { FILES: "" };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const family = `pocketpig ${worker.registration.scope} `;

worker.addEventListener("install", (event) =>
  event.waitUntil(fetchTheBuild().then(() => worker.skipWaiting())),
);
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherBuilds()));
worker.addEventListener("fetch", (event) => {
  // Cache Storage can fail outright, and the host may still be there.
  event.respondWith(
    cached(event)
      .catch(() => undefined)
      .then((found) => found ?? fetch(event.request)),
  );
});

/** All of it or none: while a new build is half uploaded, this fails until the next visit. */
async function fetchTheBuild() {
  const cache = await caches.open(family + build);
  const requests = Object.entries(files).map(
    ([file, integrity]) => new Request(file, { cache: "reload", integrity }),
  );
  await cache.addAll(requests);
}

async function dropOtherBuilds() {
  for (const name of await caches.keys()) {
    if (name.startsWith(family) && name !== family + build) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {FetchEvent} event */
async function cached(event) {
  const { request } = event;
  const cache = await caches.open(family + build);
  if ((await cache.keys()).length < Object.keys(files).length) {
    // Any app on the same host may have emptied it.
    if (request.mode === "navigate") event.waitUntil(fetchTheBuild().catch(() => {}));
    return undefined;
  }
  const address = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  return cache.match(address, { ignoreVary: true });
}
