// The form that sets an endgame, and its line with the field for the next move.

import { explain, say, script } from "../core/language.js";
import { closeLayer, layer, openLayer } from "../core/layers.js";
import { ask } from "../core/questions.js";
import { explainMove } from "../solitaire/view.js";
import { box, button, complaint, faint, notice, select, textField, undoNotice } from "../ui/controls.js";
import { openEntry } from "../ui/entry.js";
import { drawSelection } from "../ui/selection.js";
import { chooseRule, chooseTier, meaning, spelled } from "../ui/words.js";
import { h } from "../vendor/preact.js";
import * as table from "./controller.js";

/** @import {Api} from "../core/transport.js" */

const RULES = /** @type {const} */ (["char", "tone", "sound"]);
const MOVES = [1, 2, 3, 4];

const { saved, setting, moving } = table;

function drawSetup() {
  const { rule, tier, moves } = saved.state;
  return [
    undoNotice(saved, () => {
      setting.cancel();
      saved.undo();
    }),
    box(
      "card stack",
      h("h2", null, say("page.tab.endgame")),
      faint(say("page.solitaire-rules")),
      box(
        "stack tight setup",
        select(say("page.moves"), MOVES, String, moves, (chosen) => saved.change({ moves: chosen })),
        chooseRule(RULES, rule, (chosen) => saved.change({ rule: chosen })),
        chooseTier(tier, (chosen) => saved.change({ tier: chosen })),
        drawSelection(),
      ),
      complaint(setting.refusal && explain(setting.refusal, "search")),
      button(say("page.start"), table.start, { class: "primary", disabled: setting.isUnderWay }),
    ),
  ];
}

/** @param {string[]} words From the one that the endgame starts with. */
function drawLine(words) {
  const items = (ask("gloss", { words }).answer ?? words.map((word) => ({ word }))).map((gloss, ply) =>
    h(
      "li",
      { key: gloss.word, class: ply % 2 === 1 ? "own" : undefined, "data-word": gloss.word },
      button([spelled(gloss), meaning(gloss)], () => openEntry(gloss.word), { class: "bubble" }),
    ),
  );
  return h("ol", { class: "chain", "aria-live": "polite" }, items);
}

/**
 * @param {Api["Defence"]} failed
 * @param {number} moves Those that were left after it.
 */
function drawFailure(failed, moves) {
  const cause = failed.replies === 0 ? "stuck" : moves === 0 ? "last" : "slow";
  return notice("warning", say(`endgame.fails.${cause}`, { ...failed, moves }));
}

/**
 * @param {table.Puzzle} puzzle
 * @param {ReturnType<typeof table.standing>} standing
 */
function drawTurn(puzzle, { history, next, answers, moves }) {
  const { failed } = saved.state;
  /** @param {string} idiom */
  const send = (idiom) => table.play(puzzle, idiom);
  /** @param {string} word */
  const offer = (word) => button(word, () => send(word), { lang: script(), disabled: moving.isUnderWay });
  // What is open belongs to one position.
  const isOpen = (/** @type {string} */ name) => layer(name) === String(history.slice(-2));
  /** @param {string} name */
  const toggle = (name) => () => {
    (isOpen(name) ? closeLayer : openLayer)(name, String(history.slice(-2)));
    table.showLatest();
  };
  const replies = isOpen("replies") && ask("solitaire/next", { history, ...puzzle.terms }).answer?.replies;
  return [
    replies && box("bar replies", replies.map(offer)),
    isOpen("answers") && notice("good", say("page.hint.win"), answers.map(offer)),
    moving.refusal
      ? complaint(explainMove(moving.refusal, next))
      : failed
        ? drawFailure(failed, moves - 1)
        : notice("plain", say("page.win-in", { moves })),
    textField(table.draft, {
      prompt: say("page.ask-move", { next }),
      action: say("page.send"),
      send,
      disabled: moving.isUnderWay,
    }),
    box(
      "bar centred",
      button(say("page.list-replies"), toggle("replies"), { "aria-expanded": isOpen("replies") }),
      button(say("page.give-up"), toggle("answers"), { "aria-expanded": isOpen("answers") }),
    ),
  ];
}

/** @param {table.Puzzle} puzzle */
function drawPuzzle(puzzle) {
  const standing = table.standing(puzzle);
  const { rule, tier } = puzzle.terms;
  const earlier = puzzle.history.slice(0, -1);
  const terms = [say(`page.rule.${rule}`), say(`page.within-tier.${tier ?? 4}`)].join(" · ");
  const next = button(say("page.next"), table.start, { class: "primary", disabled: setting.isUnderWay });
  return [
    box("bar spread", faint(terms), button(say("page.other-terms"), table.leave, { class: "quiet" })),
    earlier.length > 0 && h("p", { class: "faint" }, say("page.played-before", { words: earlier })),
    drawLine(standing.history.slice(earlier.length)),
    box(
      "stack tight dock",
      standing.isWon
        ? [notice("good", say("endgame.won", standing), next), complaint(setting.refusal && explain(setting.refusal))]
        : drawTurn(puzzle, standing),
    ),
  ];
}

function draw() {
  const { puzzle } = saved.state;
  return box("stack tight narrow", puzzle ? drawPuzzle(puzzle) : drawSetup());
}

/** @type {import("../ui/frame.js").Screen} */
export const endgame = { draw, open: table.showLatest, leave: () => setting.cancel() };
