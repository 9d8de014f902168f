// A game of 成语接龙. miti saves it, and the page remembers its number.
//
// Every change is sent with the stamp of the game as it was seen, so it is made at most once: a
// repeated request, or one from a tab that is behind, is refused, and the page then catches up.

import { keepInView, moveFocus } from "../core/attention.js";
import { Errand } from "../core/errand.js";
import { closeLayer, layer, openLayer } from "../core/layers.js";
import { ask } from "../core/questions.js";
import { redraw } from "../core/redraw.js";
import { Draft, Saved } from "../core/saved.js";
import { hasCode, language } from "../core/transport.js";
import { ALL_IDIOMS } from "../ui/words.js";

/** @import {Api, Call} from "../core/transport.js" */
/**
 * @typedef {object} State
 * @property {number | null} game
 * @property {number | null} stamp After the last change that any tab made, so that the others look again.
 * @property {"friendly" | "easy" | "medium" | "best"} opponent
 * @property {"sound" | "tone" | "char"} rule
 * @property {boolean} lenient
 * @property {boolean} phrases
 * @property {boolean} onlyFour
 * @property {import("../ui/words.js").Tier} tier
 */
/** @typedef {(call: Call, seen: {game: number, stamp: number}) => Promise<Api["Game"]>} Change */

const USUAL_LENGTH = 4;
const GLOSSES_AT_ONCE = 500;

/** @type {State} */
const FRESH = {
  game: null,
  stamp: null,
  opponent: "friendly",
  rule: "sound",
  lenient: false,
  phrases: false,
  onlyFour: false,
  tier: ALL_IDIOMS,
};
export const saved = new Saved("solitaire", FRESH);
export const draft = new Draft("solitaire");
export const starting = new Errand({ isOfInput: true });
export const moving = new Errand({ isOfInput: true });
export const hinting = new Errand();

/** All that the page has heard of one game. */
const nothingHeard = () => ({
  game: /** @type {Api["Game"] | null} */ (null),
  /** Whether miti no longer has it. Its number is kept, in case the database comes back. */
  isGone: false,
  hint: /** @type {Api["Hint"] | null} */ (null),
  /** The chain before any moves were taken back. */
  line: /** @type {string[]} */ ([]),
  /** Whether the last change was refused because the game had moved on elsewhere. */
  wasOvertaken: false,
  isChanging: false,
  /** The player's last idiom, if it was accepted in a nonstandard form. */
  misspelt: /** @type {Api["Game"]["misspelt"]} */ ([]),
});
let heard = nothingHeard();
/** @type {Pick<State, "game" | "stamp">} What `heard` is of. */
let followed = { game: null, stamp: null };
/** @type {Map<string, Api["Gloss"]>} */
const glosses = new Map();
/** The language that all of that was heard in. */
let heardIn = language;

/** The game that the saved state names. It catches up if that has changed, whichever tab changed it. */
export function current() {
  const { game, stamp } = saved.state;
  if ((heardIn === "zh-TW") !== (language === "zh-TW")) {
    followed = { game: null, stamp: null };
    glosses.clear();
  }
  heardIn = language;
  if (game !== followed.game) {
    heard = nothingHeard();
    [starting, moving, hinting].forEach((errand) => errand.cancel());
  }
  if (game !== followed.game || stamp !== followed.stamp) {
    followed = { game, stamp };
    catchUp();
  }
  return heard;
}

/** @param {Api["Game"]} game */
export function isOpponentsTurn({ winner, turn }) {
  return winner === null && turn.player !== "manual";
}

/** @param {string[]} words */
export function glossesOf(words) {
  const missing = words.filter((word) => !glosses.has(word)).slice(0, GLOSSES_AT_ONCE);
  const found = missing.length > 0 && ask("gloss", { words: missing }).answer;
  if (found) {
    found.forEach((gloss, index) => glosses.set(missing[index], gloss));
    redraw();
  }
  return words.map((word) => glosses.get(word) ?? { word });
}

export function showLatest() {
  keepInView(".chain > :last-child", ".solitaire .dock", ".solitaire .field");
}

/** @param {Api["Game"]} game */
function hear(game) {
  if (game.stamp !== heard.game?.stamp) {
    const isOnLine = game.chain.every((word, ply) => word === heard.line[ply]);
    const misspelt = game.misspelt ?? heard.misspelt;
    heard = { ...heard, game, misspelt, isGone: false, hint: null, line: isOnLine ? heard.line : game.chain };
    hinting.cancel();
    if (layer("review") !== game.stamp) {
      closeLayer("review");
    }
    showLatest();
  }
}

