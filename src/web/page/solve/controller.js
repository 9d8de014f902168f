// Solving a 汉兜 that is played elsewhere: its marks are copied here by tapping.

import { keepInView, letGo, moveFocus } from "../core/attention.js";
import { Errand } from "../core/errand.js";
import { closeLayer, layer, openLayer } from "../core/layers.js";
import { ask } from "../core/questions.js";
import { Draft, Saved } from "../core/saved.js";
import { Failure } from "../core/transport.js";
import { afterTap, guessOf, markedTiles, newRow, rowOfTiles, upgraded, withMarksOf } from "./rows.js";

/** @import {Api} from "../core/transport.js" */
/** @import {Notice} from "../core/saved.js" */
/** @import {Row} from "./rows.js" */
/**
 * @typedef {object} State
 * @property {Row[]} rows The guesses that have been confirmed.
 * @property {Row | null} pending The next, once the user has chosen or tapped it. Until then it is miti's suggestion.
 * @property {string[]} hints
 * @property {import("../ui/tiles.js").Symbols} symbols
 * @property {boolean} strict
 */

const CANDIDATES_SHOWN = 8;
const PINYIN_OR_ZHUYIN = /[\p{Script=Latin}\p{Script=Bopomofo}]/u;

/** @type {State} */
const FRESH = { rows: [], pending: null, hints: [], symbols: "pinyin", strict: false };
export const saved = new Saved("solve", FRESH, { upgrade: upgraded });
export const draft = new Draft("solve");
export const entering = new Errand({ isOfInput: true });

/** @type {{advice: Api["Advice"], about: string} | null} It stays in view, faded, while those rows are weighed again. */
let lastAdvice = null;

/** @type {Notice | undefined} A tap ends the offer to undo, but its notice stays, so that no row moves under the finger. */
let spentNotice;

export function currentNotice() {
  return { notice: saved.notice ?? spentNotice, isSpent: !saved.notice };
}

export function pendingId() {
  const { rows, pending } = saved.state;
  return pending?.id ?? Math.max(-1, ...rows.map((row) => row.id)) + 1;
}

/** @param {number} id */
const selectorOf = (id) => `[data-row="${id}"]`;

/** @param {Row} row */
export function tilesOf(row) {
  const { symbols } = saved.state;
  const bare = ask("wordle/tiles", { clue: guessOf(row), symbols }).answer;
  return bare && { bare, marked: markedTiles(row, bare, symbols) };
}

/** What miti makes of the rows. */
export function currentAdvice() {
  const { rows, hints, symbols, strict } = saved.state;
  const lines = rows.map((row) => {
    const bare = ask("wordle/tiles", { clue: guessOf(row), symbols });
    const tiles = bare.answer && markedTiles(row, bare.answer, symbols);
    return tiles ? ask("wordle/clue", { guess: guessOf(row), tiles, symbols }) : { hasFailed: bare.hasFailed };
  });
  const clues = lines.flatMap((line) => ("answer" in line && line.answer ? [line.answer.clue] : []));
  const next =
    clues.length === rows.length ? ask("wordle/next", { clues, hints, symbols, strict, top: CANDIDATES_SHOWN }) : {};
  const about = rows.map(guessOf).join();
  const hasFailed = [...lines, next].some((reply) => reply.hasFailed);
  if (next.answer) {
    lastAdvice = { advice: next.answer, about };
  }
  const advice = lastAdvice?.about === about && !hasFailed ? lastAdvice.advice : null;
  return { advice, isStale: !next.answer, hasFailed };
}

/**
 * The row to be marked next.
 * @param {Api["Advice"] | null} advice
 */
export function pendingRow(advice) {
  return saved.state.pending ?? (advice?.guess ? newRow(pendingId(), advice.guess) : null);
}

/**
 * The saved form of a row that is on the screen, unless another tab has just done away with it.
 * @param {Row} shown
 */
function latest(shown) {
  const { rows, pending } = saved.state;
  const found = [...rows, pending ?? newRow(pendingId(), shown.word)].find((row) => row.id === shown.id);
  return found?.word === shown.word ? found : null;
}

/**
 * Its untapped sounds are then grey in just one spelling.
 * @param {Row} row
 */
function confirmed(row) {
  return { ...row, symbols: row.symbols ?? saved.state.symbols };
}

/**
 * @param {Row} row
 * @param {Notice} [notice]
 */
function put(row, notice) {
  const rows = saved.state.rows.map((each) => (each.id === row.id ? confirmed(row) : each));
  saved.step(row.id === pendingId() ? { pending: row } : { rows }, notice);
}

/**
 * @param {Row} shown
 * @param {Api["Tile"][]} bare
 * @param {number} place
 * @param {number} index
 */
