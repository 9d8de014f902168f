// A round of 汉兜, or the day's. miti saves it and keeps its answer, and the page remembers its number.

import { keepInView, moveFocus } from "../core/attention.js";
import { Errand } from "../core/errand.js";
import { Failure } from "../core/failure.js";
import { ownRoom } from "../core/learner.js";
import { ask } from "../core/questions.js";
import { redraw } from "../core/redraw.js";
import { Draft, Saved } from "../core/saved.js";
import { hasCode } from "../core/transport.js";
import { replay } from "./earlier.js";

/** @import {Api, Call} from "../core/transport.js" */
/** @import {Tier} from "../ui/words.js" */
/**
 * @typedef {object} State
 * @property {number | null} round The ordinary one.
 * @property {{day: string, round: number} | null} daily
 * @property {boolean} isDaily Which of the two is shown.
 * @property {number} version It changes with either, so that all tabs look again.
 * @property {Tier | null} drawnFrom The range that the ordinary one is from.
 * @property {Tier} tier That of the next.
 * @property {import("../ui/tiles.js").Symbols} symbols
 * @property {string | null} answer Of a round that the page once kept by itself.
 */

/** @type {State} */
const FRESH = {
  round: null,
  daily: null,
  isDaily: false,
  version: 0,
  drawnFrom: null,
  tier: 1,
  symbols: "pinyin",
  answer: null,
};

export const saved = new Saved("play", FRESH);
export const draft = new Draft("play");
export const moving = new Errand({ isOfInput: true });
export const drawing = new Errand();

/** @type {Api["HostedRound"] | null} It stays in view while a change or another spelling is on its way. */
let last = null;
let midnight = 0;

/** On the player's clock. */
function today() {
  const now = new Date();
  return new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}

function shownNumber() {
  const { isDaily, daily, round } = saved.state;
  return isDaily ? (daily?.round ?? null) : round;
}

export function current() {
  const { symbols, version } = saved.state;
  const round = shownNumber();
  const { answer, refusal } =
    round === null
      ? { answer: null, refusal: null }
      : ask("round/show", { round, symbols }, { version, isOfInput: true });
  last = answer ?? last;
  return { round: last?.round === round && !refusal ? last : null, isGone: Boolean(refusal) };
}

/** @param {Api["HostedRound"]} round */
export function review({ round, guesses }) {
  const { symbols } = saved.state;
  return guesses.length > 0 ? ask("round/review", { round, symbols }, { version: saved.state.version }).answer : null;
}

export function showLatest() {
  keepInView(".play .board > :last-child", ".play .dock", ".play .field", ".play .result");
}

export function isOfAnotherDay() {
  const { isDaily, daily } = saved.state;
  return isDaily && daily?.day !== today();
}

export function resume() {
  const round = shownNumber();
  if (round === null) {
    newRound();
  } else if (isOfAnotherDay()) {
    // A round that is being played is not taken away at midnight; the new one is only offered.
    drawing.start(async (call) => {
      const old = await call("round/show", { round }).catch((error) =>
        hasCode(error, "unknown-round") ? null : Promise.reject(error),
      );
      if (!old || old.ending || !isTouched(old)) {
        await startDaily(call);
      }
    });
  }
  clearTimeout(midnight);
  midnight = setTimeout(redraw, new Date().setHours(24, 0, 1, 0) - Date.now());
}

/** One that has not been heard of yet may have. */
function hasBegun() {
  const { round } = saved.state;
  return round !== null && (last?.round !== round || isTouched(last) || last.ending !== null);
}

/** @param {Api["HostedRound"]} round */
function isTouched({ guesses, hints }) {
  return guesses.length + hints.length > 0;
}

/** @param {Call} call */
async function startOrdinary(call) {
  const { round: before, tier, answer } = saved.state;
  const wasBegun = hasBegun();
  const { round } = await (answer ? replay(call, { ...saved.state, answer }) : call("round/start", { tier }));
  const next = { round, drawnFrom: tier };
  // Another tab has been quicker.
  if (saved.state.round !== before) {
    return;
  }
  if (wasBegun || hasBegun()) {
    saved.step(next, { key: "page.new-round-begun" });
    draft.text = "";
  } else {
    saved.amend({ ...next, answer: null });
  }
}

/** @param {Call} call */
async function startDaily(call) {
  const day = today();
  const { round } = await call("round/start", { daily: day, room: ownRoom() });
  saved.change({ daily: { day, round } });
}

export function newRound() {
  const start = saved.state.isDaily ? startDaily : startOrdinary;
  drawing.start(async (call) => {
    await start(call);
    moving.cancel();
    showLatest();
  });
}

/** @param {boolean} isDaily */
export function chooseKind(isDaily) {
  [moving, drawing].forEach((errand) => errand.cancel());
  saved.change({ isDaily });
  resume();
  showLatest();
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

/** @param {(call: Call, round: number) => Promise<void>} change It is run again after a failure. */
function move(change) {
  const round = shownNumber();
  showLatest();
  if (round !== null) {
    moving.start(async (call) => {
      try {
        await change(call, round);
      } finally {
        // Naming the round ends the offer to go back to the one before.
        saved.change({ version: Math.random(), round: saved.state.round });
        showLatest();
      }
    });
  }
}

/** @param {string} text */
export function guess(text) {
  if (text === "") {
    return moveFocus(".field input");
  }
  let attempts = 0;
  move(async (call, round) => {
    attempts += 1;
    last = await call("round/guess", { round, guess: text, symbols: saved.state.symbols });
    // After a failure, it is most likely this very guess that miti has had already.
    if (last.repeated && attempts === 1) {
      throw new Failure({ code: "already-played", word: text });
    }
    draft.clearIfStill(text);
  });
}

/** @param {Api["HostedRound"]} seen */
export function takeHint({ hints }) {
  move(async (call, round) => void (await call("round/hint", { round, hints: hints.length + 1 })));
}

export function giveUp() {
  move(async (call, round) => void (await call("round/resign", { round })));
}

/** It looks first, since a second undo would take back a guess. */
export function guessOn() {
  move(async (call, round) => {
    if ((await call("round/show", { round })).ending === "resigned") {
      await call("round/undo", { round });
    }
  });
}

export function undoNewRound() {
  moving.cancel();
  saved.undo();
  showLatest();
}
