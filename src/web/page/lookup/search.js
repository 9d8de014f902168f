// What is searched for, and what it finds.

import { moveFocus } from "../core/attention.js";
import { ask } from "../core/questions.js";
import { Draft, Saved } from "../core/saved.js";
import { ALL_IDIOMS } from "../ui/words.js";

/** @import {Api} from "../core/transport.js" */
/** @import {Tier} from "../ui/words.js" */
/**
 * @typedef {object} State
 * @property {string} text
 * @property {"pattern" | "about" | "meaning"} by
 * @property {Tier} tier
 * @property {string} theme Empty for any, as are the next three.
 * @property {"" | "positive" | "negative" | "neutral"} sentiment
 * @property {string} shape
 * @property {string} label
 * @property {string[]} chain It is shown in place of the search's results.
 * @property {"sound" | "char"} rule That of the chain, as are the next two.
 * @property {number} count
 * @property {Tier | null} chainTier
 */

const PAGE_OF_WORDS = 50;

/** @type {Pick<State, "tier" | "theme" | "sentiment" | "shape" | "label">} */
export const UNFILTERED = { tier: ALL_IDIOMS, theme: "", sentiment: "", shape: "", label: "" };
/** @type {State} */
const FRESH = { ...UNFILTERED, text: "", by: "pattern", chain: [], rule: "char", count: 10, chainTier: null };
export const saved = new Saved("lookup", FRESH, { scope: "own" });
export const draft = new Draft("lookup", saved.state.text);

let shown = PAGE_OF_WORDS;
/** @type {Api["Entry"][] | undefined} They stay in view while more are on their way. */
let lastEntries;

/** As `find` takes them. */
export function conditions(text = saved.state.text) {
  const { by, tier, theme, sentiment, shape, label } = saved.state;
  const kinds = { theme: theme ? [theme] : [], label: label ? [label] : [], sentiment: sentiment || null };
  return { [by]: text || null, tier, shape: shape || null, ...kinds };
}

export function matches() {
  const found = ask("find", { ...conditions(), limit: shown }, { isOfInput: true });
  const count = ask("count", conditions(), { isOfInput: true }).answer?.idioms;
  lastEntries = found.answer ?? lastEntries;
  return { entries: lastEntries, count, refusal: found.refusal };
}

export function showMore() {
  const length = lastEntries?.length ?? 0;
  shown = length + PAGE_OF_WORDS;
  moveFocus(`.words > :nth-child(${length + 1}) button`);
}

/** @param {Partial<State>} change */
export function searchAnew(change) {
  shown = PAGE_OF_WORDS;
  lastEntries = undefined;
  draft.text = change.text ?? draft.text;
  saved.change({ ...change, text: draft.text.trim() });
}
