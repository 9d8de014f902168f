// A game's chain, with the field for the next move below it.

import { explain, say, script } from "../core/language.js";
import { ask } from "../core/questions.js";
import { box, button, complaint, faint, notice, textField, undoNotice } from "../ui/controls.js";
import { openEntry } from "../ui/entry.js";
import { meaning, spelled, standardForms } from "../ui/words.js";
import { h } from "../vendor/preact.js";
import * as table from "./controller.js";
import { drawEnding, drawReview, nameOf, reviewOf } from "./ending.js";
import { drawSetup } from "./setup.js";

/** @import {Api, Failure} from "../core/transport.js" */
/** @typedef {ReturnType<typeof table.current>} Heard */

const { saved, moving } = table;

/** @param {Api["Game"]} game */
function drawTerms({ rule, lenient, phrases, length, tier, players }) {
  const terms = [
    say(`page.opponent.${players[1]}`),
    say(`page.rule.${rule}`),
    lenient && rule !== "char" && say("page.lenient-short"),
    phrases && say("page.phrases"),
    length && say("page.only-four"),
    tier && say(`page.within-tier.${tier}`),
  ];
  return h("p", { class: "faint centred" }, terms.filter(Boolean).join(" · "));
}

/** @param {string | null} word */
function drawMeaning(word) {
  return word && meaning(table.glossesOf([word])[0]);
}

/**
 * @param {Api["Game"]} game
 * @param {Api["GameReview"] | undefined} review
 */
function drawChain(game, review) {
  const moves = table.glossesOf(game.chain).map((gloss, ply) => {
    const isOwn = ply % 2 === 1;
    const who = ply === 0 ? say("page.opening") : nameOf(game.players[isOwn ? 0 : 1]);
    const point = review?.moves.find((move) => move.turning_point && move.ply === ply);
    return h(
      "li",
      { key: gloss.word, class: isOwn ? "own" : undefined, "data-word": gloss.word },
      faint(`${ply + 1} · ${who}`),
      button([spelled(gloss), meaning(gloss)], () => openEntry(gloss.word), { class: "bubble" }),
      point && notice("warning", say("page.better", { better: point.better }), drawMeaning(point.better)),
    );
  });
  return h("ol", { class: "chain", "aria-live": "polite" }, moves);
}

/**
 * The verdict is of one idiom. The common ones stand apart, since nothing is known of them.
 * @param {Api["Hint"]} hint
 */
function drawHint({ idiom, verdict, common }) {
  /** @param {string} word */
  const offer = (word) => button(word, () => table.offer(word), { lang: script() });
  return [
    idiom && notice("good", say(`page.hint.${verdict}`), offer(idiom), drawMeaning(idiom)),
    common.length > 0 && notice("plain", say("page.hint.common"), box("bar", common.map(offer))),
  ];
}

/**
 * @param {Failure} refusal
 * @param {string} next
 */
export function explainMove(refusal, next) {
  const { word, tier, rarest, suggestions } = refusal.facts;
  const gloss = refusal.code === "wrong-link" && ask("gloss", { words: [String(word)] }).answer?.[0];
  const text = explain(refusal, "move", {
    reading: gloss ? gloss.pinyin : "…",
    next,
    tier: say(`page.tier.${tier}`),
    range: say(`page.within-tier.${rarest}`),
  });
  const isNear = Array.isArray(suggestions) && suggestions.length > 0;
  return isNear ? text + say("page.sentence-separator") + say("page.did-you-mean", { suggestions }) : text;
}

/**
 * @param {Api["Game"]} game
 * @param {Heard} heard
 * @param {boolean} isBusy
 */
function drawTurn(game, { hint, line }, isBusy) {
  const isWaiting = table.isOpponentsTurn(game);
  const opponent = nameOf(game.players[1]);
  const prompt = isWaiting
    ? say("page.opponent-thinks", { opponent })
    : say("page.ask-move", { next: game.turn.next_written });
  const takenBack = !isWaiting && line[game.chain.length];
  return [
    hint && drawHint(hint),
    takenBack &&
      !hint &&
      notice(
        "plain",
        say("page.taken-back", { word: takenBack }),
        button(say("page.play-it-again"), () => table.play(takenBack), { disabled: isBusy }),
      ),
    textField(table.draft, { prompt, action: say("page.send"), send: table.play, disabled: isBusy || isWaiting }),
  ];
}

/**
 * @param {Api["Game"]} game
 * @param {boolean} isBusy
 */
function drawActions(game, isBusy) {
  const undo = button(say(game.ending === "resigned" ? "page.play-on" : "page.take-back"), table.undo, {
    key: "undo",
    disabled: isBusy || !game.can_undo,
  });
  const cannotHint = isBusy || table.isOpponentsTurn(game) || table.hinting.isUnderWay;
  const actions =
    game.winner === null
      ? [
          button(say("page.hint"), () => table.askHint(game), { key: "hint", disabled: cannotHint }),
          undo,
          button(say("page.resign"), table.resign, { key: "resign", disabled: isBusy }),
        ]
      : [
          button(say("page.review"), () => table.toggleReview(game), { key: "review" }),
          undo,
          button(say("page.again"), table.start, {
            key: "again",
            class: "primary",
            disabled: table.starting.isUnderWay,
          }),
        ];
  return box("bar centred", actions, button(say("page.new-game"), table.leave, { class: "quiet" }));
}

function draw() {
  const heard = table.current();
  const { game } = heard;
  if (saved.state.game === null || heard.isGone) {
    return drawSetup(heard.isGone);
  }
  if (!game) {
    const text = say(moving.refusal ? "page.game-unfit" : "page.fetching-game");
    return box("stack medium", notice("plain", text, button(say("page.new-game"), table.leave)));
  }
  const isBusy = moving.isUnderWay && (heard.isChanging || table.isOpponentsTurn(game));
  const reviewing = reviewOf(game);
  const refused = table.starting.refusal && explain(table.starting.refusal, "rules");
  return box(
    "stack medium",
    undoNotice(saved, () => saved.undo()),
    drawTerms(game),
    drawChain(game, reviewing?.answer),
    box(
      "stack tight dock",
      heard.wasOvertaken && notice("warning", say("page.overtaken")),
      standardForms(heard.misspelt),
      complaint(moving.refusal ? explainMove(moving.refusal, game.turn.next_written) : refused),
      game.winner === null ? drawTurn(game, heard, isBusy) : drawEnding(game),
      drawActions(game, isBusy),
    ),
    reviewing && drawReview(game, reviewing.answer),
  );
}

/** @type {import("../ui/frame.js").Screen} */
export const solitaire = { draw, open: table.showLatest, resume: table.resume };
