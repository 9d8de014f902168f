// The dialog with all that is known of a word.

import { call, say } from "./api.js";
import { box, button, element, fill } from "./dom.js";
import { spelled } from "./words.js";

/**
 * @param {string} word
 * @param {(word: string) => void} [chainFrom] Offers to make a chain from it.
 */
export async function openEntry(word, chainFrom) {
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("entry"));
  const [page, [gloss]] = await Promise.all([call("/api/show", { word }), call("/api/gloss", { words: [word] })]);
  /** @type {[string, string | null | undefined][]} */
  const facts = [
    ["misspelt", page.misspelling_of],
    ["meaning", gloss.explanation],
    ["english", page.english === gloss.explanation ? null : page.english],
    ["source", page.derivation],
    ["example", page.example],
    ["similar", page.similar.join("、")],
    ["opposite", page.opposite.join("、")],
    ["traditional", page.traditional],
    ["zhuyin", page.zhuyin],
    ["tier", page.tier && say(`page.tier.${page.tier}`)],
  ];
  const known = facts.filter(([, text]) => text);
  const startChain = () => {
    dialog.close();
    chainFrom?.(gloss.word);
  };
  const content = box(
    "stack",
    spelled(gloss),
    element(
      "dl",
      { class: "facts" },
      known.flatMap(([name, text]) => [element("dt", {}, say(`page.fact.${name}`)), element("dd", {}, text)]),
    ),
    !page.has_meanings && element("p", { class: "faint" }, say("page.no-meanings")),
    box(
      "bar centred",
      chainFrom && button(say("page.chain-from"), startChain),
      button(say("page.close"), () => dialog.close(), { autofocus: true }),
    ),
  );
  fill(dialog, content);
  dialog.setAttribute("aria-label", gloss.word);
  dialog.showModal();
}
