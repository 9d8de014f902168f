// Shows what the clues leave: the candidates, the rival explanations, and what is known of each place.

import { say } from "../core/language.js";
import { box, button, notice, section, table } from "../ui/controls.js";
import { wordItem } from "../ui/words.js";
import { h } from "../vendor/preact.js";
import { chooseCandidate, correctionOf } from "./controller.js";

/** @import {Api} from "../core/transport.js" */

const MOOD_OF_STANDING = new Map(
  /** @type {const} */ ([
    ["solved", "good"],
    ["certain", "good"],
    ["nearest", "warning"],
    ["unlisted", "warning"],
    ["unknown", "warning"],
  ]),
);

/** @param {number} chance */
function percent(chance) {
  const LEAST_SHOWN = 0.001;
  if (chance < LEAST_SHOWN) {
    return "<0.1%";
  }
  return chance > 1 - LEAST_SHOWN ? ">99.9%" : `${(100 * chance).toFixed(1)}%`;
}

/** @param {Api["Correction"] | Api["Slip"]} correction */
function inWords({ clue, channel, char, text, mark }) {
  const colour = say(`colour.${mark === "hidden" ? "absent" : mark}`);
  return { clue, part: say(`part.${channel}`, { char, text }), colour };
}

/**
 * @param {Api["Advice"]} advice
 * @param {boolean} isStale
 */
export function drawVerdicts({ slip, standing }, isStale) {
  if (slip) {
    const correct = !isStale && correctionOf(slip);
    const text = say(slip.probability >= 0.5 ? "page.probable-slip" : "page.possible-slip", inWords(slip));
    return notice(
      "warning",
      text,
      button(say("page.correct"), () => correct && correct(), { disabled: !correct }),
    );
  }
  const mood = MOOD_OF_STANDING.get(/** @type {never} */ (standing));
  return mood && notice(mood, say(`page.standing.${standing}`));
}

/** @param {Api["Candidate"]} candidate */
function drawCandidate(candidate) {
  const needs = candidate.corrections.map((correction) => say("page.needs", inWords(correction)));
  const againstHint = candidate.contradicts.length > needs.length ? [say("wordle.against-hint")] : [];
  const conditions = [...needs, ...againstHint];
  const remark =
    conditions.length > 0 ? say("page.only-if", { needs: conditions }) : candidate.listed ? null : say("page.built");
  const bar = h("span", { class: "share" }, h("span", { style: { width: `${100 * candidate.probability}%` } }));
  return wordItem(
    candidate,
    percent(candidate.probability),
    () => chooseCandidate(candidate.word),
    remark && h("span", { class: "condition" }, remark),
    bar,
  );
}

/** @param {Api["Advice"]} advice */
export function drawAdvice({ chances, likeliest, remaining, known }) {
  const rivals = Object.entries(chances ?? {}).map(([name, chance]) =>
    box("", h("dt", null, say(`page.chance.${name}`)), h("dd", null, percent(chance))),
  );
  const rows = known.map(({ channel, places, somewhere, nowhere }) => [
    say(`channel.${channel}`),
    ...places.map((value) => value ?? "·"),
    somewhere.join(" "),
    nowhere.join(" "),
  ]);
  return [
    likeliest.length > 0 &&
      section(
        say("page.candidates", { count: remaining }),
        h("ol", { class: "words" }, likeliest.map(drawCandidate)),
        rivals.length > 0 && h("dl", { class: "chances" }, rivals),
      ),
    box("card scrolls", table(say("page.known-columns").split("|"), rows, "known")),
  ];
}
