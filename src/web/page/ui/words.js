// Words with their readings and meanings, as every screen shows them.

import { say, script } from "../core/language.js";
import { ask } from "../core/questions.js";
import { language } from "../core/transport.js";
import { h } from "../vendor/preact.js";
import { button, faint, notice, select } from "./controls.js";

/** @typedef {{word: string, pinyin?: string, explanation?: string | null, english?: string | null}} Glossed */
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
  return h("span", { class: "spelled", lang: script() }, columns);
}

/**
 * In English for whoever reads the page in it.
 * @param {Glossed} glossed
 */
export function meaning({ explanation, english }) {
  const text = (language === "en" && english) || explanation;
  return text ? h("span", { class: "meaning" }, text) : null;
}

/**
 * Says how each is written.
 * @param {{word: string, right: string}[]} [misspelt]
 */
export function standardForms(misspelt = []) {
  return misspelt.map((form) => notice("plain", say("page.standard-form", form)));
}

/**
 * An item of a list of words.
 * @param {Glossed} glossed
 * @param {string} aside
 * @param {() => void} press
 * @param {import("./controls.js").Content[]} below
 */
export function wordItem(glossed, aside, press, ...below) {
  const { word, pinyin } = glossed;
  const content = [
    h("span", { class: "headword" }, h("span", { class: "idiom", lang: script() }, word), faint(pinyin)),
    h("span", { class: "aside faint" }, aside),
    meaning(glossed),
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
 * @param {string} chosen Empty for any.
 * @param {(theme: string) => void} choose
 */
export function chooseTheme(chosen, choose) {
  const themes = ask("themes", {}).answer ?? [];
  /** @param {string} name */
  const described = (name) => themes.find((each) => each.theme === name);
  const names = [...new Set(["", ...themes.map((each) => each.theme), chosen])];
  /** @param {string} name */
  const nameOf = (name) => (language === "en" && described(name)?.english) || name || say("page.any");
  return select(say("page.filter.theme"), names, nameOf, chosen, choose, (name) => described(name)?.group);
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
