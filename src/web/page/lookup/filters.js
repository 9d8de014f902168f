// The controls that narrow a search, and what to try when it finds nothing.

import { say } from "../core/language.js";
import { closeLayer, layer, openLayer } from "../core/layers.js";
import { ask } from "../core/questions.js";
import { box, button, select } from "../ui/controls.js";
import { chooseTheme, chooseTier } from "../ui/words.js";
import { h } from "../vendor/preact.js";
import { makeChainFromText, search } from "./controller.js";
import { conditions, saved, UNFILTERED } from "./search.js";

const WAYS_TO_SEARCH = /** @type {const} */ (["pattern", "about", "meaning"]);
const SENTIMENTS = /** @type {const} */ (["", "positive", "negative", "neutral"]);
const SHAPES = ["", "AABB", "ABAC", "ABCC", "AABC", "ABCB", "ABCA", "ABBC"];

function drawKinds() {
  const { theme, sentiment, shape, label } = saved.state;
  const labels = ["", ...(ask("labels", {}).answer ?? []).map((each) => `${each.label}=${each.value}`)];
  const nameOfLabel = (/** @type {string} */ each) => each.replace("=", " ") || say("page.any");
  const nameOfSentiment = (/** @type {string} */ each) => say(each ? `page.sentiment.${each}` : "page.any");
  return box(
    "bar",
    chooseTheme(theme, (chosen) => search({ theme: chosen })),
    select(say("page.filter.sentiment"), SENTIMENTS, nameOfSentiment, sentiment, (chosen) =>
      search({ sentiment: chosen }),
    ),
    select(
      say("page.filter.shape"),
      SHAPES,
      (each) => each || say("page.any"),
      shape,
      (chosen) => search({ shape: chosen }),
    ),
    (labels.length > 1 || label) &&
      select(say("page.filter.label"), labels, nameOfLabel, label, (chosen) => search({ label: chosen })),
  );
}

export function drawFilters() {
  const { by, tier, theme, sentiment, shape, label } = saved.state;
  // A filter that is in force is never out of sight.
  const isFiltered = Boolean(theme || sentiment || shape || label);
  const isOpen = isFiltered || layer("kinds") !== undefined;
  const close = () => {
    closeLayer("kinds");
    search({ ...UNFILTERED, tier });
  };
  return [
    box(
      "bar",
      select(
        say("page.by"),
        WAYS_TO_SEARCH,
        (way) => say(`page.by.${way}`),
        by,
        (way) => search({ by: way }),
      ),
      chooseTier(tier, (chosen) => search({ tier: chosen })),
      button(say(isFiltered ? "page.clear-kinds" : "page.kinds"), isOpen ? close : () => openLayer("kinds"), {
        "aria-expanded": isOpen,
      }),
      button(say("page.make-chain"), makeChainFromText),
    ),
    isOpen && drawKinds(),
  ];
}

export function drawNoMatch() {
  const { by, text } = saved.state;
  const near = ask("find/near", conditions()).answer;
  const lifts = Object.entries(UNFILTERED).flatMap(([field, any]) => {
    const count = near?.hidden_by.find((hiding) => hiding.field === field)?.idioms;
    const values = { filter: say(`page.filter.${field}`), count };
    return count ? [button(say("page.without-filter", values), () => search({ [field]: any }))] : [];
  });
  const suggestions = near?.suggestions.map((word) => button(word, () => search({ text: word }))) ?? [];
  return box(
    "card stack tight centred",
    h("p", { class: "faint", role: "status" }, say(suggestions.length > 0 ? "page.no-match-but" : "page.no-match")),
    box(
      "bar centred",
      suggestions,
      lifts,
      text && by !== "about" && button(say("page.search-about"), () => search({ by: "about" })),
    ),
  );
}
