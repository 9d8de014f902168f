// A worksheet for a class, as a Word file or a page to print.

import { Failure } from "../core/failure.js";
import { explain, say } from "../core/language.js";
import { Saved } from "../core/saved.js";
import { chooseTerms } from "../crossword/view.js";
import { chooseKind } from "../quiz/view.js";
import { box, button, checkbox, complaint, faint, select, textBox } from "../ui/controls.js";
import { paperAsText, Saving } from "../ui/saving.js";
import { drawSelection, selection } from "../ui/selection.js";
import { chooseRule } from "../ui/words.js";
import { h } from "../vendor/preact.js";

/** @import {Api, Call, Request} from "../core/transport.js" */
/** @typedef {typeof COLUMNS[number]} Column */

const CONTENTS = /** @type {const} */ (["quiz", "crossword", "chain", "list"]);
const COLUMNS = /** @type {const} */ (["word", "pinyin", "meaning", "example", "english", "similar", "notes"]);
const HIDDEN = /** @type {const} */ (["", "word", "pinyin", "meaning"]);
const COUNTS = [1, 2, 4, 5, 10, 20, 30, 50];

const saved = new Saved("paper", {
  content: /** @type {typeof CONTENTS[number]} */ ("quiz"),
  title: "",
  pinyin: false,
  kind: /** @type {Api["QuestionKind"] | ""} */ (""),
  difficulty: /** @type {"easy" | "medium" | "hard"} */ ("easy"),
  words: 8,
  rule: /** @type {"sound" | "char"} */ ("sound"),
  counts: { quiz: 20, crossword: 2, chain: 10, list: 20 },
  columns: /** @type {Column[]} */ (["word", "pinyin", "meaning"]),
  hidden: /** @type {typeof HIDDEN[number]} */ (""),
});
const saving = new Saving({ isOfInput: true });

/**
 * A list of one's own is taken whole.
 * @param {Call} call
 */
async function drawnWords(call) {
  const { content, counts } = saved.state;
  const { list, find = { tier: 2 } } = await selection(call);
  const words = list ?? (await call("find", { ...find, random: counts[content] })).map((entry) => entry.word);
  return words.length > 0 ? words : Promise.reject(new Failure({ code: "too-few", most: 0 }));
}

/**
 * @param {Call} call
 * @returns {Promise<Request<"paper">>}
 */
async function contents(call) {
  const { content, kind, difficulty, words, rule, counts, columns, hidden } = saved.state;
  if (content === "quiz") {
    return { quiz: { count: counts.quiz, kinds: kind ? [kind] : [], ...(await selection(call)) } };
  }
  if (content === "crossword") {
    return { crossword: { difficulty, words, ...(await selection(call)) }, count: counts.crossword };
  }
  const table = {
    columns: COLUMNS.filter((column) => columns.includes(column) || column === hidden),
    hide: hidden ? [hidden] : [],
  };
  if (content === "list") {
    return { words: await drawnWords(call), ...table };
  }
  const { list, find } = await selection(call);
  const terms =
    list || Object.keys(find ?? {}).length > 1 || find?.theme
      ? { through: await drawnWords(call) }
      : { count: counts.chain, tier: find?.tier };
  const { chain, unlinked = [] } = await call("solitaire/chain", { rule, ...terms });
  return chain.length > 0
    ? { chain, ...table }
    : Promise.reject(new Failure({ code: unlinked.length > 0 ? "unlinked" : "no-chain", unlinked }));
}

/** @param {"docx" | "html"} format */
function save(format) {
  const { content, pinyin } = saved.state;
  const title = saved.state.title.trim() || say(`paper.title.${content}`);
  saving.save(
    `${title}.${format}`,
    async (call) => call("paper", { ...(await contents(call)), format, title, pinyin }),
    async (call) => paperAsText(call, { ...(await contents(call)), title }),
  );
}

function drawColumns() {
  const { columns, hidden } = saved.state;
  /** @param {Column} column */
  const choose = (column) =>
    checkbox(say(`column.${column}`), columns.includes(column), (isOn) =>
      saved.change({ columns: isOn ? [...columns, column] : columns.filter((other) => other !== column) }),
    );
  return [
    box("bar", COLUMNS.map(choose)),
    select(
      say("page.to-fill-in"),
      HIDDEN,
      (column) => say(column ? `column.${column}` : "page.nothing"),
      hidden,
      (chosen) => saved.change({ hidden: chosen }),
    ),
  ];
}

function draw() {
  const { content, title, pinyin, kind, rule, counts } = saved.state;
  const formats = /** @type {const} */ (["docx", "html"]);
  return box(
    "card stack narrow",
    h("h2", null, say("page.tab.paper")),
    box(
      "stack tight setup",
      select(
        say("page.content"),
        CONTENTS,
        (each) => say(`paper.title.${each}`),
        content,
        (chosen) => saved.change({ content: chosen }),
      ),
      drawSelection(),
      select(say("page.how-many"), COUNTS, String, counts[content], (count) =>
        saved.change({ counts: { ...counts, [content]: count } }),
      ),
      content === "quiz" && chooseKind(kind, (chosen) => saved.change({ kind: chosen })),
      content === "crossword" && chooseTerms(saved.state, (change) => saved.change(change)),
      content === "chain" && chooseRule(["sound", "char"], rule, (chosen) => saved.change({ rule: chosen })),
      ["chain", "list"].includes(content) && drawColumns(),
      textBox(say("page.ask-title"), title, (typed) => saved.change({ title: typed })),
      checkbox(say("page.with-pinyin"), pinyin, (chosen) => saved.change({ pinyin: chosen })),
    ),
    box("refused", complaint(saving.refusal && explain(saving.refusal, "paper"))),
    box(
      "bar",
      formats.map((format) =>
        button(say(`page.download.${format}`), () => save(format), { class: "primary", disabled: saving.isUnderWay }),
      ),
    ),
    faint(say("page.each-is-new")),
    saving.draw(),
  );
}

/** @type {import("../ui/frame.js").Screen} */
export const paper = { draw, leave: () => saving.cancel() };
