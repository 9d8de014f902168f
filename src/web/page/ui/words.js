// Words with their readings and meanings, as every screen shows them.

import { say } from "../core/language.js";
import { h } from "../vendor/preact.js";
import { button, faint, select } from "./controls.js";

/** @typedef {{word: string, pinyin?: string, explanation?: string | null}} Glossed */
/** @typedef {1 | 2 | 3 | 4} Tier */

/** @type {Tier} */
export const ALL_IDIOMS = 4;

/**
 * Each character under its syllable.
 * @param {Glossed} glossed
 */
export function spelled({ word, pinyin = "" }) {
  const syllables = pinyin.split(" ");
  const columns = [...word].map((character, place) =>
    h("span", null, h("small", { "aria-hidden": "true" }, syllables[place]), h("b", null, character)),
  );
  return h("span", { class: "spelled", lang: "zh-Hans" }, columns);
}

/** @param {string | null | undefined} text */
export function meaning(text) {
  return text ? h("span", { class: "meaning" }, text) : null;
}

/**
 * An item of a list of words.
 * @param {Glossed} glossed
 * @param {string} aside
 * @param {() => void} press
 * @param {import("./controls.js").Content[]} below
 */
export function wordItem({ word, pinyin, explanation }, aside, press, ...below) {
  const content = [
    h("span", { class: "headword" }, h("span", { class: "idiom", lang: "zh-Hans" }, word), faint(pinyin)),
    h("span", { class: "aside faint" }, aside),
    meaning(explanation),
    below,
  ];
  return h("li", { key: word, "data-word": word }, button(content, press, { class: "word" }));
}

/**
 * @param {Tier} chosen
 * @param {(tier: Tier) => void} choose
 */
export function chooseTier(chosen, choose) {
  /** @type {Tier[]} */
  const tiers = [1, 2, 3, ALL_IDIOMS];
  return select(say("page.tier"), tiers, (tier) => say(`page.within-tier.${tier}`), chosen, choose);
}

/**
 * @template {"sound" | "tone" | "char"} Rule
 * @param {readonly Rule[]} rules
 * @param {Rule} chosen
 * @param {(rule: Rule) => void} choose
 */
export function chooseRule(rules, chosen, choose) {
  return select(say("page.rule"), rules, (rule) => say(`page.rule.${rule}`), chosen, choose);
}
