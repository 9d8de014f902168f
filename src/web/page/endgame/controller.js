// An endgame of 接龙, played against the best defence. A move that fails is explained, and not made.

import { keepInView, moveFocus } from "../core/attention.js";
import { Errand } from "../core/errand.js";
import { Draft, Saved } from "../core/saved.js";
import { selection } from "../ui/selection.js";
import { ALL_IDIOMS } from "../ui/words.js";

/** @import {Api} from "../core/transport.js" */
/** @import {Tier} from "../ui/words.js" */
/** @typedef {Api["Endgame"] & {terms: {rule: Api["LinkRule"], tier: Tier | null}}} Puzzle */
/**
 * @typedef {object} State
 * @property {Api["LinkRule"]} rule Of the next, as are the tier and the moves.
 * @property {Tier} tier
 * @property {number} moves
 * @property {Puzzle | null} puzzle
 * @property {Api["Defence"][]} line The moves that won, with their replies.
 * @property {Api["Defence"] | null} failed The last move, if it did not.
 */

const UNPLAYED = { line: [], failed: null };
/** @type {State} */
const FRESH = { ...UNPLAYED, rule: "char", tier: 2, moves: 2, puzzle: null };
export const saved = new Saved("endgame", FRESH);
export const draft = new Draft("endgame");
export const setting = new Errand({ isOfInput: true });
export const moving = new Errand({ isOfInput: true });

/** @param {Puzzle} puzzle */
export function standing(puzzle) {
  const { line } = saved.state;
  const played = line.flatMap(({ idiom, reply }) => (reply ? [idiom, reply] : [idiom]));
  const { next, answers } = line[line.length - 1] ?? puzzle;
  return {
    history: [...puzzle.history, ...played],
    next,
    answers,
    moves: puzzle.moves - line.length,
    isWon: played.length % 2 === 1,
  };
}

export function showLatest() {
  keepInView(".endgame .chain > :last-child", ".endgame .dock", ".endgame .field");
}

export function start() {
  const { rule, tier, moves } = saved.state;
  const terms = { rule, tier: tier === ALL_IDIOMS ? null : tier };
  keepInView(".endgame .complaint");
  setting.start(async (call) => {
    const puzzle = { ...(await call("solitaire/puzzle", { moves, ...terms, ...(await selection(call)) })), terms };
    saved.change({ ...UNPLAYED, puzzle });
    draft.text = "";
    showLatest();
  });
}

/**
 * @param {Puzzle} puzzle
 * @param {string} idiom
 */
export function play(puzzle, idiom) {
  if (idiom === "") {
    return moveFocus(".field input");
  }
  const { history, moves } = standing(puzzle);
  showLatest();
  moving.start(async (call) => {
    const defence = await call("solitaire/defend", { history: [...history, idiom], moves, ...puzzle.terms });
    const now = saved.state;
    // Unless another tab has moved meanwhile.
    if (now.puzzle && String(standing(now.puzzle).history) === String(history)) {
      saved.change(defence.wins ? { line: [...now.line, defence], failed: null } : { failed: defence });
      draft.clearIfStill(idiom);
    }
    showLatest();
  });
}

export function leave() {
  moving.cancel();
  saved.step({ ...UNPLAYED, puzzle: null }, { key: "page.left-puzzle" });
  keepInView(".masthead");
}
