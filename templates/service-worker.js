// Keeps a whole site in the browser. The build puts FILES above: each file's SHA-256, by its name.
// A version takes over only once all its files are here, so two versions are never mixed.

const { scope } = self.registration;
// Several sites can share a host, and with it the caches.
const CACHE = `logitlab ${scope}`;
const STAMPED = /^static\/\w+\//;
const NAMES = Object.keys(FILES);
const STATIC = NAMES.find((name) => STAMPED.test(name)).match(STAMPED)[0];

/** Kept by content, so that an update fetches only what has changed. @param {string} name */
const keyOf = (name) => `${scope}${name.split("/").at(-1)}?${encodeURIComponent(FILES[name])}`;

/** @param {Cache} cache @param {string} name */
async function keep(cache, name) {
  if (await cache.match(keyOf(name))) return;
  // Some hosts add to pages, so only the other files can be checked.
  const options = name.endsWith(".html")
    ? { cache: "reload" }
    : { cache: "no-cache", integrity: `sha256-${FILES[name]}` };
  const reply = await fetch(scope + name, options);
  if (!reply.ok) throw new Error(`${name}: ${reply.status}`);
  // A copy, because a browser will not show a page that a host had redirected.
  const headers = { "Content-Type": reply.headers.get("Content-Type") ?? "" };
  await cache.put(keyOf(name), new Response(await reply.blob(), { headers }));
}

async function install() {
  const cache = await caches.open(CACHE);
  const waiting = [...NAMES];
  // A few at a time: a small file server drops connections, and the page needs its share.
  const lanes = Array.from({ length: 3 }, async () => {
    while (waiting.length) await keep(cache, waiting.pop());
  });
  await Promise.all(lanes);
  await self.skipWaiting();
}

async function takeOver() {
  await self.clients.claim();
  // A still newer version may be filling the same cache.
  if (self.registration.installing || self.registration.waiting) return;
  const cache = await caches.open(CACHE);
  const wanted = new Set(NAMES.map(keyOf));
  for (const request of await cache.keys())
    if (!wanted.has(request.url)) await cache.delete(request);
}

/** @param {string} url @returns {string | undefined} */
function nameAt(url) {
  if (!url.startsWith(scope)) return undefined;
  // A page that was open during an update still asks under its old stamp.
  const path = url.slice(scope.length).split(/[?#]/)[0].replace(STAMPED, STATIC);
  return [path, `${path || "index"}.html`].find((name) => Object.hasOwn(FILES, name));
}

/** @param {string} name @param {Request} request */
async function answer(name, request) {
  return (await caches.match(keyOf(name), { cacheName: CACHE })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => {
  const name = event.request.method === "GET" && nameAt(event.request.url);
  if (name) event.respondWith(answer(name, event.request));
});
