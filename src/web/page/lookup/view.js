// The search, and below it either what it finds or a chain.

import { explain, say } from "../core/language.js";
import { ask } from "../core/questions.js";
import { box, button, complaint, notice, select, textField, undoNotice } from "../ui/controls.js";
import { closeEntry, openEntry } from "../ui/entry.js";
import { chooseRule, chooseTier, wordItem } from "../ui/words.js";
import { h } from "../vendor/preact.js";
import * as library from "./controller.js";
import { drawFilters, drawNoMatch } from "./filters.js";
import { conditions, draft, matches, saved, showMore } from "./search.js";

/** @import {Request} from "../core/transport.js" */
/** @import {Content} from "../ui/controls.js" */

const RULES = /** @type {const} */ (["char", "sound"]);

/**
 * @param {string} title
 * @param {number} count How many idioms a download holds.
 * @param {Omit<Request<"export">, "format">} list
 * @param {Content} items
 */
function drawList(title, count, list, items) {
  const downloads = /** @type {const} */ (["xlsx", "apkg"]).map((format) =>
    button(say(`page.download.${format}`, { count }), () => library.download({ ...list, format }), {
      class: "quiet",
      disabled: library.downloading.isUnderWay,
    }),
  );
  return box(
    "card list",
    box("bar spread snug", h("h3", { role: "status" }, title), box("bar snug", downloads)),
    library.downloading.draw(),
    complaint(library.downloading.refusal && explain(library.downloading.refusal, "paper")),
    h("ol", { class: "words" }, items),
  );
}

function drawMatches() {
  const { entries, count, refusal } = matches();
  if (refusal) {
    return complaint(explain(refusal, "search"));
  }
  if (!entries || count === undefined) {
    return null;
  }
  if (count === 0) {
    return drawNoMatch();
  }
  const hasMore = entries.length < count;
  const items = entries.map((entry) => wordItem(entry, say(`page.tier.${entry.tier}`), () => openEntry(entry.word)));
  const title = say(hasMore ? "page.first-matches" : "page.matches", { count, shown: entries.length });
  return [drawList(title, count, { find: conditions() }, items), hasMore && button(say("page.more"), showMore)];
}

/** @param {string} first */
function drawTerms(first) {
  const { rule, count, tier } = library.terms();
  return box(
    "bar",
    chooseRule(RULES, rule, (chosen) => library.makeChain(first, { rule: chosen })),
    select(say("page.length"), library.CHAIN_LENGTHS, String, count, (chosen) =>
      library.makeChain(first, { count: chosen }),
    ),
    chooseTier(tier, (chosen) => library.makeChain(first, { tier: chosen })),
    button(say("page.another"), () => library.makeChain(first)),
    button(say("page.back-to-list"), library.closeChain, { class: "quiet" }),
  );
}

/** @param {string[]} words */
function drawChain(words) {
  const glosses = ask("gloss", { words }).answer ?? words.map((word) => ({ word }));
  const items = glosses.map((gloss, index) => wordItem(gloss, String(index + 1), () => openEntry(gloss.word)));
  return drawList(say("page.chain", { count: words.length }), words.length, { words }, items);
}

function drawFailure() {
  const failure = library.lastFailure();
  if (!failure) {
    return complaint(library.chaining.refusal && explain(library.chaining.refusal, "search"));
  }
  const { from, terms, remedies } = failure;
  const offers = remedies.map((change) =>
    button(say(`page.remedy.${Object.keys(change).join("-")}`, change), () =>
      library.makeChain(from, { ...terms, ...change }),
    ),
  );
  const described = [say(`page.rule.${terms.rule}`), say(`page.within-tier.${terms.tier}`)];
  const text = say(from ? "page.no-chain-from" : "page.no-chain", { from, count: terms.count, terms: described });
  return notice("warning", text, box("bar", offers));
}

function draw() {
  const { chain, by } = saved.state;
  const field = { prompt: say(`page.ask-${by}`), action: say("page.search"), send: () => library.search() };
  return box(
    "stack tight medium",
    textField(draft, field),
    chain.length > 0 ? drawTerms(chain[0]) : drawFilters(),
    box("outcome", drawFailure() ?? undoNotice(saved, library.undo)),
    chain.length > 0 ? drawChain(chain) : drawMatches(),
  );
}

/** @param {string} word */
function entryActions(word) {
  return button(say("page.chain-from"), () => {
    closeEntry();
    library.makeChain(word);
  });
}

/** @type {import("../ui/frame.js").Screen} */
export const lookup = { draw, entryActions, leave: () => library.chaining.cancel() };
