// Proofreading: a text is pasted in, and comes back with its idioms marked.

import { keepInView } from "../core/attention.js";
import { explain, say } from "../core/language.js";
import { ask } from "../core/questions.js";
import { Saved } from "../core/saved.js";
import { box, button, complaint, notice, textBox, undoNotice } from "../ui/controls.js";
import { openEntry } from "../ui/entry.js";
import { wordItem } from "../ui/words.js";
import { h } from "../vendor/preact.js";

/** @import {Api} from "../core/transport.js" */

const MOST_LISTED = 200;

const saved = new Saved("scan", { text: "", scanned: "" }, { scope: "passing" });

function check() {
  saved.change({ scanned: saved.state.text });
  keepInView(".scan .words > :first-child", ".scan .notice");
}

/**
 * @param {string} text
 * @param {Api["ScanMatch"][]} matches
 */
function drawMarked(text, matches) {
  const characters = [...text];
  const pieces = matches.map(({ start, written, misspelt }, index) => [
    characters.slice(matches[index - 1]?.end ?? 0, start).join(""),
    h("mark", { class: misspelt ? "wrong" : undefined }, written),
  ]);
  return h("p", { class: "card essay" }, pieces, characters.slice(matches[matches.length - 1].end).join(""));
}

/** @param {string} text */
function drawFindings(text) {
  const { answer, refusal } = ask("scan", { text }, { isOfInput: true });
  if (!answer) {
    return complaint(refusal && explain(refusal, "essay"));
  }
  const { matches } = answer;
  const slips = matches.filter((match) => match.misspelt);
  const words = [...new Set([...slips, ...matches].map((match) => match.word))].slice(0, MOST_LISTED);
  const items = (ask("gloss", { words }).answer ?? []).map((gloss, index) => {
    const wrong = [...new Set(slips.filter((slip) => slip.word === words[index]).map((slip) => slip.written))];
    const remark = wrong.length > 0 && h("span", { class: "condition" }, say("page.written-as", { wrong }));
    return wordItem(gloss, "", () => openEntry(gloss.word), remark);
  });
  return [
    notice(slips.length > 0 ? "warning" : "good", say("page.scanned", { idioms: matches.length, slips: slips.length })),
    matches.length > 0 && [h("ol", { class: "card words" }, items), drawMarked(text, matches)],
  ];
}

function draw() {
  const { text, scanned } = saved.state;
  const clear = () => saved.step({ text: "", scanned: "" }, { key: "page.essay-cleared" });
  return box(
    "stack tight medium",
    h("h2", null, say("page.tab.scan")),
    textBox(say("page.ask-essay"), text, (typed) => saved.change({ text: typed }), 7),
    box(
      "bar",
      button(say("page.check"), check, { class: "primary", disabled: text.trim() === "" }),
      button(say("page.clear"), clear, { disabled: text === "" }),
    ),
    undoNotice(saved, () => saved.undo()),
    scanned && box(scanned === text ? "stack tight" : "stack tight stale", drawFindings(scanned)),
  );
}

/** @type {import("../ui/frame.js").Screen} */
export const scan = { draw };
