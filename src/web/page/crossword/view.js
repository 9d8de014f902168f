// The form that makes a crossword, and its grid above its bank.

import { explain, say, script } from "../core/language.js";
import { ask } from "../core/questions.js";
import { box, button, complaint, faint, notice, select, undoNotice } from "../ui/controls.js";
import { openEntry } from "../ui/entry.js";
import { drawSelection } from "../ui/selection.js";
import { wordItem } from "../ui/words.js";
import { h } from "../vendor/preact.js";
import * as board from "./controller.js";
import { drawGrid } from "./grid.js";

/** @import {Api} from "../core/transport.js" */
/** @typedef {Pick<board.State, "difficulty" | "words">} Terms */

const DIFFICULTIES = /** @type {const} */ (["easy", "medium", "hard"]);
const SIZES = [3, 5, 8, 12];

const { saved, making } = board;

/**
 * @param {Terms} terms
 * @param {(change: Partial<Terms>) => void} change
 */
export function chooseTerms(terms, change) {
  return [
    select(
      say("page.difficulty"),
      DIFFICULTIES,
      (each) => say(`page.difficulty.${each}`),
      terms.difficulty,
      (difficulty) => change({ difficulty }),
    ),
    select(say("page.idiom-count"), SIZES, String, terms.words, (words) => change({ words })),
  ];
}

function drawSetup() {
  return [
    undoNotice(saved, () => {
      making.cancel();
      saved.undo();
    }),
    box(
      "card stack",
      h("h2", null, say("page.tab.crossword")),
      box(
        "stack tight setup",
        chooseTerms(saved.state, (change) => saved.change(change)),
        drawSelection(),
      ),
      complaint(making.refusal && explain(making.refusal, "search")),
      button(say("page.start"), board.start, { class: "primary", disabled: making.isUnderWay }),
    ),
  ];
}

/** @param {Api["Crossword"]} puzzle */
function drawSolved({ words }) {
  const items = (ask("gloss", { words }).answer ?? []).map((gloss) => wordItem(gloss, "", () => openEntry(gloss.word)));
  return [
    notice(
      "good",
      say("page.filled"),
      button(say("page.next"), board.start, { class: "primary", disabled: making.isUnderWay }),
    ),
    complaint(making.refusal && explain(making.refusal, "search")),
    h("ol", { class: "card words" }, items),
  ];
}

/** @param {Api["Crossword"]} puzzle */
function drawPuzzle(puzzle) {
  const { placed, chosen } = saved.state;
  const open = board.unsolved(puzzle);
  const isFull = board.blanksOf(puzzle).every((cell) => cell in placed);
  const grid = drawGrid(puzzle.grid, (row, column) => {
    const cell = String([row, column]);
    const character = puzzle.bank[placed[cell]];
    const label = `${say("page.blank-at", { row: row + 1, column: column + 1 })} ${character ?? ""}`;
    const mark = isFull ? (open.includes(cell) ? "wrong" : "right") : undefined;
    const attributes = {
      "aria-pressed": cell === chosen,
      "aria-label": label,
      "data-mark": mark,
      "data-repeats": true,
    };
    return button(character, () => open.length > 0 && board.choose(cell), attributes);
  });
  const bank = puzzle.bank.map((character, index) =>
    button(character, () => board.place(puzzle, index), {
      disabled: Object.values(placed).includes(index),
      lang: script(),
    }),
  );
  return [
    box("bar spread", faint(say("page.tap-a-blank")), button(say("page.other-terms"), board.leave, { class: "quiet" })),
    grid,
    open.length === 0
      ? drawSolved(puzzle)
      : [
          isFull && notice("warning", say("page.some-wrong", { count: open.length })),
          box("bar centred bank", bank),
          box(
            "bar centred",
            button(say("page.hint"), () => board.hint(puzzle)),
          ),
        ],
  ];
}

function draw() {
  const { puzzle } = saved.state;
  return box("stack tight narrow", puzzle ? drawPuzzle(puzzle) : drawSetup());
}

/** @type {import("../ui/frame.js").Screen} */
export const crossword = { draw, leave: () => making.cancel() };
