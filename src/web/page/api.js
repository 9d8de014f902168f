// Talks to the server, whose OpenAPI description gives every request and answer its type.

import { settings } from "./saved.js";

/** @typedef {import("miti-api").paths} Paths */
/** @typedef {import("miti-api").components["schemas"]} Api */
/** @typedef {Exclude<keyof Paths, "/api/catalogue">} Path */
/**
 * @template {Path} P
 * @typedef {Paths[P]["post"]["requestBody"]["content"]["application/json"]} Body
 */
/**
 * @template {Exclude<Path, "/api/export">} P
 * @typedef {Paths[P]["post"]["responses"][200]["content"]["application/json"]} Answer
 */

/** The server's own refusal, as against a failure to reach it. */
export class Refusal extends Error {
  /** @param {Api["Error"]} error */
  constructor(error) {
    super([error.message, error.hint].filter(Boolean).join(" · "));
    this.code = error.code;
  }
}

/** @type {Record<string, string>} */
let catalogue = {};

export async function loadCatalogue() {
  catalogue = await (await fetch(`api/catalogue?lang=${settings.language}`)).json();
}

/**
 * The catalogue's text for a key, with its values put in.
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export function say(key, values = {}) {
  return (catalogue[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * @param {Path} path
 * @param {object} body
 */
async function post(path, body) {
  const headers = { "Content-Type": "application/json" };
  // Relative, since a proxy may serve the page under a path.
  const reply = await fetch(`.${path}?lang=${settings.language}`, {
    method: "POST",
    headers,
    body: JSON.stringify(body),
  });
  if (!reply.ok) {
    throw new Refusal((await reply.json()).error);
  }
  return reply;
}

/**
 * @template {Exclude<Path, "/api/export">} P
 * @param {P} path
 * @param {Body<P>} body
 * @returns {Promise<Answer<P>>}
 */
export async function call(path, body) {
  return (await post(path, body)).json();
}

/** @param {Body<"/api/export">} request */
export async function download(request) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await (await post("/api/export", request)).blob());
  link.download = `${say("page.file-name")}.${request.format === "anki" ? "txt" : request.format}`;
  link.click();
  URL.revokeObjectURL(link.href);
}

let tasksWaiting = 0;

/**
 * Makes a screen's way to run its tasks: one at a time and in order, so that a late answer never
 * overwrites a newer one. What goes wrong is written into `alert`.
 * @param {HTMLElement} alert
 * @returns {(task: () => Promise<void>) => void}
 */
export function taskQueue(alert) {
  let last = Promise.resolve();
  /** @param {number} change */
  const countWaiting = (change) => {
    tasksWaiting += change;
    document.querySelector("main")?.setAttribute("aria-busy", String(tasksWaiting > 0));
  };
  return (task) => {
    countWaiting(+1);
    last = last.then(async () => {
      try {
        alert.textContent = "";
        await task();
      } catch (error) {
        alert.textContent = error instanceof Refusal ? error.message : say("page.unreachable");
        if (!(error instanceof Refusal)) {
          console.error(error);
        }
      } finally {
        countWaiting(-1);
      }
    });
  };
}
