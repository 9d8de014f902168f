// Where miti runs: here, on the server that sent the page. The static site has a file of its own in this one's place.

import { Failure } from "./failure.js";

/** @type {{loaded: number | null, keepsGames: boolean, hasUpdate: boolean}} `loaded` is a share, until miti is ready. */
export const host = { loaded: null, keepsGames: true, hasUpdate: false };

/**
 * @param {Promise<Response>} sent
 * @returns {Promise<unknown>}
 */
async function answerTo(sent) {
  const unreachable = () => Promise.reject(new Failure({ code: "unreachable" }));
  const reply = await sent.catch(unreachable);
  // Whatever is neither a file nor JSON comes from something in between, such as a network's sign-in.
  const isFile = reply.headers.get("Content-Disposition") === "attachment";
  const body = await (isFile ? reply.blob() : reply.json()).catch(unreachable);
  if (reply.ok) {
    return body;
  }
  return body?.error?.code ? Promise.reject(new Failure(body.error)) : unreachable();
}

/**
 * The address is relative, since a proxy may serve the page under a path.
 * @param {string} name
 * @param {object} request
 * @param {AbortSignal} signal
 */
export function send(name, request, signal) {
  const headers = { "Content-Type": "application/json" };
  return answerTo(fetch(`api/${name}`, { method: "POST", headers, body: JSON.stringify(request), signal }));
}

/**
 * @param {string} lang
 * @param {AbortSignal} signal
 */
export function catalogue(lang, signal) {
  return answerTo(fetch(`api/catalogue?${new URLSearchParams({ lang })}`, { signal }));
}
