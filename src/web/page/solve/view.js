// The solver's board, with its advice beside it.

import { keepInView } from "../core/attention.js";
import { explain, say } from "../core/language.js";
import { box, button, checkbox, complaint, faint, section, textField, undoNotice } from "../ui/controls.js";
import { chooseSymbols, drawBareTiles, drawLegend, drawTiles } from "../ui/tiles.js";
import { h } from "../vendor/preact.js";
import { drawAdvice, drawVerdicts } from "./advice.js";
import * as solver from "./controller.js";

/** @import {Row} from "./rows.js" */

const { saved } = solver;
const QUIET = { class: "quiet" };

/** @param {number | "hint"} what */
function drawField(what) {
  const { refusal, isUnderWay } = solver.entering;
  const field = what === "hint" ? "hint" : "guess";
  const options = {
    prompt: say(`page.ask-${field}`),
    action: say("page.ok"),
    send: solver.enter,
    disabled: isUnderWay,
  };
  return (
    solver.asking() === what &&
    box("stack dock", textField(solver.draft, options), complaint(refusal && explain(refusal, field)))
  );
}

/** @param {Row | null} row */
function drawMarks(row) {
  const tiles = row && solver.tilesOf(row);
  if (!tiles) {
    return drawBareTiles(row?.word);
  }
  const isOfOtherSpelling = row.symbols && row.symbols !== saved.state.symbols;
  const hasUnknown = tiles.marked.some((tile) => tile.parts.some((part) => !part.mark));
  return [
    drawTiles(tiles.marked, (place, index) => solver.tap(row, tiles.bare, place, index)),
    hasUnknown &&
      faint(
        isOfOtherSpelling
          ? say("page.other-spelling", { symbols: say(`page.symbols.${row.symbols}`) })
          : say("page.unknown-marks"),
      ),
  ];
}

/**
 * @param {Row} row
 * @param {number} index
 */
function drawRow(row, index) {
  const caption = box(
    "row-caption",
    h("span", null, say("page.row", { number: index + 1 })),
    button(say("page.replace"), () => solver.toggleAsking(row.id), QUIET),
    button(say("page.remove"), () => solver.remove(row), QUIET),
  );
  return h("div", { class: "row", key: row.id, "data-row": row.id }, caption, drawField(row.id), drawMarks(row));
}

/**
 * @param {Row | null} row
 * @param {string} title
 */
function drawPending(row, title) {
  const id = solver.pendingId();
  const replace = button(say(row ? "page.replace" : "page.type-guess"), () => solver.toggleAsking(id), QUIET);
  const caption = box("row-caption", h("span", null, title), replace);
  return h("div", { class: "row pending", key: id, "data-row": id }, caption, drawField(id), drawMarks(row));
}

/**
 * @param {Row | null} row
 * @param {ReturnType<typeof solver.currentAdvice>} weighed
 */
function titleOfPending(row, { advice, isStale, hasFailed }) {
  if (row && !isStale) {
    return say(row.word === advice?.guess ? "page.suggested" : "page.own-guess");
  }
  if (saved.state.pending) {
    return say("page.own-guess");
  }
  return say(hasFailed || !isStale ? "page.no-suggestion" : "page.thinking");
}

/** @param {Row | null} pending */
function drawActions(pending) {
  const { rows, hints, past, future } = saved.state;
  const isBlank = rows.length + hints.length === 0 && !saved.state.pending;
  const chips = hints.map((hint) =>
    button(`${hint} ✕`, () => solver.removeHint(hint), { key: hint, "aria-label": say("page.remove-hint", { hint }) }),
  );
  return box(
    "stack tight solve-actions",
    pending && drawLegend(),
    pending && button(say("page.confirm"), () => solver.confirm(pending), { class: "primary" }),
    chips.length > 0 && box("bar centred", faint(say("page.games-hints")), chips),
    box(
      "bar centred snug",
      button(say("page.step-back"), () => solver.travel("undo"), { ...QUIET, disabled: past.length === 0 }),
      button(say("page.step-forward"), () => solver.travel("redo"), { ...QUIET, disabled: future.length === 0 }),
      button(say("page.add-hint"), () => solver.toggleAsking("hint"), QUIET),
      button(say("page.restart"), solver.restart, { ...QUIET, disabled: isBlank }),
    ),
    drawField("hint"),
  );
}

function draw() {
  const { rows, hints, symbols, strict } = saved.state;
  const weighed = solver.currentAdvice();
  const { advice, isStale } = weighed;
  const pending = advice?.won ? null : solver.pendingRow(advice);
  /** @type {import("../ui/controls.js").Content[]} */
  const board = [...rows.map(drawRow), !advice?.won && drawPending(pending, titleOfPending(pending, weighed))];
  const discarded = solver.currentNotice();
  const undo = undoNotice(discarded, () => solver.travel("undo"));
  const options = box(
    "bar spread",
    chooseSymbols(symbols, (chosen) => saved.change({ symbols: chosen })),
    checkbox(say("page.strict"), strict, (checked) => saved.change({ strict: checked })),
  );
  const steps = say("page.solve-steps")
    .split("\n")
    .map((step) => h("li", null, step));
  const faded = isStale ? " stale" : "";
  const panel =
    rows.length + hints.length > 0
      ? box(`stack${faded}`, advice && drawAdvice(advice))
      : section(say("page.how"), h("ol", { class: "steps" }, steps));
  board.splice(
    discarded.notice?.place ?? 0,
    0,
    undo && h("div", { key: "undo", class: discarded.isSpent ? "spent" : "" }, undo),
  );
  return box(
    "columns",
    box(
      "stack tight",
      options,
      box("board", board),
      box(`verdicts${faded}`, advice && drawVerdicts(advice, isStale)),
      drawActions(pending),
    ),
    panel,
  );
}

/** @type {import("../ui/frame.js").Screen} */
export const solve = { draw, open: () => keepInView(".row.pending") };