export function tap(shown, bare, place, index) {
  const row = latest(shown);
  // The tile must stay under the finger.
  letGo();
  spentNotice = currentNotice().notice;
  if (row) {
    put(afterTap(row, bare, saved.state.symbols, place, index));
  }
}

/** @param {Row} shown */
export function confirm(shown) {
  const row = shown.id === pendingId() && latest(shown);
  if (row) {
    spentNotice = undefined;
    stopAsking();
    saved.step({ rows: [...saved.state.rows, confirmed(row)], pending: null });
    keepInView(".solve-actions", ".verdicts", ".row.pending");
    moveFocus(`${selectorOf(pendingId())} .part`);
  }
}

/** @param {Row} shown */
export function remove({ id, word }) {
  const { rows } = saved.state;
  const place = rows.findIndex((row) => row.id === id);
  if (place >= 0) {
    stopAsking();
    saved.step({ rows: rows.filter((row) => row.id !== id) }, { key: "page.removed", values: { word }, place });
    offerUndo();
  }
}

/** @param {string} hint */
export function removeHint(hint) {
  const hints = saved.state.hints.filter((each) => each !== hint);
  saved.step({ hints }, { key: "page.removed", values: { word: hint }, place: saved.state.rows.length });
  offerUndo();
}

export function restart() {
  stopAsking();
  saved.step({ rows: [], pending: null, hints: [] }, { key: "page.restarted", place: 0 });
  offerUndo();
}

function offerUndo() {
  keepInView(".notice.plain");
  moveFocus(".undo");
}

/** @param {"undo" | "redo"} way */
export function travel(way) {
  const before = saved.state;
  spentNotice = undefined;
  saved[way]();
  const { rows, pending } = saved.state;
  const known = [...before.rows, before.pending].map((row) => JSON.stringify(row));
  const changed = [...rows, pending].find((row) => row && !known.includes(JSON.stringify(row)));
  keepInView(".solve-actions", selectorOf(changed?.id ?? pendingId()));
}

/**
 * Gives a row another guess. The same word keeps its marks, unless it comes with new ones.
 * @param {Row} row
 */
function replace(row) {
  const { rows, pending } = saved.state;
  const place = row.id === pendingId() ? rows.length : rows.findIndex((each) => each.id === row.id);
  const old = [...rows, pending][place];
  if (old?.word === row.word && Object.keys(row.marks).length === 0) {
    put({ ...old, reading: row.reading ?? old.reading });
  } else if (place >= 0) {
    put(row, old ? { key: "page.replaced", values: { word: old.word }, place } : undefined);
  }
  keepInView(".notice.plain", selectorOf(row.id));
  moveFocus(`${selectorOf(row.id)} .part`);
}

/** @param {string} word */
export function chooseCandidate(word) {
  replace(newRow(pendingId(), word));
}

/**
 * What accepts the correction of a slip, once its tiles are known.
 * @param {Api["Slip"]} slip
 */
export function correctionOf(slip) {
  const { rows, symbols } = saved.state;
  const shown = rows[slip.clue - 1];
  const tiles = ask("wordle/tiles", { clue: slip.corrected, symbols }).answer;
  return (
    tiles &&
    (() => {
      const row = latest(shown);
      if (row) {
        put(withMarksOf(row, tiles, symbols), {
          key: "page.corrected",
          values: { word: row.word },
          place: slip.clue - 1,
        });
        keepInView(".notice.plain", selectorOf(row.id));
      }
    })
  );
}

/** What the text field is open for: a hint, or the row of this id. */
export function asking() {
  return layer("field");
}

/** @param {number | "hint"} what */
export function toggleAsking(what) {
  if (asking() === what) {
    return stopAsking();
  }
  entering.cancel();
  openLayer("field", what);
  keepInView(".dock");
  moveFocus(".dock input");
}

export function stopAsking() {
  entering.cancel();
  closeLayer("field");
}

/** @param {string} text */
export function enter(text) {
  const what = asking();
  if (text === "") {
    return stopAsking();
  }
  keepInView(".dock");
  entering.start(async (call) => {
    const { symbols } = saved.state;
    const tiles = await call("wordle/tiles", { clue: what === "hint" ? `hint ${text}` : text, symbols });
    if (asking() !== what) {
      return;
    }
    if (typeof what !== "number") {
      saved.step({ hints: [...new Set([...saved.state.hints, text])] });
      keepInView(".row.pending", ".solve-actions");
    } else if (tiles.length > 0) {
      replace(rowOfTiles(what, tiles, symbols, PINYIN_OR_ZHUYIN.test(text)));
    } else {
      throw new Failure({ code: "invalid-clue" });
    }
    draft.clearIfStill(text);
    closeLayer("field");
  });
}
