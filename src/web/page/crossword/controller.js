// A crossword: a blank is chosen, and then a character of the bank.

import { keepInView } from "../core/attention.js";
import { Errand } from "../core/errand.js";
import { Saved } from "../core/saved.js";
import { selection } from "../ui/selection.js";

/** @import {Api} from "../core/transport.js" */
/**
 * @typedef {object} State
 * @property {"easy" | "medium" | "hard"} difficulty Of the next, as is `words`.
 * @property {number} words
 * @property {Api["Crossword"] | null} puzzle
 * @property {Record<string, number>} placed For a blank, as `row,column`, its place in the bank.
 * @property {string | null} chosen
 */

/** @type {State} */
const FRESH = { difficulty: "easy", words: 8, puzzle: null, placed: {}, chosen: null };
export const saved = new Saved("crossword", FRESH);
export const making = new Errand({ isOfInput: true });

/**
 * @param {string[]} rows
 * @param {string} cell
 */
export function markAt(rows, cell) {
  const [row, column] = cell.split(",").map(Number);
  return [...rows[row]][column];
}

/**
 * Word by word.
 * @param {Api["Crossword"]} puzzle
 */
export function blanksOf({ cells, grid }) {
  return [...new Set(cells.flat().map(String))].filter((cell) => markAt(grid, cell) === "?");
}

/** @param {Api["Crossword"]} puzzle */
export function unsolved(puzzle) {
  return blanksOf(puzzle).filter((cell) => puzzle.bank[saved.state.placed[cell]] !== markAt(puzzle.solution, cell));
}

export function start() {
  const { difficulty, words } = saved.state;
  keepInView(".crossword .complaint");
  making.start(async (call) => {
    const puzzle = await call("crossword/make", { difficulty, words, ...(await selection(call)) });
    saved.change({ puzzle, placed: {}, chosen: blanksOf(puzzle)[0] });
    keepInView(".masthead", ".crossword .bank");
  });
}

/**
 * A blank that has a character gives it back.
 * @param {string} cell
 */
export function choose(cell) {
  saved.change({
    chosen: cell,
    placed: Object.fromEntries(Object.entries(saved.state.placed).filter(([other]) => other !== cell)),
  });
  keepInView(".crossword .bank");
}

/**
 * Then the next empty blank is chosen, of the same word if it has one.
 * @param {Api["Crossword"]} puzzle
 * @param {number} index In the bank.
 */
export function place(puzzle, index, cell = saved.state.chosen) {
  if (cell) {
    const placed = {
      ...Object.fromEntries(Object.entries(saved.state.placed).filter(([, other]) => other !== index)),
      [cell]: index,
    };
    const empty = blanksOf(puzzle).filter((blank) => !(blank in placed));
    const near = puzzle.cells
      .map((run) => run.map(String))
      .filter((run) => run.includes(cell))
      .flat();
    saved.change({ placed, chosen: near.find((blank) => empty.includes(blank)) ?? empty[0] ?? null });
    keepInView(".crossword .notice");
  }
}

/** @param {Api["Crossword"]} puzzle */
export function hint(puzzle) {
  const { chosen, placed } = saved.state;
  const open = unsolved(puzzle);
  const cell = open.find((blank) => blank === chosen) ?? open[0];
  const settled = Object.keys(placed)
    .filter((blank) => !open.includes(blank))
    .map((blank) => placed[blank]);
  const fits = puzzle.bank.flatMap((character, index) =>
    character === markAt(puzzle.solution, cell) && !settled.includes(index) ? [index] : [],
  );
  place(puzzle, fits.find((index) => !Object.values(placed).includes(index)) ?? fits[0], cell);
}

export function leave() {
  saved.step({ puzzle: null, placed: {}, chosen: null }, { key: "page.left-puzzle" });
  keepInView(".masthead");
}
