// Whatever miti derives from the state. A screen asks anew each time that it is drawn, and gets the
// answer to just that question, or nothing yet. A question that a drawing no longer asks is called off.

import { Errand } from "./errand.js";
import { language } from "./transport.js";

/** @import {Answer, Failure, Name, Request} from "./transport.js" */

const ANSWERS_KEPT = 100;

/** @type {Map<string, unknown>} The last to be used comes last. */
const answers = new Map();
/** @type {Map<string, Errand>} */
const unanswered = new Map();
/** @type {Set<string>} By the latest drawing. */
const asked = new Set();

/**
 * Only for an operation that changes nothing.
 * @template {Name} N
 * @param {N} name
 * @param {Request<N>} request
 * @param {{isOfInput?: boolean, version?: number}} options `version` is whatever else the answer depends on.
 * @returns {{answer?: Answer<N>, refusal?: Failure | null, hasFailed?: boolean}}
 */
export function ask(name, request, { isOfInput, version } = {}) {
  const key = JSON.stringify([name, request, version, language === "zh-TW"]);
  asked.add(key);
  const answer = /** @type {Answer<N> | undefined} */ (answers.get(key));
  if (answers.delete(key)) {
    answers.set(key, answer);
    return { answer };
  }
  const errand =
    unanswered.get(key) ??
    new Errand({ isOfInput }).start(async (call) => {
      answers.set(key, await call(name, request));
      unanswered.delete(key);
    });
  unanswered.set(key, errand);
  return { refusal: errand.refusal, hasFailed: Boolean(errand.refusal || errand.trouble) };
}

/**
 * @template Drawn
 * @param {() => Drawn} draw
 */
export function askingAnew(draw) {
  asked.clear();
  const drawn = draw();
  for (const [key, errand] of unanswered) {
    if (!asked.has(key)) {
      errand.cancel();
      unanswered.delete(key);
    }
  }
  forgetUnasked(ANSWERS_KEPT);
  return drawn;
}

/** @param {number} kept */
export function forgetUnasked(kept = 0) {
  const unasked = [...answers.keys()].filter((key) => !asked.has(key)).reverse();
  unasked.slice(kept).forEach((key) => answers.delete(key));
}
