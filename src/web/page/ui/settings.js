// The language and the colours. Each follows the browser until the user chooses.

import { say, speakFrom } from "../core/language.js";
import { ask } from "../core/questions.js";
import { Saved } from "../core/saved.js";
import { box, button } from "./controls.js";

/** @typedef {"zh" | "en"} Language */

const LANGUAGES = /** @type {const} */ ({ zh: { tag: "zh-Hans", name: "中文" }, en: { tag: "en", name: "English" } });
const PREFERS_DARK = "(prefers-color-scheme: dark)";

const saved = new Saved(
  "settings",
  /** @type {{language: Language | null, theme: "light" | "dark" | null}} */ ({ language: null, theme: null }),
);
/** @type {Language | null} The page goes on in it until the catalogue of another has come. */
let spoken = null;

/** Tells whether there is a language to speak yet. */
export function applySettings() {
  const { language, theme } = saved.state;
  const darkColours = /** @type {HTMLLinkElement} */ (document.getElementById("dark-colours"));
  const media = theme ? { dark: "all", light: "not all" }[theme] : PREFERS_DARK;
  if (darkColours.media !== media) {
    darkColours.media = media;
  }
  const lang = language ?? (/^zh\b/i.test(navigator.language) ? "zh" : "en");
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
  const other = spoken === "zh" ? "en" : "zh";
  return box(
    "switches",
    button(LANGUAGES[other].name, () => saved.change({ language: other }), {
      class: "quiet",
      lang: LANGUAGES[other].tag,
    }),
    button("◐", switchTheme, { class: "quiet", "aria-label": say("page.theme"), title: say("page.theme") }),
  );
}
