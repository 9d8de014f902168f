// A round's board, then its result and its review.

import { explain, say, script } from "../core/language.js";
import { ask } from "../core/questions.js";
import { language } from "../core/transport.js";
import { box, button, complaint, faint, notice, section, table, textField, undoNotice } from "../ui/controls.js";
import { openEntry } from "../ui/entry.js";
import { copyable } from "../ui/saving.js";
import { chooseSymbols, drawBareTiles, drawLegend, drawTiles } from "../ui/tiles.js";
import { chooseTier, spelled, standardForms } from "../ui/words.js";
import { h } from "../vendor/preact.js";
import * as player from "./controller.js";

/** @import {Api} from "../core/transport.js" */

const { saved } = player;

/** @param {Api["HostedRound"] | null} round */
function drawTurn(round) {
  const { refusal, isUnderWay } = player.moving;
  const hints = round?.hints ?? [];
  const canHint = round && round.hints_left > 0 && !isUnderWay;
  const field = { prompt: say("page.ask-own-guess"), action: say("page.guess"), send: player.guess };
  return box(
    "stack tight dock",
    hints.length > 0 && notice("good", say("page.answer-has", { hints: hints.join(" · ") })),
    standardForms(round?.misspelt?.slice(-1)),
    complaint(refusal && explain(refusal, "guess")),
    textField(player.draft, { ...field, disabled: !round || isUnderWay }),
    box(
      "bar spread",
      faint(round && say("page.tries-left", { tries: round.tries_left })),
      box(
        "bar",
        button(say("page.hint"), () => round && player.takeHint(round), { disabled: !canHint }),
        button(say("page.give-up"), player.giveUp, { disabled: !round }),
      ),
    ),
  );
}

/**
 * @param {Api["HostedRound"]} round
 * @param {string} answer
 */
function drawResult({ explanation, solved, guesses, hints, ending, has_shown_answer, daily, streak }, answer) {
  const gloss = ask("gloss", { words: [answer] }).answer?.[0];
  const helps = [
    hints.length > 0 && say("page.with-hints", { hints: hints.length }),
    has_shown_answer && say("page.after-seeing"),
  ].filter(Boolean);
  return box(
    "card stack tight result",
    h("h2", { role: "status" }, solved ? say("page.solved-in", { guesses: guesses.length }) : say("page.answer")),
    solved && helps.length > 0 && faint(helps.join(" · ")),
    button(spelled(gloss ?? { word: answer }), () => openEntry(answer), { class: "link" }),
    explanation && h("p", null, explanation),
    language === "en" && gloss?.english !== explanation && faint(gloss?.english),
    daily &&
      faint(
        [Boolean(streak) && say("page.streak", { days: streak }), say("page.next-daily")].filter(Boolean).join(" · "),
      ),
    box(
      "bar centred",
      button(say("page.new-round"), daily ? () => player.chooseKind(false) : player.newRound, {
        class: "primary",
        disabled: player.drawing.isUnderWay,
      }),
      ending === "resigned" && button(say("page.guess-on"), player.guessOn),
    ),
  );
}

/** @param {Api["HostedRound"]} round */
function drawShare({ share, guesses }) {
  return share && guesses.length > 0 && section(say("page.share"), copyable(share));
}

function drawKinds() {
  const kinds = [false, true].map((isDaily) =>
    button(say(isDaily ? "page.daily" : "page.any-round"), () => player.chooseKind(isDaily), {
      "aria-pressed": saved.state.isDaily === isDaily,
    }),
  );
  return box("segments", kinds);
}

/**
 * @param {string} word
 * @param {number} left
 */
function outcome(word, left) {
  return [
    button(word, () => openEntry(word), { class: "link", lang: script() }),
    faint(say("page.left", { count: left })),
  ];
}

/** @param {Api["Review"]} review */
function drawReview({ guesses }) {
  const rows = guesses.map((turn) => [
    [
      h("span", null, turn.candidates.toLocaleString("en")),
      turn.hints > 0 && faint(say("page.after-hints", { hints: turn.hints })),
    ],
    outcome(turn.guess, turn.left),
    outcome(turn.best, turn.left_by_best),
  ]);
  return section(say("page.review"), table(say("page.review-columns").split("|"), rows, "review"));
}

function draw() {
  const { symbols, tier, drawnFrom, isDaily, daily } = saved.state;
  const { round, isGone } = player.current();
  const guesses = round?.guesses ?? [];
  const answer = round?.answer;
  const review = answer && player.review(round);
  const isWaiting = player.drawing.isWaiting;
  const isOtherRange = round && !isDaily && drawnFrom !== tier && !answer && !isWaiting;
  const again = button(say("page.start"), player.newRound);
  return box(
    "stack tight narrow",
    drawKinds(),
    box(
      "bar spread one-line",
      chooseSymbols(symbols, (chosen) => saved.change({ symbols: chosen })),
      isDaily ? faint(daily?.day) : chooseTier(tier, player.chooseTier),
    ),
    isOtherRange && faint(say("page.range-later", { tier: say(`page.within-tier.${drawnFrom}`) })),
    isGone && notice("warning", say("page.refusal.unknown-round"), again),
    player.isOfAnotherDay() && !isWaiting && notice("good", say("page.new-day"), again),
    !isDaily && undoNotice(saved, player.undoNewRound),
    !answer && drawLegend(),
    box(
      "board",
      guesses.map((guess) => drawTiles(guess.tiles)),
      guesses.length === 0 && !answer && drawBareTiles(),
    ),
    answer ? [drawResult(round, answer), drawShare(round)] : drawTurn(round),
    review && drawReview(review),
  );
}

/** @type {import("../ui/frame.js").Screen} */
export const play = { draw, open: player.showLatest, resume: player.resume };
