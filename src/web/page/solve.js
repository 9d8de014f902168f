// Solving a 汉兜 that is played elsewhere: its marks are copied here by tapping.

import { drawAdvice, drawSlip } from "./advice.js";
import { call, say, taskQueue } from "./api.js";
import { chooseSymbols, drawEmptyTiles, drawLegend, drawTiles } from "./board.js";
import { box, button, checkbox, element, fill, textField } from "./dom.js";
import { load, save } from "./saved.js";
import { section } from "./words.js";

/** @typedef {import("./api.js").Api} Api */
/** @typedef {{word: string, tiles: Api["Tile"][]}} Row */

/** A misplaced mark is commoner than an exact one, so it takes the single tap. */
const NEXT_MARK = /** @type {const} */ ({ absent: "elsewhere", elsewhere: "exact", exact: "absent", hidden: "absent" });
const CANDIDATES_SHOWN = 8;

/**
 * @typedef {object} State
 * @property {Row[]} rows The guesses that have been marked.
 * @property {Row | null} pending The one that is being marked.
 * @property {boolean} isOwn Whether the player has chosen or touched it, so that new advice leaves it alone.
 * @property {string[]} hints
 * @property {import("./board.js").Symbols} symbols
 * @property {boolean} strict
 */

/** @param {HTMLElement} screen */
export function showSolve(screen) {
  /** @type {State} */
  const state = load("solve", { rows: [], pending: null, isOwn: false, hints: [], symbols: "pinyin", strict: false });
  /** @type {Api["Advice"] | null} */
  let advice = null;
  /** @type {Row | "hint" | null} What the text field is for. */
  let asking = null;

  const alert = element("p", { class: "alert", role: "alert" });
  const board = box("board");
  const panel = box("stack");
  const run = taskQueue(alert);

  /**
   * @param {string} word
   * @returns {Promise<Row>}
   */
  async function unmarkedRow(word) {
    const tiles = await call("/api/wordle/tiles", { clue: word, symbols: state.symbols });
    tiles.flatMap((tile) => tile.parts).forEach((part) => (part.mark ??= "absent"));
    return { word: tiles.map((tile) => tile.char).join(""), tiles };
  }

  async function advise() {
    draw();
    const { symbols, strict, hints } = state;
    const lines = await Promise.all(
      state.rows.map(({ word, tiles }) => call("/api/wordle/clue", { guess: word, tiles, symbols })),
    );
    advice = await call("/api/wordle/next", {
      clues: lines.map(({ clue }) => clue),
      hints,
      symbols,
      strict,
      top: CANDIDATES_SHOWN,
    });
    if (advice.won) {
      state.pending = null;
    } else if (!state.isOwn || !state.pending) {
      state.pending = advice.guess ? await unmarkedRow(advice.guess) : null;
    }
    draw();
  }

  /**
   * A character in its right place has the right sound too, so its whole tile follows it there and back.
   * @param {Row} row
   * @param {Api["Tile"]} tile
   * @param {Api["TilePart"]} part
   */
  function tap(row, tile, part) {
    const mark = NEXT_MARK[part.mark ?? "hidden"];
    const changed = part.channel === "char" && (mark === "exact" || part.mark === "exact") ? tile.parts : [part];
    changed.forEach((each) => (each.mark = mark));
    state.isOwn ||= row === state.pending;
    draw();
    if (row !== state.pending) {
      run(advise);
    }
  }

  /** @param {Partial<State>} change */
  function update(change) {
    Object.assign(state, change);
    asking = null;
    run(advise);
  }

  /**
   * @param {Row | null} row The one to replace; else the pending one.
   * @param {string} word
   */
  function replace(row, word) {
    run(async () => {
      const replacement = await unmarkedRow(word);
      if (replacement.tiles.length === 0) {
        return;
      }
      const isPending = row === null || row === state.pending;
      update(
        isPending
          ? { pending: replacement, isOwn: true }
          : { rows: state.rows.map((each) => (each === row ? replacement : each)) },
      );
    });
  }

  /** @param {string} hint */
  function addHint(hint) {
    run(async () => {
      // It is kept only if the server understands it.
      await call("/api/wordle/tiles", { clue: `hint ${hint}` });
      update({ hints: [...state.hints, hint] });
    });
  }

  /**
   * The marks on tones and characters carry over. Those on the other spelling's sounds are not known.
   * @param {import("./board.js").Symbols} symbols
   */
  function respell(symbols) {
    run(async () => {
      for (const row of state.rows) {
        const tiles = await call("/api/wordle/tiles", { clue: row.word, symbols });
        tiles.forEach((tile, place) => tile.parts.splice(-2, 2, ...row.tiles[place].parts.slice(-2)));
        row.tiles = tiles;
      }
      advice = null;
      update({ symbols, pending: null, isOwn: false });
    });
  }

  /** @param {Api["Slip"]} slip */
  function correct({ clue, corrected }) {
    run(async () => {
      state.rows[clue - 1].tiles = await call("/api/wordle/tiles", { clue: corrected, symbols: state.symbols });
      await advise();
    });
  }

  /** @param {Row | "hint"} what */
  function ask(what) {
    asking = asking === what ? null : what;
    question.input.value = "";
    question.input.placeholder = say(what === "hint" ? "page.ask-hint" : "page.ask-word");
    question.input.ariaLabel = question.input.placeholder;
    draw();
    question.input.focus();
  }

  const question = textField(
    "",
    say("page.ok"),
    (text) => (asking === "hint" ? addHint(text) : replace(asking, text)),
    "",
  );

  /**
   * @param {Row} row
   * @param {number} index
   */
  function drawRow(row, index) {
    const isPending = row === state.pending;
    const remove = () => update({ rows: state.rows.filter((each) => each !== row) });
    const title = isPending
      ? say(state.isOwn && row.word !== advice?.guess ? "page.own-guess" : "page.suggested")
      : say("page.row", { number: index + 1 });
    const caption = box(
      "row-caption",
      element("span", {}, title),
      button(say("page.replace"), () => ask(row), { class: "quiet", "data-key": `replace-${index}` }),
      !isPending && button(say("page.remove"), remove, { class: "quiet", "data-key": `remove-${index}` }),
    );
    const tiles = drawTiles(row.tiles, { key: String(index), tap: (tile, part) => tap(row, tile, part) });
    return [
      element("div", { class: isPending ? "row pending" : "row" }, caption, tiles),
      asking === row && question.field,
    ];
  }

  function draw() {
    save("solve", state);
    const { rows, pending, hints } = state;
    const slip = advice?.slip;
    const confirm = () => pending && update({ rows: [...rows, pending], pending: null, isOwn: false });
    const standing =
      advice && ["solved", "certain", "unlisted", "unknown"].includes(advice.standing) && advice.standing;
    const isGood = standing === "solved" || standing === "certain";
    fill(
      board,
      [...rows, ...(pending ? [pending] : [])].flatMap(drawRow),
      !advice && !pending && [box("row-caption", say("page.thinking")), drawEmptyTiles()],
      slip && drawSlip(slip, () => correct(slip)),
      standing &&
        element("p", { class: isGood ? "notice good" : "notice", role: "status" }, say(`page.standing.${standing}`)),
      !advice?.won && drawLegend(),
      !advice?.won && button(say("page.confirm"), confirm, { class: "primary", disabled: !pending }),
      box(
        "bar centred",
        hints.map((hint, index) => button(`${hint} ✕`, () => update({ hints: hints.toSpliced(index, 1) }))),
        button(say("page.add-hint"), () => ask("hint"), { class: "quiet" }),
        button(say("page.restart"), () => update({ rows: [], hints: [], pending: null, isOwn: false }), {
          class: "quiet",
        }),
      ),
      asking === "hint" && question.field,
    );
    const steps = say("page.solve-steps")
      .split("\n")
      .map((step) => element("li", {}, step));
    const hasClues = rows.length + hints.length > 0;
    fill(
      panel,
      hasClues && advice
        ? drawAdvice(advice, (word) => replace(null, word))
        : section(say("page.how"), element("ol", { class: "steps" }, steps)),
    );
  }

  const options = box(
    "bar spread",
    chooseSymbols(state.symbols, respell),
    checkbox(say("page.strict"), state.strict, (strict) => update({ strict })),
  );
  fill(screen, box("columns", box("stack", options, board, alert), panel));
  run(advise);
}
