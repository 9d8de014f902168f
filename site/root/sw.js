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

/** On a first visit to this very version, the page is fetching the large files, and keeps them itself. */
async function install() {
  const isUpdate = (await caches.keys()).some((name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION);
  try {
    await keep(isUpdate ? [...FILES, ...LARGE_FILES] : FILES);
  } catch (error) {
    await (isUpdate && caches.delete(PREFIX + VERSION));
    throw error;
  }
  await worker.skipWaiting();
}

/** @param {string[]} files */
async function keep(files) {
  const cache = await caches.open(PREFIX + VERSION);
  await cache.addAll(files.map((file) => new Request(file, { cache: file.startsWith("v/") ? "default" : "reload" })));
  for (const file of ["./", "miti.js"]) {
    if (!(await (await cache.match(file))?.text())?.includes(VERSION)) {
      throw new Error(`the host still serves another version of ${file}`);
    }
  }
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
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(worker.registration.scope)) {
    event.respondWith(respond(event.request));
  }
});
