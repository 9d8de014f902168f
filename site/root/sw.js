// Keeps the site for use offline. The build puts in its version and its files.
//
// All but a few files lie in a folder that is named after the version, so two versions never mix.

const VERSION = "";
/** @type {string[]} */
const FILES = [];
/** @type {string[]} */
const LARGE_FILES = [];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PREFIX = `miti ${worker.registration.scope} `;

/** On a first visit the page is fetching the large files, and keeps them itself. */
async function install() {
  const cache = await caches.open(PREFIX + VERSION);
  const files = worker.registration.active ? [...FILES, ...LARGE_FILES] : FILES;
  await cache.addAll(files.map((file) => new Request(file, { cache: file.startsWith("v/") ? "default" : "reload" })));
  for (const file of ["./", "miti.js"]) {
    if (!(await (await cache.match(file))?.text())?.includes(VERSION)) {
      throw new Error(`the host still serves another version of ${file}`);
    }
  }
  await worker.skipWaiting();
}

/** The version before stays, for the tabs that still run it. */
async function activate() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  const isVersioned = address.startsWith(`${worker.registration.scope}v/`);
  return (
    (await caches.match(address, { cacheName: isVersioned ? undefined : PREFIX + VERSION, ignoreVary: true })) ??
    fetch(request)
  );
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(worker.registration.scope)) {
    event.respondWith(respond(event.request));
  }
});
