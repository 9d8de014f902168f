// Takes a request to miti, in the page's language and with the types of its description.

import { Failure } from "./failure.js";
import { catalogue, send } from "./host.js";

export { Failure };

/** @typedef {import("miti-api").paths} Paths */
/** @typedef {import("miti-api").components["schemas"]} Api */
/** @typedef {keyof Paths extends `/api/${infer Rest}` ? Rest : never} Name */
/**
 * @template {Name} N
 * @typedef {Paths[`/api/${N}`] extends {post: {requestBody: {content: {"application/json": infer Body}}}} ? Body : {lang: string}} Request
 */
/**
 * @template {Name} N
 * @typedef {NonNullable<Paths[`/api/${N}`]["post" | "get"]> extends {responses: {200: {content: {"application/json": infer Body}}}} ? Body : Blob} Answer
 */
/** @typedef {<N extends Name>(name: N, request: Request<N>) => Promise<Answer<N>>} Call */

/** They are set in the reader's script. Turning them again could make a wrong choice right. */
const SET_IN_SCRIPT = /^(quiz|crossword)/;

/**
 * @param {unknown} error
 * @param {string[]} codes
 */
export function hasCode(error, ...codes) {
  return error instanceof Failure && codes.includes(error.code);
}

/** @typedef {"zh" | "zh-TW" | "en"} Language */
/** @type {Language} That of every answer. In `zh-TW` its words are traditional too. */
export let language = "zh";

/** @param {Language} chosen */
export function answerIn(chosen) {
  language = chosen;
}

/**
 * Runs an operation of miti's table, or gets the `catalogue`.
 * @template {Name} N
 * @param {N} name
 * @param {Request<N>} request
 * @param {AbortSignal} signal
 * @returns {Promise<Answer<N>>}
 */
export function call(name, request, signal) {
  const worded = {
    lang: language,
    all_traditional: language === "zh-TW" && !SET_IN_SCRIPT.test(name),
    .../** @type {object} */ (request),
  };
  return /** @type {Promise<Answer<N>>} */ (
    name === "catalogue" ? catalogue(worded.lang, signal) : send(name, worded, signal)
  );
}
