// How a game ended, and its review.

import { keepInView } from "../core/attention.js";
import { say } from "../core/language.js";
import { layer } from "../core/layers.js";
import { ask } from "../core/questions.js";
import { box, button, faint, notice } from "../ui/controls.js";
import { h } from "../vendor/preact.js";
import { toggleReview } from "./controller.js";

/** @import {Api} from "../core/transport.js" */

/** @param {string} seat */
export function nameOf(seat) {
  return say(seat === "manual" ? "page.you" : seat === "friendly" ? "page.player.friendly" : "page.player.rival");
}

/** @param {Api["Game"]} game */
function cause({ ending, turn, tier, length, players, forced_dead_end }) {
  const opponent = nameOf(players[1]);
  if (ending !== "no-move") {
    return say(ending === "resigned" ? "page.resigned" : "page.gave-up", { opponent });
  }
  const stuck = say(tier || length ? "page.stuck-in-range" : "page.stuck", { next: turn.next_written });
  return forced_dead_end ? say("page.forced-dead-end", { opponent, stuck }) : stuck;
}

/** @param {Api["Game"]} game */
export function drawEnding(game) {
  const hasWon = game.winner === 1;
  const isPlain = game.forced_dead_end || game.ending === "resigned";
  const outcome = isPlain ? "page.idioms-played" : hasWon ? "page.won" : "page.lost";
  const sentences = [
    cause(game),
    say(outcome, { count: game.chain.length }),
    game.forced_dead_end && say("page.try-another-way"),
    !hasWon && game.players[1] !== "friendly" && say("page.try-friendly"),
  ];
  return notice(hasWon ? "good" : "warning", sentences.filter(Boolean).join(say("page.sentence-separator")));
}

/**
 * `null` while it is closed.
 * @param {Api["Game"]} game
 */
export function reviewOf({ game, stamp }) {
  return layer("review") === stamp ? ask("solitaire/review", { game }, { version: stamp }) : null;
}

/** @param {Api["ReviewedMove"]} move */
function drawTurningPoint({ ply, player, idiom, better }) {
  const values = { number: ply + 1, who: nameOf(player), idiom, better };
  const text = say(idiom ? "page.let-go" : "page.stopped-early", values);
  const show = () => keepInView(`.chain > :nth-child(${idiom ? ply + 1 : ply})`);
  return h("li", null, button(text, show, { class: "word" }));
}

/**
 * @param {Api["Game"]} game
 * @param {Api["GameReview"] | undefined} review
 */
export function drawReview(game, review) {
  const points = review?.moves.filter((move) => move.turning_point).map(drawTurningPoint) ?? [];
  return box(
    "card stack tight review-card",
    box(
      "bar spread",
      h("h3", null, say("page.review")),
      button(say("page.close"), () => toggleReview(game), { class: "quiet" }),
    ),
    points.length > 0
      ? h("ul", { class: "words" }, points)
      : h("p", null, say(review ? "page.no-slips" : "page.reviewing")),
    review && game.players[1] === "friendly" && faint(say("page.friendly-review")),
    review && review.unsettled > 0 && faint(say("page.unsettled", { count: review.unsettled })),
  );
}
