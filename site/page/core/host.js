// Where miti runs: here, in a worker. This file takes the place of the server's.

import { miti } from "../client.js";
import { Failure } from "./failure.js";
import { redraw } from "./redraw.js";

export const host = { ...miti.status, hasUpdate: false };

miti.listeners.add((status) => {
  Object.assign(host, status);
  redraw();
});

/** With no service worker, a page outlives its files when a new version is published. */
async function lookForUpdate() {
  const reply = await fetch(import.meta.url, { method: "HEAD", cache: "no-store" }).catch(() => null);
  host.hasUpdate ||= reply?.status === 404;
  redraw();
}

/**
 * @param {{code: string, message?: string}} error
 * @returns {Promise<never>}
 */
function fail(error) {
  if (error.code === "unreachable") {
    lookForUpdate();
  }
  return Promise.reject(new Failure({ ...error, message: error.message }));
}

// A call meets the same failure, and reports it.
miti.ready().catch(() => {});

/** Some browsers throw at the very mention of it, where storage is denied. */
async function keepOffline() {
  let wasKept = Boolean(navigator.serviceWorker.controller);
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    host.hasUpdate = wasKept;
    wasKept = true;
    redraw();
  });
  const registration = await navigator.serviceWorker.register("sw.js", { updateViaCache: "none" });
  // On a home screen the page may stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
}
keepOffline().catch(() => {});

/**
 * @param {string} name
 * @param {object} request
 * @param {AbortSignal} signal
 */
export function send(name, request, signal) {
  return miti.call(name, request, { signal }).catch(fail);
}

/**
 * It is a file of its own, so that the first screen needs no engine. The address is relative to the bundle.
 * @param {string} lang
 * @param {AbortSignal} signal
 * @returns {Promise<unknown>}
 */
export function catalogue(lang, signal) {
  const fetched = fetch(new URL(`catalogue-${lang}.json`, import.meta.url), { signal });
  return fetched.then((reply) => reply.json()).catch(() => fail({ code: "unreachable" }));
}
