// Taking something away: as a file, or where a browser saves none, as text to copy.

import { keepInView } from "../core/attention.js";
import { Errand } from "../core/errand.js";
import { say } from "../core/language.js";
import { redraw } from "../core/redraw.js";
import { h } from "../vendor/preact.js";
import { box, button, notice } from "./controls.js";

/** @import {Call} from "../core/transport.js" */
/** @import {Content} from "./controls.js" */

/** Safari reads a file's address some time after the click. */
const FILE_KEPT_MS = 60_000;
/** Browsers within apps, which drop a file without a word. Android marks most of them `wv`. */
const SAVES_NOTHING = /MicroMessenger|\bQQ\/|DingTalk|AlipayClient|Weibo|Lark\/|Line\/|FBA[NV]|Instagram|; wv\)/i;

/** @type {string | null} */
let copied = null;

/**
 * Only a secure page has the clipboard, and a class's server is seldom one. So the text is selected, and copied as that.
 * @param {string} text
 * @param {Content[]} buttons
 */
export function copyable(text, ...buttons) {
  const copy = () => {
    getSelection()?.selectAllChildren(/** @type {Element} */ (document.querySelector(".copyable")));
    copied = document.execCommand("copy") ? text : null;
    redraw();
  };
  const label = say(copied === text ? "page.copied" : "page.copy");
  return [h("pre", { class: "copyable" }, text), box("bar centred", button(label, copy), buttons)];
}

export class Saving extends Errand {
  /** @type {string | null} */
  #text = null;

  /**
   * @param {string} name
   * @param {(call: Call) => Promise<Blob>} makeFile
   * @param {(call: Call) => Promise<string>} makeText
   */
  save(name, makeFile, makeText) {
    this.#text = null;
    keepInView(".refused", ".saving");
    this.start(async (call) => {
      if (SAVES_NOTHING.test(navigator.userAgent)) {
        this.#text = await makeText(call);
        return;
      }
      const link = document.createElement("a");
      link.href = URL.createObjectURL(await makeFile(call));
      link.download = name;
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), FILE_KEPT_MS);
    });
  }

  draw() {
    const close = () => {
      this.#text = null;
      redraw();
    };
    return (
      this.#text !== null &&
      box(
        "card stack tight saving",
        notice("warning", say("page.cannot-save")),
        copyable(this.#text, button(say("page.close"), close)),
      )
    );
  }
}

/**
 * The text of a worksheet, a line for each paragraph or row.
 * @param {Call} call
 * @param {import("../core/transport.js").Request<"paper">} request
 */
export async function paperAsText(call, request) {
  const file = await call("paper", { ...request, format: "html", pinyin: false });
  // The server's policy would complain of its styles.
  const unstyled = (await file.text()).replace(/<style>[^]*?<\/style>| style="[^"]*"/g, "");
  const sheet = new DOMParser().parseFromString(unstyled, "text/html");
  /** @param {Element} line */
  const text = (line) => {
    const parts = Array.from(line.matches("tr, .choices") ? line.children : [line]);
    const isGrid = line.matches(".crossword tr");
    return parts
      .map((part) => part.textContent || (part.matches(".cell") ? "？" : isGrid ? "．" : "＿＿"))
      .join(isGrid ? "" : "　");
  };
  return Array.from(sheet.querySelectorAll("h1, h2, p, tr, .choices"), text).join("\n");
}
