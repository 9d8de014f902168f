// The dialog with all that is known of a word. Safari has `<dialog>` only from 15.4, so this one is built.

import { letGo, moveFocus } from "../core/attention.js";
import { say, script } from "../core/language.js";
import { closeLayer, layer, openLayer } from "../core/layers.js";
import { ask } from "../core/questions.js";
import { h } from "../vendor/preact.js";
import { box, button, faint } from "./controls.js";
import { spelled } from "./words.js";

/** @import {Api} from "../core/transport.js" */
/** @import {Content} from "./controls.js" */

/** @param {string} word */
export function openEntry(word) {
  letGo();
  openLayer("entry", word);
}

export function closeEntry() {
  closeLayer("entry");
}

export function wordOfEntry() {
  return layer("entry")?.toString();
}

/**
 * Takes the focus when it opens, and gives it back to its word.
 * @param {HTMLElement | null} dialog
 */
function holdFocus(dialog) {
  // The dialog is not in the document until the drawing is over.
  moveFocus(".entry .contents");
  const word = dialog?.getAttribute("aria-label") ?? "";
  return () => moveFocus(`[data-word="${CSS.escape(word)}"] button`);
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const dialog = /** @type {HTMLElement} */ (event.currentTarget);
  const buttons = Array.from(dialog.querySelectorAll("button"));
  if (event.key === "Escape") {
    closeEntry();
  } else if (event.key === "Tab") {
    event.preventDefault();
    const order = event.shiftKey ? buttons.reverse() : buttons;
    order[(order.findIndex((each) => each === event.target) + 1) % order.length].focus();
  }
}

/**
 * @param {Api["Page"]} page
 * @param {Api["Gloss"]} gloss
 */
function drawFacts(page, gloss) {
  /** @param {string[]} words */
  const links = (words) =>
    words.length > 0 && words.map((word) => button(word, () => openEntry(word), { class: "link", lang: script() }));
  const traits = [
    page.sentiment && say(`page.sentiment.${page.sentiment}`),
    page.tier && say(`page.tier.${page.tier}`),
  ];
  const facts = Object.entries({
    misspelt: page.misspelling_of && links([page.misspelling_of]),
    meaning: gloss.explanation,
    plain: page.plain_meaning !== gloss.explanation && page.plain_meaning,
    english: page.english !== gloss.explanation && page.english,
    example: page.example,
    source: page.derivation,
    similar: links(page.similar),
    opposite: links(page.opposite),
    themes: page.themes.join(" · "),
    labels: page.labels.map((label) => label.value).join(" · "),
    traditional: page.traditional !== gloss.word && page.traditional,
    zhuyin: page.zhuyin,
    traits: traits.filter(Boolean).join(" · "),
  });
  const rows = facts.map(
    ([name, text]) => text && [h("dt", null, say(`page.fact.${name}`)), h("dd", { "data-fact": name }, text)],
  );
  return [
    h("dl", { class: "facts" }, rows),
    page.plain_meaning && faint(say("page.model-written")),
    !gloss.explanation && faint(say("page.no-meaning")),
  ];
}

/**
 * @param {string} word
 * @param {Content} actions Those of the screen beneath.
 * @returns {(trouble: Content) => Content} It asks at once, and is drawn when it is known what has failed.
 */
export function entryOf(word, actions) {
  const page = ask("show", { word }).answer;
  const gloss = ask("gloss", { words: [word] }).answer?.[0];
  const dialog = { class: "entry", role: "dialog", "aria-modal": true, "aria-label": word, tabIndex: -1 };
  /** @param {Event} event */
  const onClick = (event) => event.target === event.currentTarget && closeEntry();
  return (trouble) =>
    h(
      "div",
      { class: "backdrop", onClick },
      h(
        "div",
        { ...dialog, key: word, ref: holdFocus, onKeyDown },
        trouble,
        h(
          "div",
          { class: "stack contents", tabIndex: -1 },
          spelled(gloss ?? { word }),
          page && gloss && drawFacts(page, gloss),
        ),
        box("bar centred", actions, button(say("page.close"), closeEntry)),
      ),
    );
}
