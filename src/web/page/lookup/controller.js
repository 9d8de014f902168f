// Looking up idioms, making a chain, and taking either list away.

import { keepInView, moveFocus } from "../core/attention.js";
import { Errand } from "../core/errand.js";
import { say } from "../core/language.js";
import { closeLayer, openLayer, whenBackCloses } from "../core/layers.js";
import { hasCode } from "../core/transport.js";
import { paperAsText, Saving } from "../ui/saving.js";
import { ALL_IDIOMS } from "../ui/words.js";
import { conditions, draft, saved, searchAnew } from "./search.js";

/** @import {Call, Request} from "../core/transport.js" */
/** @import {Tier} from "../ui/words.js" */
/** @import {State} from "./search.js" */
/** @typedef {{rule: State["rule"], count: number, tier: Tier}} Terms */

export const CHAIN_LENGTHS = [5, 10, 20, 50];

export const chaining = new Errand({ isOfInput: true });
export const downloading = new Saving({ isOfInput: true });

/** @type {{from: string | null, terms: Terms, remedies: Partial<Terms>[]} | null} The chain that could not be made. */
let failedChain = null;

/** @param {Partial<State>} change */
export function search(change = {}) {
  // A chain that was put away is offered back until the search after.
  if (saved.state.chain.length === 0) {
    saved.change({ chain: [] });
  }
  closeChain();
  searchAnew(change);
  keepInView(".field");
}

/** @returns {Terms} */
export function terms() {
  const { chain, rule, count, tier, chainTier } = saved.state;
  return { rule, count, tier: chain.length > 0 ? (chainTier ?? tier) : tier };
}

export function lastFailure() {
  return failedChain;
}

/**
 * The looser terms under which there is a chain, each changing as little as it can.
 * @param {Call} call
 * @param {string | null} from
 * @param {Terms} failed
 */
async function remediesFor(call, from, failed) {
  const [shortest] = CHAIN_LENGTHS;
  /** @type {Partial<Terms>[]} */
  const changes = [{ rule: "sound" }, { tier: ALL_IDIOMS }, { count: shortest }, { rule: "sound", tier: ALL_IDIOMS }];
  const found = await Promise.all(changes.map((change) => call("solitaire/chain", { from, ...failed, ...change })));
  const working = changes.filter((_, index) => found[index].chain.length > 0);
  return working.filter((change, index) => index === 0 || Object.keys(change).length === 1);
}

/**
 * The terms are saved only with a chain, so that the controls always describe what is shown.
 * @param {(call: Call) => Promise<string | null>} findStart
 * @param {Terms} wanted
 */
function makeChainBy(findStart, wanted) {
  failedChain = null;
  keepInView(".outcome");
  chaining.start(async (call) => {
    const from = await findStart(call);
    const { chain } = await call("solitaire/chain", { from, ...wanted });
    if (chain.length === 0) {
      failedChain = { from, terms: wanted, remedies: await remediesFor(call, from, wanted) };
      moveFocus(".outcome button");
      return keepInView(".outcome");
    }
    const notice = saved.state.chain.length > 0 ? { key: "page.chain-replaced" } : undefined;
    saved.step({ chain, rule: wanted.rule, count: wanted.count, chainTier: wanted.tier }, notice);
    openLayer("chain");
    keepInView(".masthead", ".words > :first-child");
  });
}

/**
 * @param {string | null} from
 * @param {Partial<Terms>} change
 */
export function makeChain(from, change = {}) {
  makeChainBy(async () => from, { ...terms(), ...change });
}

/** It starts from the idiom that is typed, or else from the first that the text finds. */
export function makeChainFromText() {
  const text = draft.text.trim();
  makeChainBy(async (call) => {
    if (text === "") {
      return null;
    }
    const typed = await call("show", { word: text }).catch((error) =>
      hasCode(error, "invalid-word") ? null : Promise.reject(error),
    );
    if (typed?.word && !typed.from_phrases) {
      return typed.word;
    }
    return (await call("find", { ...conditions(text), limit: 1 }))[0]?.word ?? text;
  }, terms());
}

export function closeChain() {
  const [first] = saved.state.chain;
  failedChain = null;
  chaining.cancel();
  closeLayer("chain");
  if (first) {
    saved.step({ chain: [] }, { key: "page.chain-closed" });
    keepInView(".masthead");
  }
}

whenBackCloses("chain", closeChain);

export function undo() {
  failedChain = null;
  chaining.cancel();
  saved.undo();
  openLayer("chain");
}

/** @param {Request<"export">} request */
export function download(request) {
  const { words, find } = request;
  downloading.save(
    `${say("page.file-name")}.${request.format}`,
    (call) => call("export", request),
    (call) => paperAsText(call, { words, find }),
  );
}
