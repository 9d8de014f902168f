// The form that starts a game.

import { explain, say } from "../core/language.js";
import { box, button, checkbox, complaint, faint, notice, select, undoNotice } from "../ui/controls.js";
import { chooseRule, chooseTier } from "../ui/words.js";
import { h } from "../vendor/preact.js";
import { saved, start, starting } from "./controller.js";

const OPPONENTS = /** @type {const} */ (["friendly", "easy", "medium", "best"]);
const RULES = /** @type {const} */ (["sound", "tone", "char"]);

/** @param {boolean} isGone Whether miti has lost the last game. */
export function drawSetup(isGone) {
  const { state } = saved;
  const nameOf = (/** @type {string} */ name) => say(`page.opponent.${name}`);
  const form = box(
    "card stack",
    h("h2", null, say("page.solitaire-title")),
    faint(say("page.solitaire-rules")),
    box(
      "stack tight setup",
      select(say("page.opponent"), OPPONENTS, nameOf, state.opponent, (opponent) => saved.change({ opponent })),
      h("p", { class: "faint aside" }, say(`page.about-opponent.${state.opponent}`)),
      chooseRule(RULES, state.rule, (rule) => saved.change({ rule })),
      chooseTier(state.tier, (tier) => saved.change({ tier })),
      checkbox(say("page.only-four"), state.onlyFour, (onlyFour) => saved.change({ onlyFour })),
      checkbox(say("page.phrases"), state.phrases, (phrases) => saved.change({ phrases })),
      state.rule !== "char" && checkbox(say("page.lenient"), state.lenient, (lenient) => saved.change({ lenient })),
    ),
    complaint(starting.refusal && explain(starting.refusal, "rules")),
    button(say("page.start"), start, { class: "primary", disabled: starting.isUnderWay }),
  );
  return box(
    "stack narrow",
    isGone ? notice("warning", say("page.game-gone")) : undoNotice(saved, () => saved.undo()),
    form,
  );
}
