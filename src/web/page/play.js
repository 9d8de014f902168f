// A round of 汉兜 that miti sets.

import { call, say, taskQueue } from "./api.js";
import { chooseSymbols, drawEmptyTiles, drawLegend, drawTiles } from "./board.js";
import { box, button, element, fill, table, textField } from "./dom.js";
import { load, save } from "./saved.js";
import { chooseTier, section, spelled } from "./words.js";

/**
 * @typedef {object} State
 * @property {string | null} answer
 * @property {string[]} guesses
 * @property {number} hints
 * @property {boolean} hasGivenUp
 * @property {import("./board.js").Symbols} symbols
 * @property {import("./words.js").Tier} tier
 */

const NEW_ROUND = { answer: null, guesses: [], hints: 0, hasGivenUp: false };

/** @param {HTMLElement} screen */
export function showPlay(screen) {
  /** @type {State} */
  let state = load("play", { ...NEW_ROUND, symbols: "pinyin", tier: 1 });

  const alert = element("p", { class: "alert", role: "alert" });
  const board = box("board");
  const remarks = element("div", { class: "stack", role: "status" });
  const actions = box("bar centred");
  const run = taskQueue(alert);
  const guessing = textField(say("page.ask-guess"), say("page.guess"), (guess, input) => {
    run(async () => {
      if (guess !== "" && input.value.trim() === guess) {
        await advance({ guesses: [...state.guesses, guess] });
        input.value = "";
      }
    });
  });

  /**
   * If the server refuses the change, the round stays as it was.
   * @param {Partial<State>} change
   */
  async function advance(change) {
    const { answer, guesses, hints, symbols, tier } = { ...state, ...change };
    const round = await call("/api/wordle/play", { answer, guesses, hints, symbols, tier });
    state = { ...state, ...change, answer: round.answer };
    save("play", state);

    const isOver = round.tries_left === 0 || state.hasGivenUp;
    guessing.field.hidden = isOver;
    fill(
      board,
      round.guesses.map((guess) => drawTiles(guess.tiles)),
      !isOver && drawEmptyTiles(),
      !isOver && drawLegend(),
    );
    /** @param {Partial<State>} next */
    const onclick = (next) => () => run(() => advance(next));
    if (isOver) {
      fill(actions, button(say("page.new-round"), onclick(NEW_ROUND), { class: "primary" }));
      await conclude(round);
      return;
    }
    fill(
      actions,
      element("span", { class: "faint" }, say("page.tries-left", { tries: round.tries_left })),
      button(say("page.hint"), onclick({ hints: hints + 1 }), { disabled: round.hints.length < hints }),
      button(say("page.give-up"), onclick({ hasGivenUp: true })),
    );
    fill(
      remarks,
      hints > 0 && element("p", { class: "notice good" }, say("wordle.hint", { hint: round.hints.join(" · ") })),
    );
  }

  /** @param {import("./api.js").Api["Round"]} round */
  async function conclude({ answer, solved, guesses }) {
    const [gloss] = await call("/api/gloss", { words: [answer] });
    const title = solved ? say("page.solved-in", { guesses: guesses.length }) : say("page.answer");
    const result = box(
      "card stack result",
      element("h2", {}, title),
      spelled(gloss),
      gloss.explanation && element("p", {}, gloss.explanation),
    );
    fill(remarks, result);
    const review = await call("/api/wordle/review", { answer, guesses: state.guesses, symbols: state.symbols });
    const rows = review.guesses.map((turn) =>
      [turn.candidates, turn.guess, turn.left, turn.best, turn.left_by_best].map((cell) => cell.toLocaleString()),
    );
    fill(
      remarks,
      result,
      rows.length > 0 && section(say("page.review"), table(say("wordle.review-columns").split("|"), rows, "review")),
    );
  }

  const options = box(
    "bar spread",
    chooseSymbols(state.symbols, (symbols) => run(() => advance({ symbols }))),
    // A round that has begun keeps its answer.
    chooseTier(state.tier, (tier) =>
      run(() => advance(state.guesses.length + state.hints > 0 ? { tier } : { ...NEW_ROUND, tier })),
    ),
  );
  fill(screen, box("stack narrow", options, board, guessing.field, alert, remarks, actions));
  run(() => advance({}));
}
