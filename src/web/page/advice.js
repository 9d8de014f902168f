// Shows what the clues leave: the candidates, the rival explanations, and what is known of each place.

import { say } from "./api.js";
import { box, button, element, table } from "./dom.js";
import { section, wordItem } from "./words.js";

/** @typedef {import("./api.js").Api} Api */

/** @param {number} chance */
function percent(chance) {
  const LEAST_SHOWN = 0.001;
  if (chance < LEAST_SHOWN) {
    return "<0.1%";
  }
  return chance > 1 - LEAST_SHOWN ? ">99.9%" : `${(100 * chance).toFixed(1)}%`;
}

/** @param {Api["Correction"] | Api["Slip"]} correction */
function inWords({ channel, char, text, mark }) {
  return { part: say(`part.${channel}`, { char, text }), colour: say(`colour.${mark === "hidden" ? "absent" : mark}`) };
}

/**
 * @param {Api["Slip"]} slip
 * @param {() => void} accept
 */
export function drawSlip(slip, accept) {
  const key = slip.probability >= 0.5 ? "wordle.probable-slip" : "wordle.possible-slip";
  const text = element("span", {}, say(key, { clue: slip.clue, ...inWords(slip) }));
  return element("div", { class: "notice bar spread", role: "status" }, text, button(say("page.correct"), accept));
}

/**
 * @param {Api["Advice"]} advice
 * @param {(word: string) => void} choose
 */
export function drawAdvice({ chances, likeliest, remaining, known }, choose) {
  const candidates = likeliest.map((candidate) => {
    const needs = candidate.corrections.map((correction) => say("wordle.needs", inWords(correction))).join("; ");
    const remark = needs ? say("page.only-if", { needs }) : !candidate.listed && say("page.built");
    const bar = element("progress", { value: candidate.probability, "aria-hidden": "true" });
    const below = [remark && element("span", { class: "meaning" }, remark), bar];
    return wordItem(candidate, percent(candidate.probability), () => choose(candidate.word), ...below);
  });
  const rivals = Object.entries(chances ?? {}).map(([name, chance]) =>
    box("", element("dt", {}, say(`page.chance.${name}`)), element("dd", {}, percent(chance))),
  );
  const rows = known.map(({ channel, places, somewhere, nowhere }) => [
    say(`channel.${channel}`),
    ...places.map((value) => value ?? "·"),
    somewhere.join(" "),
    nowhere.join(" "),
  ]);
  return [
    candidates.length > 0 &&
      section(
        say("page.candidates", { count: remaining.toLocaleString() }),
        element("ol", { class: "words" }, candidates),
        rivals.length > 0 && element("dl", { class: "chances" }, rivals),
      ),
    box("card", table(say("wordle.known-columns").split("|"), rows, "known")),
  ];
}