/** @param {Api["Game"]} game As this tab has just made it. */
function announce(game) {
  if (saved.state.game === followed.game) {
    followed = { game: game.game, stamp: game.stamp };
    saved.change(followed);
    hear(game);
  }
}

/**
 * Makes a change, or else catches up. Tells which.
 * @param {Call} call
 * @param {Api["Game"]} seen
 * @param {Change} change
 */
async function attempt(call, { game, stamp }, change) {
  try {
    announce(await change(call, { game, stamp }));
    return true;
  } catch (error) {
    if (!hasCode(error, "game-changed")) {
      throw error;
    }
    hear(await call("game/show", { game }));
    return false;
  }
}

/**
 * Does the work, and then has the opponent move.
 * @param {(call: Call) => Promise<void>} work
 */
function playOn(work) {
  moving.start(async (call) => {
    try {
      await work(call);
      heard.isChanging = false;
      while (heard.game && isOpponentsTurn(heard.game)) {
        // With its seed, the opponent answers a move that is played again as it did before.
        await attempt(call, heard.game, (_, seen) => call("game/reply", { ...seen, seed: seen.game }));
      }
    } catch (error) {
      if (!hasCode(error, "unknown-game")) {
        throw error;
      }
      heard = { ...nothingHeard(), isGone: true };
    }
  });
}

function catchUp() {
  const { game } = followed;
  heard.isChanging = false;
  if (game !== null) {
    playOn(async (call) => {
      // A game that was started before numbers were secret goes on as a copy.
      const own = await call("game/adopt", { game });
      (own.game === game ? hear : announce)(own);
    });
  }
}

export function resume() {
  if (!moving.isWaiting && !moving.trouble && !moving.refusal) {
    catchUp();
  }
}

/**
 * @param {Change} change
 * @param {string} [idiom] The move, if it is one.
 */
function act(change, idiom) {
  const seen = heard.game;
  if (!seen) {
    return;
  }
  let attempts = 0;
  heard = { ...heard, isChanging: true, wasOvertaken: false, misspelt: [] };
  showLatest();
  playOn(async (call) => {
    attempts += 1;
    const isMade = await attempt(call, seen, change);
    // After a failure, it is most likely this very change that has moved the game on.
    heard.wasOvertaken = !isMade && attempts === 1 && !(idiom && heard.game?.chain[seen.chain.length] === idiom);
    if (idiom && !heard.wasOvertaken) {
      draft.clearIfStill(idiom);
    }
  });
}

/** @param {string} idiom */
export function play(idiom) {
  if (idiom === "") {
    return moveFocus(".field input");
  }
  act((call, seen) => call("game/play", { ...seen, idiom }), idiom);
}

export function undo() {
  act((call, seen) => call("game/undo", seen));
}

export function resign() {
  act((call, seen) => call("game/resign", seen));
}

/** @param {Api["Game"]} seen */
export function askHint({ game, stamp }) {
  showLatest();
  hinting.start(async (call) => {
    try {
      const hint = await call("game/hint", { game, stamp });
      heard.hint = hint;
    } catch (error) {
      if (!hasCode(error, "game-changed", "unknown-game")) {
        throw error;
      }
      catchUp();
    }
  });
}

/** @param {string} word */
export function offer(word) {
  draft.text = word;
  showLatest();
  moveFocus(".field button");
}

/** @param {Api["Game"]} game */
export function toggleReview({ stamp }) {
  if (layer("review") === stamp) {
    return closeLayer("review");
  }
  openLayer("review", stamp);
  keepInView(".dock", ".review-card");
}

export function start() {
  const { game: before, opponent, rule, lenient, phrases, onlyFour, tier } = saved.state;
  const length = onlyFour ? USUAL_LENGTH : null;
  const house = { lenient: lenient && rule !== "char", phrases, length, tier: tier === ALL_IDIOMS ? null : tier };
  starting.start(async (call) => {
    const game = await call("game/start", { second: opponent, rule, ...house });
    if (saved.state.game !== before) {
      return;
    }
    followed = { game: game.game, stamp: game.stamp };
    if (heard.game) {
      saved.step(followed, { key: "page.left-game" });
    } else {
      saved.amend(followed);
    }
    clear();
    hear(game);
    moveFocus(".solitaire input[type=text]");
  });
}

function clear() {
  heard = nothingHeard();
  draft.text = "";
  moving.cancel();
  hinting.cancel();
  closeLayer("review");
}

export function leave() {
  saved.step({ game: null, stamp: null }, { key: "page.left-game" });
  clear();
  keepInView(".masthead");
}
