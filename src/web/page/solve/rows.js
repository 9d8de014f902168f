// A row is what the user entered: a guess, and the marks that they tapped. Its tiles are derived.
//
// Each spelling has marks of its own, and so has a tile while its character is in the right place.
// So neither a setting nor a stray tap overwrites another mark.

import { isSound } from "../ui/tiles.js";

/** @import {Api} from "../core/transport.js" */
/** @import {Symbols} from "../ui/tiles.js" */
/** @typedef {Api["Mark"] | "unknown"} Mark */
/**
 * @typedef {object} Row
 * @property {number} id
 * @property {string} word
 * @property {string | null} reading Its pinyin, if that was given.
 * @property {Record<string, Mark>} marks
 * @property {Symbols | null} symbols The spelling that it was marked in. In any other, an untapped sound is not known.
 */

/** A misplaced mark is commoner than an exact one, so it takes the single tap. */
const NEXT_MARK = /** @type {const} */ ({ absent: "elsewhere", elsewhere: "exact", exact: "absent", hidden: "absent" });

/**
 * @param {number} id
 * @param {string} word
 * @returns {Row}
 */
export function newRow(id, word) {
  return { id, word, reading: null, marks: {}, symbols: null };
}

/**
 * As miti takes it.
 * @param {Row} row
 */
export function guessOf({ word, reading }) {
  return reading ? `${word} ${reading}` : word;
}

/** @param {Api["Tile"]} tile */
function isDecided({ parts }) {
  return parts.some((part) => part.decisive && part.mark === "exact");
}

/**
 * @param {Api["Tile"]} tile With the mark of its decisive part.
 * @param {number} place
 * @param {number} index
 * @param {Symbols} symbols
 */
function keyOf(tile, place, index, symbols) {
  const part = tile.parts[index];
  const name = isSound(part) ? `${symbols} ${part.channel === "symbol" ? index : part.channel}` : part.channel;
  return `${place} ${name}${isDecided(tile) && !part.decisive ? " decided" : ""}`;
}

/**
 * @param {Row} row
 * @param {Api["Tile"][]} bare The guess's tiles, without marks.
 * @param {Symbols} symbols
 * @returns {Api["Tile"][]}
 */
export function markedTiles(row, bare, symbols) {
  /**
   * @param {Api["Tile"]} tile
   * @param {number} place
   */
  const withMarks = (tile, place) => ({
    ...tile,
    parts: tile.parts.map((part, index) => {
      const isOfOtherSpelling = isSound(part) && (row.symbols ?? symbols) !== symbols;
      const untapped = isDecided(tile) ? "exact" : isOfOtherSpelling ? "unknown" : "absent";
      const mark = row.marks[keyOf(tile, place, index, symbols)] ?? untapped;
      return { ...part, mark: mark === "unknown" ? null : mark };
    }),
  });
  // The first pass marks the decisive part, which the others depend on.
  return bare.map((tile, place) => withMarks(withMarks(tile, place), place));
}

/**
 * @param {Row} row
 * @param {Api["Tile"][]} bare
 * @param {Symbols} symbols
 * @param {number} place
 * @param {number} index
 * @returns {Row}
 */
export function afterTap(row, bare, symbols, place, index) {
  const tile = markedTiles(row, bare, symbols)[place];
  const part = tile.parts[index];
  const marks = { ...row.marks, [keyOf(tile, place, index, symbols)]: NEXT_MARK[part.mark ?? "hidden"] };
  return { ...row, marks, symbols: row.symbols ?? (isSound(part) ? symbols : null) };
}

/**
 * Takes the marks of a clue. Where that does not know one, a tapped mark stays.
 * @param {Row} row
 * @param {Api["Tile"][]} tiles
 * @param {Symbols} symbols
 * @returns {Row}
 */
export function withMarksOf(row, tiles, symbols) {
  const marks = { ...row.marks };
  tiles.forEach((tile, place) =>
    tile.parts.forEach(({ mark }, index) => {
      const key = keyOf(tile, place, index, symbols);
      marks[key] = mark ?? marks[key] ?? "unknown";
    }),
  );
  return { ...row, marks, symbols: row.symbols ?? symbols };
}

/**
 * The row for tiles as miti gave them, with any marks that they have.
 * @param {number} id
 * @param {Api["Tile"][]} tiles
 * @param {Symbols} symbols
 * @param {boolean} keepsReading
 * @returns {Row}
 */
export function rowOfTiles(id, tiles, symbols, keepsReading) {
  const word = tiles.map((tile) => tile.char).join("");
  const row = { ...newRow(id, word), reading: keepsReading ? tiles.map((tile) => tile.pinyin).join(" ") : null };
  return tiles.some((tile) => tile.parts.some((part) => part.mark)) ? withMarksOf(row, tiles, symbols) : row;
}

/**
 * The page once saved each row's tiles, and a suggestion as if it were a row.
 * @param {{rows: Row[], pending: Row | null, symbols: Symbols, isOwn?: boolean}} stored
 */
export function upgraded({ rows, pending, symbols, isOwn }) {
  /**
   * @param {Row & {tiles?: Api["Tile"][]}} row
   * @param {number} id
   */
  const upgrade = (row, id) => {
    const tiles = row.tiles?.map((tile) => ({
      ...tile,
      parts: tile.parts.map((part) => ({ ...part, decisive: part.channel === "char" })),
    }));
    return tiles ? rowOfTiles(id, tiles, symbols, true) : row;
  };
  return {
    rows: rows.map(upgrade),
    pending: pending && isOwn !== false ? upgrade(pending, rows.length) : null,
    isOwn: undefined,
  };
}
