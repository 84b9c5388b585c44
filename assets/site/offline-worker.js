// The service worker, which keeps the whole site for use with no network.
// The export puts `const SITE = { version, files }` before this.

// biome-ignore-all lint/correctness/noUndeclaredVariables: SITE

const worker = /** @type {OfflineWorker} */ (/** @type {unknown} */ (self));
const ROOT = worker.registration.scope;
// Several sites can share one host, and so its caches.
const PREFIX = `knn ${ROOT} `;

/** The new export takes over only once every file of it is here. */
async function keepAll() {
  const cache = await caches.open(PREFIX + SITE.version);
  const keep = async (/** @type {string} */ name) => {
    // What is under static/ never changes, so a copy from anywhere will do.
    const isFixed = name.startsWith("static/");
    const address = name.replace(/index\.html$/, "") || "./";
    const kept = isFixed && (await caches.match(address));
    const copy = kept || (isFixed && (await fetch(address, { cache: "force-cache" })));
    const response =
      copy instanceof Response && copy.ok ? copy : await fetch(address, { cache: "reload" });
    const content = await response.blob();
    const isOtherExport = name.endsWith(".html") && !(await content.text()).includes(SITE.version);
    if (!response.ok || isOtherExport) throw new Error(`${name} is not from this export.`);
    await cache.put(
      address,
      new Response(content, { headers: { "Content-Type": typeOf(name, content) } }),
    );
  };
  const names = SITE.files.values();
  const keepNext = async () => {
    for (const name of names) await keep(name);
  };
  await Promise.all([keepNext(), keepNext(), keepNext()]);
  await cache.put("complete", new Response());
  await worker.skipWaiting();
}

/**
 * @param {string} name
 * @param {Blob} content
 */
const typeOf = (name, content) => (name.endsWith(".wasm") ? "application/wasm" : content.type);

/** The export before this one stays, for the pages that are still open on it. */
async function dropOld() {
  const others = (await caches.keys()).filter(
    (name) => name.startsWith(PREFIX) && name !== PREFIX + SITE.version,
  );
  let isPreviousKept = false;
  for (const cacheName of others.reverse()) {
    if (!isPreviousKept && (await caches.match("complete", { cacheName }))) isPreviousKept = true;
    else await caches.delete(cacheName);
  }
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const address = new URL(request.url);
  const path = address.pathname.slice(new URL(ROOT).pathname.length);
  if (path.startsWith("static/")) return (await caches.match(request.url)) ?? fetch(request);
  const [, quiz, seed] = path.match(/^(quiz(?:-2)?)\/(\d+)\/?$/) ?? [];
  if (seed)
    return Response.redirect(`${ROOT}${quiz}/?seed=${seed}${address.search.replace("?", "&")}`);
  // A page puts its own <base> right when its address lacks the last slash.
  const name = path.replace(/index\.html$/, "");
  const cache = await caches.open(PREFIX + SITE.version);
  return (
    (await cache.match(ROOT + name)) ?? (await cache.match(`${ROOT}${name}/`)) ?? fetch(request)
  );
}

worker.addEventListener("install", (event) => event.waitUntil(keepAll()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOld()));
worker.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(ROOT)) event.respondWith(respond(event.request));
});
