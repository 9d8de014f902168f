// A quiz. The page keeps its questions and the choices made, and miti remembers what was missed.

import { keepInView } from "../core/attention.js";
import { Errand } from "../core/errand.js";
import { ownRoom, randomLabel } from "../core/learner.js";
import { Saved } from "../core/saved.js";
import { hasCode } from "../core/transport.js";
import { selection } from "../ui/selection.js";

/** @import {Api} from "../core/transport.js" */
/**
 * @typedef {object} State
 * @property {Api["QuestionKind"] | ""} kind Of the next quiz; empty for all.
 * @property {Api["Question"][]} questions
 * @property {string[]} chosen
 * @property {number} place Of the question that is shown.
 * @property {Attempt[]} unsent
 * @property {number} sent
 */
/** @typedef {{word: string, kind: Api["QuestionKind"], correct: boolean, attempt: string}} Attempt */

export const KINDS = /** @type {const} */ (["", "meaning", "cloze", "blank", "spelling", "reading", "opposite"]);
const USUAL_COUNT = 10;

/** @type {State} */
const FRESH = { kind: "", questions: [], chosen: [], place: 0, unsent: [], sent: 0 };
export const saved = new Saved("quiz", FRESH);
export const setting = new Errand({ isOfInput: true });
const recording = new Errand();

export function start(count = USUAL_COUNT) {
  const { kind } = saved.state;
  keepInView(".quiz .complaint");
  setting.start(async (call) => {
    const request = { count, kinds: kind ? [kind] : [], review: true, room: ownRoom(), ...(await selection(call)) };
    saved.change({ questions: (await call("quiz", request)).questions, chosen: [], place: 0 });
    keepInView(".masthead", ".quiz .choices");
  });
}

/** Each answer has a mark of its own, so sending it twice counts once. */
export function record() {
  recording.start(async (call) => {
    for (const attempt of saved.state.unsent) {
      // An idiom that has left the dictionary cannot come back.
      await call("quiz/answer", { ...attempt, room: ownRoom() }).catch(
        (error) => hasCode(error, "unknown-word") || Promise.reject(error),
      );
      const { unsent, sent } = saved.state;
      saved.change({ unsent: unsent.filter((other) => other.attempt !== attempt.attempt), sent: sent + 1 });
    }
  });
}

export function showLatest() {
  keepInView(".quiz .choices", ".quiz .dock");
}

/** @param {string} choice */
export function choose(choice) {
  const { questions, chosen, place, unsent } = saved.state;
  if (chosen.length === place) {
    const { word, kind, answer } = questions[place];
    saved.change({
      chosen: [...chosen, choice],
      unsent: [...unsent, { word, kind, correct: choice === answer, attempt: randomLabel() }],
    });
    record();
    showLatest();
  }
}

export function next() {
  saved.change({ place: saved.state.chosen.length });
  keepInView(".masthead", ".quiz .choices");
}

export function leave() {
  saved.step({ questions: [], chosen: [], place: 0 }, { key: "page.left-quiz" });
  keepInView(".masthead");
}
