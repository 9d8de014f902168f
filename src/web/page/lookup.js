// Looking up idioms, making a chain, and taking either list away.

import { call, download, say, taskQueue } from "./api.js";
import { box, button, element, fill, select, textField } from "./dom.js";
import { openEntry } from "./entry.js";
import { load, save } from "./saved.js";
import { chooseTier, wordItem } from "./words.js";

const PAGE_OF_WORDS = 50;
const CHAIN_LENGTHS = [10, 20, 50];

/**
 * @typedef {object} State
 * @property {string} text
 * @property {"pattern" | "meaning"} by
 * @property {import("./words.js").Tier} tier
 * @property {string[]} chain It is shown in place of the search's results.
 * @property {"sound" | "char"} rule
 * @property {number} count
 */

/** @param {HTMLElement} screen */
export function showLookup(screen) {
  /** @type {State} */
  const state = load("lookup", { text: "", by: "pattern", tier: 4, chain: [], rule: "char", count: CHAIN_LENGTHS[0] });

  const alert = element("p", { class: "alert", role: "alert" });
  const results = box("stack");
  const run = taskQueue(alert);

  /** @param {Partial<State>} change */
  function update(change) {
    save("lookup", Object.assign(state, change));
    run(() => (state.chain.length > 0 ? showChain() : showMatches(PAGE_OF_WORDS)));
  }

  /** @param {string} word */
  const open = (word) => () => run(() => openEntry(word, makeChain));

  /**
   * @param {string} title
   * @param {Omit<import("./api.js").Body<"/api/export">, "format">} list
   */
  function heading(title, list) {
    const excel = button(say("page.excel"), () => run(() => download({ ...list, format: "xlsx" })), { class: "quiet" });
    const anki = button(say("page.anki"), () => run(() => download({ ...list, format: "anki" })), { class: "quiet" });
    return box("bar spread", element("h3", { role: "status" }, title), box("bar", excel, anki));
  }

  /** @param {number} shown */
  async function showMatches(shown) {
    const find = { [state.by]: state.text || null, tier: state.tier };
    const entries = await call("/api/find", { ...find, limit: shown + 1 }).catch((error) => {
      fill(results);
      throw error;
    });
    if (entries.length === 0) {
      fill(results, element("p", { class: "card centred faint", role: "status" }, say("page.no-match")));
      return;
    }
    const hasMore = entries.length > shown;
    const items = entries
      .slice(0, shown)
      .map((entry) => wordItem(entry, say(`page.tier.${entry.tier}`), open(entry.word)));
    const title = say(hasMore ? "page.first-matches" : "page.matches", { count: items.length });
    fill(
      results,
      box("card", heading(title, { find }), element("ol", { class: "words" }, items)),
      hasMore && button(say("page.more"), () => run(() => showMatches(shown + PAGE_OF_WORDS))),
    );
  }

  /** @param {string | null} from */
  function makeChain(from) {
    run(async () => {
      const { rule, count, tier } = state;
      const { chain } = await call("/api/solitaire/chain", { from, rule, count, tier });
      if (chain.length === 0) {
        alert.textContent = say("page.no-chain", { count });
      } else {
        update({ chain });
      }
    });
  }

  async function showChain() {
    const glosses = await call("/api/gloss", { words: state.chain });
    const items = glosses.map((gloss, index) => wordItem(gloss, String(index + 1), open(gloss.word)));
    /** @param {Partial<State>} change */
    const remake = (change) => {
      Object.assign(state, change);
      makeChain(state.chain[0]);
    };
    const options = box(
      "bar",
      select(
        say("page.rule"),
        [
          ["char", say("page.rule.char")],
          ["sound", say("page.rule.sound")],
        ],
        state.rule,
        (rule) => remake({ rule }),
      ),
      select(
        say("page.length"),
        CHAIN_LENGTHS.map((count) => [count, String(count)]),
        state.count,
        (count) => remake({ count }),
      ),
      button(say("page.another"), () => remake({})),
    );
    const title = say("page.chain", { count: items.length });
    fill(
      results,
      options,
      box("card", heading(title, { words: state.chain }), element("ol", { class: "words" }, items)),
    );
  }

  const searching = textField(say("page.ask-search"), say("page.search"), (text) => update({ text, chain: [] }));
  searching.input.value = state.text;
  /** @param {Partial<State>} change */
  const searchAgain = (change) => update({ ...change, text: searching.input.value.trim(), chain: [] });
  const filters = box(
    "bar",
    select(
      say("page.by"),
      [
        ["pattern", say("page.by.pattern")],
        ["meaning", say("page.by.meaning")],
      ],
      state.by,
      (by) => searchAgain({ by }),
    ),
    chooseTier(state.tier, (tier) => searchAgain({ tier })),
    button(say("page.make-chain"), () => makeChain(null)),
  );
  fill(screen, box("stack medium", searching.field, filters, alert, results));
  update({});
}
