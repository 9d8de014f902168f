// Words with their readings and meanings, as every screen shows them.

import { say } from "./api.js";
import { box, element, select } from "./dom.js";

/** @typedef {{word: string, pinyin: string, explanation?: string | null}} Glossed */
/** @typedef {1 | 2 | 3 | 4} Tier */

/**
 * Each character under its syllable.
 * @param {Glossed} glossed
 */
export function spelled({ word, pinyin }) {
  const syllables = pinyin.split(" ");
  const columns = [...word].map((character, place) =>
    element("span", {}, element("small", { "aria-hidden": "true" }, syllables[place]), element("b", {}, character)),
  );
  return element("span", { class: "spelled", lang: "zh-Hans" }, columns);
}

/** @param {string | null | undefined} text */
export function meaning(text) {
  return text ? element("span", { class: "meaning" }, text) : null;
}

/**
 * An item of a list of words.
 * @param {Glossed} glossed
 * @param {string} aside
 * @param {() => void} onclick
 * @param {import("./dom.js").Child[]} below
 */
export function wordItem({ word, pinyin, explanation }, aside, onclick, ...below) {
  const content = [
    element("span", { class: "idiom", lang: "zh-Hans" }, word),
    element("span", { class: "faint" }, pinyin),
    element("span", { class: "aside faint" }, aside),
    meaning(explanation),
  ];
  return element(
    "li",
    {},
    element("button", { type: "button", class: "word", "data-key": word, onclick }, content, below),
  );
}

/**
 * @param {string} title
 * @param {import("./dom.js").Child[]} content
 */
export function section(title, ...content) {
  return box("card stack", element("h3", {}, title), content);
}

/**
 * @param {Tier} chosen
 * @param {(tier: Tier) => void} choose
 */
export function chooseTier(chosen, choose) {
  /** @type {Tier[]} */
  const tiers = [1, 2, 3, 4];
  return select(
    say("page.tier"),
    tiers.map((tier) => [tier, say(`page.within-tier.${tier}`)]),
    chosen,
    choose,
  );
}
