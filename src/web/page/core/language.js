// What the page says, from miti's catalogue. An error is worded here from its code and its facts,
// since miti's own messages are for the command line.

import { Failure, language } from "./transport.js";

/** @typedef {Record<string, unknown>} Values */

/** @type {Record<string, string>} */
let catalogue = {};

/** @param {Record<string, string>} templates */
export function speakFrom(templates) {
  catalogue = templates;
}

/** The `lang` of an idiom, by which a browser chooses its shapes. */
export function script() {
  return language === "zh-TW" ? "zh-Hant" : "zh-Hans";
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function written(value) {
  if (Array.isArray(value)) {
    return value.map(written).join(say("page.list-separator"));
  }
  return typeof value === "number" ? value.toLocaleString("en") : String(value);
}

/**
 * The catalogue's text for a key, with its values put in.
 * @param {string} key
 * @param {Values} values
 */
export function say(key, values = {}) {
  return (catalogue[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => written(values[name]));
}

/**
 * Whether it is a refusal of what the user entered.
 * @param {unknown} error
 * @returns {error is Failure}
 */
export function isRefusal(error) {
  return error instanceof Failure && `page.refusal.${error.code}` in catalogue;
}

/**
 * @param {unknown} error
 * @param {string} field What was being entered, which may have wordings of its own.
 * @param {Values} values More than the error's facts.
 */
export function explain(error, field = "", values = {}) {
  if (!(error instanceof Failure)) {
    return say("page.error.script", { cause: error });
  }
  const keys = [`page.refusal.${error.code}.${field}`, `page.refusal.${error.code}`, `page.error.${error.code}`];
  return say(keys.find((key) => key in catalogue) ?? "page.error.other", { ...error.facts, ...values });
}
