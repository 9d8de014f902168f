// The language and the colours. Each follows the browser until the user chooses.

import { say, speakFrom } from "../core/language.js";
import { ask } from "../core/questions.js";
import { Saved } from "../core/saved.js";
import { answerIn } from "../core/transport.js";
import { box, button, select } from "./controls.js";

/** @import {Language} from "../core/transport.js" */

const LANGUAGES = /** @type {const} */ ({
  zh: { tag: "zh-Hans", name: "简体" },
  "zh-TW": { tag: "zh-Hant", name: "繁體" },
  en: { tag: "en", name: "English" },
});
const PREFERS_DARK = "(prefers-color-scheme: dark)";

const saved = new Saved(
  "settings",
  /** @type {{language: Language | null, theme: "light" | "dark" | null}} */ ({ language: null, theme: null }),
);
/** @type {Language | null} The page goes on in it until the catalogue of another has come. */
let spoken = null;

/** @returns {Language} */
function browsersLanguage() {
  if (/^zh-(hant|tw|hk|mo)\b/i.test(navigator.language)) {
    return "zh-TW";
  }
  return /^zh\b/i.test(navigator.language) ? "zh" : "en";
}

/** Tells whether there is a language to speak yet. */
export function applySettings() {
  const { language, theme } = saved.state;
  const darkColours = /** @type {HTMLLinkElement} */ (document.getElementById("dark-colours"));
  const media = theme ? { dark: "all", light: "not all" }[theme] : PREFERS_DARK;
  if (darkColours.media !== media) {
    darkColours.media = media;
  }
  const lang = language ?? browsersLanguage();
  answerIn(lang);
  const { answer } = ask("catalogue", { lang });
  if (answer) {
    speakFrom(answer);
    spoken = lang;
    document.documentElement.lang = LANGUAGES[lang].tag;
  }
  return spoken !== null;
}

function switchTheme() {
  const { theme } = saved.state;
  const isDark = theme ? theme === "dark" : matchMedia(PREFERS_DARK).matches;
  saved.change({ theme: isDark ? "light" : "dark" });
}

export function drawSwitches() {
  const all = /** @type {Language[]} */ (Object.keys(LANGUAGES));
  const chosen = saved.state.language ?? browsersLanguage();
  return box(
    "switches",
    select(
      "语言 Language",
      all,
      (each) => LANGUAGES[each].name,
      chosen,
      (language) => saved.change({ language }),
    ),
    button("◐", switchTheme, { class: "quiet", "aria-label": say("page.theme"), title: say("page.theme") }),
  );
}
