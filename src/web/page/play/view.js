// A round's board, then its result and its review.

import { explain, say, script } from "../core/language.js";
import { ask } from "../core/questions.js";
import { language } from "../core/transport.js";
import { box, button, complaint, faint, notice, section, table, textField, undoNotice } from "../ui/controls.js";
import { openEntry } from "../ui/entry.js";
import { chooseSymbols, drawBareTiles, drawLegend, drawTiles } from "../ui/tiles.js";
import { chooseTier, spelled, standardForms } from "../ui/words.js";
import { h } from "../vendor/preact.js";
import * as player from "./controller.js";

/** @import {Api} from "../core/transport.js" */

const { saved } = player;

/** @param {Api["Round"] | null} round */
function drawTurn(round) {
  const { refusal, isUnderWay } = player.guessing;
  const hints = round?.hints ?? [];
  const canHint = round && round.hints_left > 0 && hints.length === saved.state.hints;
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
        button(say("page.hint"), player.takeHint, { disabled: !canHint }),
        button(say("page.give-up"), () => player.setGivenUp(true), { disabled: !round }),
      ),
    ),
  );
}

/** @param {Api["Round"]} round */
function drawResult({ answer, explanation, solved, guesses, hints, tries_left }) {
  const gloss = ask("gloss", { words: [answer] }).answer?.[0];
  const helps = [
    hints.length > 0 && say("page.with-hints", { hints: hints.length }),
    saved.state.hasSeenAnswer && say("page.after-seeing"),
  ].filter(Boolean);
  return box(
    "card stack tight result",
    h("h2", { role: "status" }, solved ? say("page.solved-in", { guesses: guesses.length }) : say("page.answer")),
    solved && helps.length > 0 && faint(helps.join(" · ")),
    button(spelled(gloss ?? { word: answer }), () => openEntry(answer), { class: "link" }),
    explanation && h("p", null, explanation),
    language === "en" && gloss?.english !== explanation && faint(gloss?.english),
    box(
      "bar centred",
      button(say("page.new-round"), player.newRound, { class: "primary", disabled: player.drawing.isUnderWay }),
      tries_left > 0 && button(say("page.guess-on"), () => player.setGivenUp(false)),
    ),
  );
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
  const { symbols, tier, drawnFrom, hasGivenUp } = saved.state;
  const round = player.currentRound();
  const guesses = round?.guesses ?? [];
  const isOver = round && (round.tries_left === 0 || hasGivenUp);
  const review = isOver && player.review();
  const isOtherRange = round && drawnFrom !== tier && !isOver && !player.drawing.isWaiting;
  return box(
    "stack tight narrow",
    box(
      "bar spread one-line",
      chooseSymbols(symbols, (chosen) => saved.change({ symbols: chosen })),
      chooseTier(tier, player.chooseTier),
    ),
    isOtherRange && faint(say("page.range-later", { tier: say(`page.within-tier.${drawnFrom}`) })),
    undoNotice(saved, player.undoNewRound),
    !isOver && drawLegend(),
    box(
      "board",
      guesses.map((guess) => drawTiles(guess.tiles)),
      guesses.length === 0 && !isOver && drawBareTiles(),
    ),
    isOver ? drawResult(round) : drawTurn(round),
    review && drawReview(review),
  );
}

/** @type {import("../ui/frame.js").Screen} */
export const play = { draw, open: player.showLatest, resume: player.resume };
