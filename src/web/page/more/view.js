// The way to the screens that have no tab.

import { say } from "../core/language.js";
import { faint } from "../ui/controls.js";
import { h } from "../vendor/preact.js";

/** @import {Screen} from "../ui/frame.js" */

/**
 * Those screens, and the one that lists them.
 * @param {Record<string, Screen>} screens
 * @returns {Record<string, Screen>}
 */
export function underMore(screens) {
  /** @param {string} name */
  const link = (name) =>
    h(
      "a",
      { class: "card", href: `#${name}` },
      h("h2", null, say(`page.tab.${name}`)),
      faint(say(`page.about.${name}`)),
    );
  const more = { draw: () => h("div", { class: "stack tight medium" }, Object.keys(screens).map(link)) };
  const listed = Object.entries(screens).map(([name, screen]) => [name, { ...screen, under: "more" }]);
  return { more, ...Object.fromEntries(listed) };
}
