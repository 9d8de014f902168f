// A game of 成语接龙. The server saves it, and the page remembers only its number.

import { Refusal, call, say, taskQueue } from "./api.js";
import { box, button, checkbox, element, fill, select, textField } from "./dom.js";
import { openEntry } from "./entry.js";
import { load, save } from "./saved.js";
import { chooseTier, meaning, section, spelled } from "./words.js";

/** @typedef {import("./api.js").Api} Api */

const OPPONENTS = /** @type {const} */ (["friendly", "easy", "medium", "best"]);
const RULES = /** @type {const} */ (["sound", "tone", "char"]);
const USUAL_LENGTH = 4;

/**
 * @typedef {object} State
 * @property {number | null} game
 * @property {typeof OPPONENTS[number]} opponent
 * @property {typeof RULES[number]} rule
 * @property {boolean} lenient
 * @property {boolean} onlyFour
 * @property {import("./words.js").Tier} tier
 */

/** @param {HTMLElement} screen */
export function showSolitaire(screen) {
  /** @type {State} */
  const state = load("solitaire", {
    game: null,
    opponent: "friendly",
    rule: "sound",
    lenient: false,
    onlyFour: false,
    tier: 4,
  });
  /** @type {Map<string, Api["Gloss"]>} */
  const glosses = new Map();

  const alert = element("p", { class: "alert", role: "alert" });
  const heading = box("bar spread");
  const chain = element("ol", { class: "chain", "aria-live": "polite" });
  const remarks = element("div", { class: "stack", role: "status" });
  const actions = box("bar centred");
  const run = taskQueue(alert);
  const moving = textField("", say("page.send"), (idiom, input) => {
    run(async () => {
      if (state.game !== null && idiom !== "" && input.value.trim() === idiom) {
        const game = await call("/api/game/play", { game: state.game, idiom });
        input.value = "";
        await goOn(game);
      }
    });
  });
  const table = box("stack medium", heading, chain, box("stack dock", remarks, alert, moving.field, actions));

  /** @param {Partial<State>} change */
  function update(change) {
    save("solitaire", Object.assign(state, change));
  }

  async function start() {
    const { opponent, rule, lenient, onlyFour, tier } = state;
    const game = await call("/api/game/start", {
      second: opponent,
      rule,
      lenient,
      length: onlyFour ? USUAL_LENGTH : null,
      tier: tier < 4 ? tier : null,
    });
    update({ game: game.game });
    await goOn(game);
    moving.input.focus();
  }

  function setUp() {
    update({ game: null });
    const options = box(
      "setup",
      select(
        say("page.opponent"),
        OPPONENTS.map((name) => [name, say(`page.opponent.${name}`)]),
        state.opponent,
        (opponent) => update({ opponent }),
      ),
      select(
        say("page.rule"),
        RULES.map((name) => [name, say(`page.rule.${name}`)]),
        state.rule,
        (rule) => update({ rule }),
      ),
      chooseTier(state.tier, (tier) => update({ tier })),
      checkbox(say("page.lenient"), state.lenient, (lenient) => update({ lenient })),
      checkbox(say("page.only-four"), state.onlyFour, (onlyFour) => update({ onlyFour })),
    );
    const intro = [
      element("h2", {}, say("page.solitaire-title")),
      element("p", { class: "faint" }, say("page.solitaire-rules")),
    ];
    fill(
      screen,
      box(
        "card stack narrow",
        intro,
        options,
        button(say("page.start"), () => run(start), { class: "primary" }),
        alert,
      ),
    );
  }

  /**
   * Draws the game, and has the program move if it is its turn.
   * @param {Api["Game"]} game
   */
  async function goOn(game) {
    await draw(game);
    if (game.winner === null && game.turn.player !== "manual") {
      await draw(await call("/api/game/reply", { game: game.game }));
    }
  }

  /** @param {Api["Game"]} game */
  async function draw(game) {
    const words = game.chain.filter((word) => !glosses.has(word));
    (await call("/api/gloss", { words })).forEach((gloss, index) => glosses.set(words[index], gloss));
    if (!table.contains(alert)) {
      remarks.after(alert);
    }
    if (!table.isConnected) {
      fill(screen, table);
    }
    const opponent = say(`solitaire.player.${game.players[1]}`);
    const terms = [
      say(`page.rule.${game.rule}`),
      game.lenient && say("page.lenient-short"),
      game.length && say("page.only-four"),
      game.tier && say(`page.within-tier.${game.tier}`),
    ];
    fill(
      heading,
      element("span", { class: "faint terms" }, terms.filter(Boolean).join(" · ")),
      button(say("page.new-game"), setUp, { class: "quiet" }),
    );
    chain.querySelectorAll("li").forEach((item, ply) => item.dataset.word !== game.chain[ply] && item.remove());
    game.chain.forEach((word, ply) => chain.children[ply] ?? chain.append(drawMove(word, ply, opponent)));

    moving.field.hidden = game.winner !== null;
    moving.input.placeholder = say("page.ask-move", { next: game.turn.next });
    moving.input.ariaLabel = moving.input.placeholder;
    (game.winner === null ? drawTurn : drawEnding)(game);
    window.scrollTo({ top: document.body.scrollHeight });
  }

  /**
   * @param {string} word
   * @param {number} ply
   * @param {string} opponent
   */
  function drawMove(word, ply, opponent) {
    const gloss = glosses.get(word) ?? { word, pinyin: "", explanation: null };
    const isOwn = ply % 2 === 1;
    const who = isOwn ? say("page.you") : ply === 0 ? say("solitaire.opening") : opponent;
    const onclick = () => run(() => openEntry(word));
    const bubble = element(
      "button",
      { type: "button", class: "bubble", onclick },
      spelled(gloss),
      meaning(gloss.explanation),
    );
    return element(
      "li",
      { class: isOwn && "own", "data-word": word },
      element("span", { class: "faint" }, who),
      bubble,
    );
  }

  /** @param {Api["Game"]} game */
  function drawTurn({ game, chain: words }) {
    const showHint = async () => {
      const { idiom, verdict, common } = await call("/api/game/hint", { game });
      /** @param {string} word */
      const offer = (word) =>
        button(word, () => {
          moving.input.value = word;
          moving.input.focus();
        });
      fill(
        remarks,
        box("notice good bar", say(`page.hint.${verdict}`), [...(idiom ? [idiom] : []), ...common].map(offer)),
      );
    };
    fill(remarks);
    fill(
      actions,
      button(say("page.hint"), () => run(showHint)),
      button(say("page.undo"), () => run(async () => goOn(await call("/api/game/undo", { game }))), {
        disabled: words.length < 2,
      }),
      button(say("page.resign"), () => run(async () => goOn(await call("/api/game/resign", { game })))),
    );
  }

  /** @param {Api["Game"]} game */
  function drawEnding({ game, winner, turn, chain: words, players }) {
    const hasWon = winner === 1;
    const sentences = [
      say(hasWon ? "page.won" : "page.lost", { count: words.length }),
      turn.replies === 0 && say("page.stuck", { next: turn.next }),
      !hasWon && players[1] !== "friendly" && say("page.try-friendly"),
    ];
    const result = element("p", { class: hasWon ? "notice good" : "notice" }, sentences.filter(Boolean).join(" "));
    const showReview = async () => fill(remarks, result, drawReview(await call("/api/solitaire/review", { game })));
    fill(remarks, result);
    fill(
      actions,
      button(say("page.review"), () => run(showReview)),
      button(say("page.again"), () => run(start), { class: "primary" }),
    );
  }

  run(async () => {
    try {
      if (state.game === null) {
        return setUp();
      }
      const game = await call("/api/game/adopt", { game: state.game });
      update({ game: game.game });
      await goOn(game);
    } catch (error) {
      setUp();
      // Another database may be served now, which does not have the game.
      if (!(error instanceof Refusal && error.code === "unknown-game")) {
        throw error;
      }
    }
  });
}

/** @param {Api["GameReview"]} review */
function drawReview({ moves, unsettled }) {
  const slips = moves.filter((move) => move.let_go);
  const items = slips.map(({ ply, player, idiom, better }) => {
    const who = player === "manual" ? say("page.you") : say(`solitaire.player.${player}`);
    return element(
      "li",
      {},
      say("page.let-go", { ply, who, idiom: idiom ?? say("page.resign"), better: better ?? "" }),
    );
  });
  return section(
    say("page.review"),
    items.length > 0 ? element("ul", {}, items) : element("p", {}, say("page.no-slips")),
    unsettled > 0 && element("p", { class: "faint" }, say("page.unsettled", { count: unsettled })),
  );
}
