// The frame of the page: its tabs, its language and its colours.

import { loadCatalogue, say } from "./api.js";
import { box, button, element, fill } from "./dom.js";
import { showLookup } from "./lookup.js";
import { showPlay } from "./play.js";
import { save, settings } from "./saved.js";
import { showSolitaire } from "./solitaire.js";
import { showSolve } from "./solve.js";

const SCREENS = new Map([
  ["solve", showSolve],
  ["play", showPlay],
  ["solitaire", showSolitaire],
  ["lookup", showLookup],
]);

/** @param {string} id */
function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

function showScreen() {
  const asked = location.hash.slice(1);
  const current = SCREENS.has(asked) ? asked : "solve";
  const tabs = [...SCREENS.keys()].map((name) =>
    element(
      "a",
      { href: `#${name}`, "data-key": name, "aria-current": name === current && "page" },
      say(`page.tab.${name}`),
    ),
  );
  fill(part("tabs"), tabs);
  document.title = `${say(`page.tab.${current}`)} · miti`;
  // Each screen gets an element of its own, so that a late answer for the last one lands nowhere.
  const screen = box("");
  fill(part("screen"), screen);
  SCREENS.get(current)?.(screen);
}

function applyTheme() {
  document.documentElement.dataset.theme = settings.theme ?? "";
  save("settings", settings);
}

function switchTheme() {
  const isDark = settings.theme ? settings.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  settings.theme = isDark ? "light" : "dark";
  applyTheme();
}

async function applyLanguage() {
  await loadCatalogue();
  const isChinese = settings.language === "zh";
  document.documentElement.lang = isChinese ? "zh-Hans" : "en";
  const switchLanguage = () => {
    settings.language = isChinese ? "en" : "zh";
    save("settings", settings);
    applyLanguage();
  };
  fill(
    part("switches"),
    button(isChinese ? "English" : "中文", switchLanguage, {
      class: "quiet",
      "data-key": "language",
      lang: isChinese ? "en" : "zh-Hans",
    }),
    button("◐", switchTheme, { class: "quiet", "aria-label": say("page.theme"), title: say("page.theme") }),
  );
  showScreen();
}

// A click beside an entry closes it, as Escape does.
const entry = /** @type {HTMLDialogElement} */ (part("entry"));
entry.addEventListener("click", ({ clientX, clientY, target }) => {
  const { left, right, top, bottom } = entry.getBoundingClientRect();
  if (target === entry && (clientX < left || clientX > right || clientY < top || clientY > bottom)) {
    entry.close();
  }
});
window.addEventListener("hashchange", showScreen);
applyTheme();
await applyLanguage();
