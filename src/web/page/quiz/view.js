// The form that starts a quiz, one question at a time, and the result.

import { explain, say, script } from "../core/language.js";
import { ownRoom } from "../core/learner.js";
import { ask } from "../core/questions.js";
import { box, button, complaint, faint, notice, select, undoNotice } from "../ui/controls.js";
import { openEntry } from "../ui/entry.js";
import { drawSelection } from "../ui/selection.js";
import { meaning, spelled, wordItem } from "../ui/words.js";
import { h } from "../vendor/preact.js";
import * as examiner from "./controller.js";

/** @import {Api} from "../core/transport.js" */

const { saved, setting } = examiner;

/**
 * @param {examiner.State["kind"]} chosen
 * @param {(kind: examiner.State["kind"]) => void} choose
 */
export function chooseKind(chosen, choose) {
  return select(say("page.kind"), examiner.KINDS, (kind) => say(`page.kind.${kind || "all"}`), chosen, choose);
}

function drawRefusal() {
  const { refusal } = setting;
  const most = Number(refusal?.facts.most);
  return (
    refusal && [
      complaint(explain(refusal, "search")),
      most > 0 && button(say("page.set-fewer", { count: most }), () => examiner.start(most)),
    ]
  );
}

function drawSetup() {
  const record = ask("quiz/record", { room: ownRoom() }, { version: saved.state.sent }).answer;
  return [
    undoNotice(saved, () => {
      setting.cancel();
      saved.undo();
    }),
    box(
      "card stack",
      h("h2", null, say("page.tab.quiz")),
      record && record.answered > 0 && faint(say("page.record", { ...record, due: record.due.length })),
      box(
        "stack tight setup",
        chooseKind(saved.state.kind, (kind) => saved.change({ kind })),
        drawSelection(),
      ),
      drawRefusal(),
      button(say("page.start"), examiner.start, { class: "primary", disabled: setting.isUnderWay }),
    ),
  ];
}

/** @param {string} word */
function drawEntry(word) {
  const entry = ask("show", { word }).answer;
  const shown = { word: (script() === "zh-Hant" && entry?.traditional) || word, pinyin: entry?.pinyin };
  return box(
    "card stack tight told",
    button(spelled(shown), () => openEntry(word), { class: "link" }),
    entry && [meaning({ ...entry, word }), faint(entry.example)],
  );
}

/**
 * @param {Api["Question"]} question
 * @param {string | undefined} chosen
 */
function drawQuestion({ kind, prompt, choices, answer, word, review }, chosen) {
  const { place, questions } = saved.state;
  /** @param {string} choice */
  const drawChoice = (choice) => {
    const mark = chosen && (choice === answer ? "right" : choice === chosen ? "wrong" : "other");
    return button(choice, () => examiner.choose(choice), { key: choice, "data-mark": mark, lang: script() });
  };
  const count = [`${place + 1} / ${questions.length}`, review && say("page.missed-before")].filter(Boolean).join(" · ");
  const verdict = say(chosen === answer ? "page.right" : "page.wrong", { answer });
  return [
    box("bar spread", faint(count), button(say("page.stop"), examiner.leave, { class: "quiet" })),
    box(
      "card stack tight",
      faint(say(`quiz.instruction.${kind}`)),
      h("p", { class: `prompt ${kind}`, lang: script() }, prompt),
    ),
    box("choices", choices.map(drawChoice)),
    chosen &&
      box(
        "stack tight dock",
        drawEntry(word),
        notice(
          chosen === answer ? "good" : "warning",
          verdict,
          button(say("page.next"), examiner.next, { class: "primary" }),
        ),
      ),
  ];
}

function drawResult() {
  const { questions, chosen } = saved.state;
  const words = questions
    .filter((question, place) => question.answer !== chosen[place])
    .map((question) => question.word);
  const missed = (ask("gloss", { words }).answer ?? []).map((gloss) =>
    wordItem(gloss, "", () => openEntry(gloss.word)),
  );
  const again = button(say("page.another-quiz"), () => examiner.start(questions.length), {
    class: "primary",
    disabled: setting.isUnderWay,
  });
  return [
    box(
      "card stack tight result",
      h(
        "h2",
        { role: "status" },
        say("page.score", { correct: questions.length - words.length, count: questions.length }),
      ),
      drawRefusal(),
      box("bar centred", again, button(say("page.other-terms"), examiner.leave)),
    ),
    words.length > 0 && box("card", h("h3", null, say("page.comes-back")), h("ol", { class: "words" }, missed)),
  ];
}

function draw() {
  const { questions, chosen, place } = saved.state;
  const body =
    questions.length === 0
      ? drawSetup()
      : place < questions.length
        ? drawQuestion(questions[place], chosen[place])
        : drawResult();
  return box("stack tight narrow", body);
}

/** @type {import("../ui/frame.js").Screen} */
export const quiz = { draw, open: examiner.showLatest, resume: examiner.record, leave: () => setting.cancel() };
