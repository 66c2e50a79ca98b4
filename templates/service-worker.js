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
  const isPage = name.endsWith(".html");
  const options = isPage
    ? { cache: "reload" }
    : { cache: "no-cache", integrity: `sha256-${FILES[name]}` };
  const reply = await fetch(scope + name, options);
  if (!reply.ok) throw new Error(`${name}: ${reply.status}`);
  const content = await reply.blob();
  // Some hosts add to pages, which would fail a hash. So each page carries its own, at its end.
  if (isPage && !(await content.text()).includes(FILES[name]))
    throw new Error(`${name} is of another version, or cut short`);
  // A copy, because a browser will not show a page that a host had redirected.
  const headers = { "Content-Type": reply.headers.get("Content-Type") ?? "" };
  await cache.put(keyOf(name), new Response(content, { headers }));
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

/** @param {string} url within the scope @returns {string | undefined} */
function nameAt(url) {
  const path = url.slice(scope.length).split(/[?#]/)[0];
  return [path, `${path || "index"}.html`].find((name) => Object.hasOwn(FILES, name));
}

/** From a lesson that was published since, or a page that was open during an update.
 * @param {Request} request */
const isOfAnotherVersion = ({ mode, url, referrer }) =>
  mode !== "navigate" && [url, referrer].some((one) => one.startsWith(scope) && !nameAt(one));

/** @param {string} name @param {Request} request */
async function answer(name, request) {
  if (isOfAnotherVersion(request)) {
    const reply = await fetch(request).catch(() => null);
    if (reply?.ok) return reply;
  }
  return (await caches.match(keyOf(name), { cacheName: CACHE })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method !== "GET" || !url.startsWith(scope)) return;
  // If the host has no file under another version's stamp, ours is better than none.
  const name = nameAt(scope + url.slice(scope.length).replace(STAMPED, STATIC));
  if (name) event.respondWith(answer(name, event.request));
});
