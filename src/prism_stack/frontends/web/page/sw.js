// The service worker, which caches one whole export for offline play. A new export changes
// contents.js, which makes the browser install this worker again.
importScripts("contents.js");

const FILES = self.PRISM_STACK_FILES;
const SCOPE = self.registration.scope;
const CACHE = `prism-stack ${SCOPE}`; // other sites may share the host

// Each file is cached under its hash, so an unchanged file is not fetched again, and a half-fetched
// export never disturbs the one in use.
const keyOf = (name) => `${SCOPE}${name}?${encodeURIComponent(FILES[name].hash)}`;

async function cacheFile(cache, name) {
  if (await cache.match(keyOf(name))) return;
  // Some hosts add to the page, or redirect its name to the folder's.
  const response = await (name === "index.html"
    ? fetch(SCOPE, { cache: "reload" })
    : fetch(name, { cache: "no-cache", integrity: FILES[name].hash }));
  if (!response.ok) throw new Error(`${name}: the server answered ${response.status}`);
  await cache.put(keyOf(name), response);
}

async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all(Object.keys(FILES).map((name) => cacheFile(cache, name)));
  await self.skipWaiting();
}

async function activate() {
  const cache = await caches.open(CACHE);
  const wanted = new Set(Object.keys(FILES).map(keyOf));
  for (const request of await cache.keys()) {
    if (!wanted.has(request.url)) await cache.delete(request);
  }
  await self.clients.claim();
}

async function respond(name, request) {
  return (await caches.match(keyOf(name), { cacheName: CACHE })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(SCOPE)) return;
  const name = request.url.slice(SCOPE.length).split(/[?#]/)[0] || "index.html";
  if (name === "contents.js") {
    const headers = { "Content-Type": "text/javascript" };
    const script = `self.PRISM_STACK_FILES = ${JSON.stringify(FILES)}`;
    const cached = new Response(script, { headers });
    // "no-store" is the page asking what the host has now.
    event.respondWith(request.cache === "no-store" ? fetch(request).catch(() => cached) : cached);
  } else if (Object.hasOwn(FILES, name)) {
    event.respondWith(respond(name, request));
  }
});
