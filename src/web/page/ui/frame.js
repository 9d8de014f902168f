// What stands around every screen: the tabs, the settings, the entry, and the word that something has failed.

import { attending, letGo } from "../core/attention.js";
import { progress, retryAll } from "../core/errand.js";
import { host } from "../core/host.js";
import { explain, say } from "../core/language.js";
import { askingAnew, forgetUnasked } from "../core/questions.js";
import { drawWith, redraw } from "../core/redraw.js";
import { canSave, resetSaved } from "../core/saved.js";
import { dropDoubleTaps } from "../core/taps.js";
import { h, render } from "../vendor/preact.js";
import { box, button, notice } from "./controls.js";
import { entryOf, wordOfEntry } from "./entry.js";
import { applySettings, drawSwitches } from "./settings.js";

/** @import {Content} from "./controls.js" */
/**
 * @typedef {object} Screen Its name is its address, its class, the end of its tab's key, and the name of its saved state.
 * @property {() => Content} draw
 * @property {string} [under] The screen that lists it, if it has no tab.
 * @property {() => void} [open] Called when the user comes to it from another screen.
 * @property {() => void} [resume] Called then too, and when they come back from another tab or app.
 * @property {() => void} [leave]
 * @property {(word: string) => Content} [entryActions]
 */

/** All that a browser tells of an error in a script that it has put in itself. */
const FOREIGN_ERROR = "Script error.";

/** @type {Record<string, Screen>} */
let screens = {};
let current = "";
/** @type {unknown} An error that nothing caught. */
let fault = null;

function followAddress() {
  const names = Object.keys(screens);
  const asked = names.find((name) => `#${name}` === location.hash) ?? names[0];
  if (asked !== current) {
    screens[current]?.leave?.();
    current = asked;
    letGo();
    window.scrollTo(0, 0);
    screens[current].open?.();
    screens[current].resume?.();
  }
}

function drawMasthead() {
  const shown = screens[current].under ?? current;
  const tabs = Object.keys(screens)
    .filter((name) => !screens[name].under)
    .map((name) =>
      h("a", { href: `#${name}`, "aria-current": name === shown ? "page" : undefined }, say(`page.tab.${name}`)),
    );
  const title = h("h1", null, h("span", { class: "seal", lang: "zh-Hans" }, "谜"), "miti");
  return h("header", { class: "masthead" }, title, h("nav", null, tabs), drawSwitches());
}

function reset() {
  resetSaved(current);
  screens[current].resume?.();
}

function drawScreen() {
  try {
    return screens[current].draw();
  } catch (error) {
    console.error(error);
    const reload = button(say("page.retry"), () => location.reload());
    return box("stack narrow", notice("warning", explain(error), reload, button(say("page.reset"), reset)));
  }
}

/** @param {ReturnType<typeof progress>} standing */
function drawTrouble({ trouble, isSlow }) {
  const cause = trouble ?? fault;
  if (!cause && (!isSlow || host.loaded !== null)) {
    return null;
  }
  const retry = button(say("page.retry"), cause === fault && fault ? () => location.reload() : retryAll);
  return h(
    "div",
    { class: "trouble", role: "alert" },
    h("span", null, cause ? explain(cause) : say("page.slow")),
    retry,
  );
}

function drawHost() {
  const { loaded, keepsGames, hasUpdate } = host;
  return box(
    "stack tight medium host",
    loaded !== null &&
      h(
        "label",
        { class: "faint" },
        say("page.loading", { percent: Math.floor(100 * loaded) }),
        h("progress", { value: loaded }),
      ),
    !(keepsGames && canSave) && notice("warning", say("page.nothing-kept")),
    hasUpdate &&
      notice(
        "good",
        say("page.new-version"),
        button(say("page.reload"), () => location.reload()),
      ),
  );
}

function drawContents() {
  followAddress();
  const word = wordOfEntry();
  return { screen: drawScreen(), entry: word ? entryOf(word, screens[current].entryActions?.(word)) : null };
}

/** Tells whether all answers are in. */
function drawPage() {
  const contents = askingAnew(() => (applySettings() ? drawContents() : null));
  const standing = progress();
  if (!contents) {
    document.documentElement.dataset.fallback = standing.trouble || standing.isSlow ? "unreachable" : "";
    return false;
  }
  const { screen, entry } = contents;
  const trouble = drawTrouble(standing);
  const main = {
    key: current,
    class: current,
    tabIndex: -1,
    "aria-busy": standing.isWaiting,
    "aria-hidden": entry ? true : undefined,
  };
  document.title = `${say(`page.tab.${current}`)} · miti`;
  document.body.classList.toggle("covered", Boolean(entry));
  render(
    [drawMasthead(), !entry && trouble, drawHost(), h("main", main, screen), entry?.(trouble)],
    /** @type {HTMLElement} */ (document.getElementById("page")),
  );
  return !standing.isWaiting && !standing.trouble;
}

/** @param {unknown} error */
function noteFault(error) {
  // An error in drawing would otherwise be met again without end.
  if (!fault && error !== FOREIGN_ERROR) {
    fault = error;
    redraw();
  }
}

function comeBack() {
  if (!document.hidden) {
    // The dictionary may have changed meanwhile.
    forgetUnasked();
    retryAll();
    screens[current]?.resume?.();
    redraw();
  }
}

/** @param {Record<string, Screen>} all */
export function start(all) {
  screens = all;
  dropDoubleTaps();
  window.addEventListener("hashchange", redraw);
  window.addEventListener("error", (event) => noteFault(event.error ?? event.message));
  window.addEventListener("unhandledrejection", (event) => noteFault(event.reason));
  window.addEventListener("online", comeBack);
  document.addEventListener("visibilitychange", comeBack);
  drawWith(() => attending(drawPage));
}
