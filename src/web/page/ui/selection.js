// Which idioms the puzzles and the worksheets are drawn from. All of them share the choice.

import { Failure } from "../core/failure.js";
import { say } from "../core/language.js";
import { ask } from "../core/questions.js";
import { Saved } from "../core/saved.js";
import { conditions } from "../lookup/search.js";
import { faint, select, textBox } from "./controls.js";
import { chooseTheme } from "./words.js";

/** @import {Call} from "../core/transport.js" */

const SOURCES = /** @type {const} */ (["usual", "school", "theme", "search", "list"]);

const saved = new Saved("selection", { source: /** @type {typeof SOURCES[number]} */ ("usual"), theme: "", text: "" });

/** @param {{word: string}[]} matches */
const distinct = (matches) => [...new Set(matches.map((match) => match.word))];

/**
 * As a request takes it.
 * @param {Call} call
 * @returns {Promise<{find?: import("../core/transport.js").Request<"find">, list?: string[]}>}
 */
export async function selection(call) {
  const { source, theme, text } = saved.state;
  if (source !== "list") {
    return {
      usual: {},
      school: { find: { tier: /** @type {const} */ (1) } },
      theme: { find: { theme: theme ? [theme] : [] } },
      search: { find: conditions() },
    }[source];
  }
  const list = distinct((await call("scan", { text })).matches);
  // No list at all would mean every idiom.
  return list.length > 0 ? { list } : Promise.reject(new Failure({ code: "too-few", most: 0 }));
}

export function drawSelection() {
  const { source, theme, text } = saved.state;
  const listed = source === "list" && text.trim() && ask("scan", { text }, { isOfInput: true }).answer;
  const found = source === "search" && ask("count", conditions(), { isOfInput: true }).answer;
  return [
    select(
      say("page.source"),
      SOURCES,
      (each) => say(`page.source.${each}`),
      source,
      (chosen) => saved.change({ source: chosen }),
    ),
    source === "theme" && chooseTheme(theme, (chosen) => saved.change({ theme: chosen })),
    source === "list" && textBox(say("page.ask-list"), text, (typed) => saved.change({ text: typed }), 4),
    listed && faint(say("page.recognised", { count: distinct(listed.matches).length })),
    found && faint(say("page.matches", { count: found.idioms })),
  ];
}
