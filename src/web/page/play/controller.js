// A round of 汉兜 that miti sets.

import { keepInView, moveFocus } from "../core/attention.js";
import { Errand } from "../core/errand.js";
import { ask } from "../core/questions.js";
import { Draft, Saved } from "../core/saved.js";

/** @import {Api} from "../core/transport.js" */
/** @import {Tier} from "../ui/words.js" */
/**
 * @typedef {object} State
 * @property {string | null} answer
 * @property {Tier | null} drawnFrom The range that the answer is from.
 * @property {string[]} guesses
 * @property {number} hints
 * @property {number[]} hintsAfter For each hint, how many guesses had been made.
 * @property {boolean} hasGivenUp
 * @property {boolean} hasSeenAnswer It stays when giving up is undone.
 * @property {import("../ui/tiles.js").Symbols} symbols
 * @property {Tier} tier The range of the next round.
 */

const UNPLAYED = { guesses: [], hints: 0, hintsAfter: [], hasGivenUp: false, hasSeenAnswer: false };
/** @type {State} */
const FRESH = { ...UNPLAYED, answer: null, drawnFrom: null, symbols: "pinyin", tier: 1 };

/**
 * The page once saved only how many hints were taken. They count as taken at the last moment.
 * @param {State} stored
 */
function upgrade({ answer, guesses, hints, hintsAfter, drawnFrom, tier }) {
  const last = guesses.length - Number(guesses.some((guess) => guess === answer));
  return {
    hintsAfter: Array.from({ length: hints }, (_, index) => hintsAfter[index] ?? last),
    drawnFrom: drawnFrom ?? tier,
  };
}

export const saved = new Saved("play", FRESH, { upgrade });
export const draft = new Draft("play");
export const guessing = new Errand({ isOfInput: true });
export const drawing = new Errand();

/** @type {{answer: string | null, round?: Api["Round"]}} It stays in view while a hint or another spelling is on its way. */
let last = { answer: null };

function request() {
  const { answer, guesses, hints, symbols } = saved.state;
  return { answer, guesses, hints, symbols };
}

function hasBegun() {
  const { guesses, hints, hasGivenUp } = saved.state;
  return guesses.length + hints > 0 || hasGivenUp;
}

export function currentRound() {
  const { answer } = saved.state;
  const round = answer ? ask("wordle/play", request()).answer : null;
  last = round ? { answer, round } : last;
  return (last.answer === answer && last.round) || null;
}

export function review() {
  const { answer, guesses, hintsAfter, symbols } = saved.state;
  return answer && guesses.length > 0
    ? ask("wordle/review", { answer, guesses, hints_after: hintsAfter, symbols }).answer
    : null;
}

export function showLatest() {
  keepInView(".play .board > :last-child", ".play .dock", ".play .field", ".play .result");
}

export function resume() {
  if (saved.state.answer === null) {
    newRound();
  }
}

/** The answer is drawn in vain if anything is played meanwhile, here or in another tab. */
export function newRound() {
  const before = JSON.stringify({ ...request(), symbols: null });
  drawing.start(async (call) => {
    const { tier, symbols } = saved.state;
    const round = await call("wordle/play", { tier, symbols });
    if (JSON.stringify({ ...request(), symbols: null }) !== before) {
      return;
    }
    const next = { ...UNPLAYED, answer: round.answer, drawnFrom: tier };
    if (hasBegun()) {
      saved.step(next, { key: "page.new-round-begun" });
      draft.text = "";
    } else {
      saved.amend(next);
    }
    last = { answer: round.answer, round };
    guessing.cancel();
    showLatest();
  });
}

/**
 * A round that has begun keeps its answer.
 * @param {Tier} tier
 */
export function chooseTier(tier) {
  saved.change({ tier });
  if (!hasBegun()) {
    newRound();
  }
}

/** @param {string} text */
export function guess(text) {
  const { answer } = saved.state;
  if (text === "") {
    return moveFocus(".field input");
  }
  showLatest();
  guessing.start(async (call) => {
    // Another tab may guess while this one waits, and the guess is then judged again after that one.
    while (saved.state.answer === answer && !saved.state.hasGivenUp) {
      const sent = request();
      const round = await call("wordle/play", { ...sent, guess: text });
      if (JSON.stringify(sent) === JSON.stringify(request()) && !saved.state.hasGivenUp) {
        last = { answer, round };
        saved.change({ guesses: [...sent.guesses, text] });
        draft.clearIfStill(text);
        return showLatest();
      }
    }
  });
}

export function takeHint() {
  const { guesses, hints, hintsAfter } = saved.state;
  saved.change({ hints: hints + 1, hintsAfter: [...hintsAfter, guesses.length] });
  showLatest();
}

/** @param {boolean} hasGivenUp */
export function setGivenUp(hasGivenUp) {
  guessing.cancel();
  saved.change({ hasGivenUp, hasSeenAnswer: true });
  showLatest();
}

export function undoNewRound() {
  guessing.cancel();
  saved.undo();
  showLatest();
}
