// The service worker. The network always goes first, so a new release shows on the next load;
// the cache holds one whole release, so files of two releases never meet offline.

declare const self: ServiceWorkerGlobalScope;
declare const FILES: string[];
declare const RELEASE: string;

const scope = self.registration.scope;
// Other sites on this origin have caches too.
const prefix = `playground ${scope} `;
const cacheName = prefix + RELEASE;
/** The site's build adds this after the playground's, and `trunk serve` has none. */
const FIGURES = "refusals/index.json";

const fresh = (name: string): Request => new Request(new URL(name, scope), { cache: "no-cache" });

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  // Some hosts redirect `index.html` to the folder.
  await cache.addAll(FILES.map((name) => fresh(name === "index.html" ? "" : name)));
  await Promise.allSettled([cache.add(fresh(FIGURES))]);
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(request: Request, name: string): Promise<Response> {
  try {
    return await fetch(request, { cache: "no-cache" });
  } catch {
    const saved = await caches.match(fresh(name === "index.html" ? "" : name), {
      cacheName,
      ignoreVary: true,
    });
    return saved ?? Response.error();
  }
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  if (event.request.method !== "GET" || !address.startsWith(scope)) return;
  const name = address.slice(scope.length) || "index.html";
  if (FILES.includes(name) || name === FIGURES) event.respondWith(respond(event.request, name));
});

export {};
