// Draws a guess as 汉兜's tiles.

import { say } from "./api.js";
import { box, element, select } from "./dom.js";

/** @typedef {import("./api.js").Api} Api */
/** @typedef {"pinyin" | "zhuyin" | "sougou" | "xiaohe"} Symbols */

const PLACES = 4;
/** The outline of each tone's mark, the neutral one first. */
const TONE_SHAPES = ["M6 4.5h1", "M1 4.5h11", "M2 8 11 1", "M1 1l5.5 7L12 1", "M2 1l9 7"];
const SVG = "http://www.w3.org/2000/svg";

/** @param {string} tone */
function toneShape(tone) {
  const path = document.createElementNS(SVG, "path");
  path.setAttribute("d", TONE_SHAPES[Number(tone)]);
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", "0 0 13 9");
  picture.append(path);
  return picture;
}

/**
 * @param {Api["Tile"]} tile
 * @param {Api["TilePart"]} part
 * @param {{key: string, onclick: () => void}} [control] Makes it a button.
 */
function drawPart(tile, part, control) {
  const mark = part.mark ?? "unknown";
  const name = say(`part.${part.channel}`, { char: tile.char, text: part.text }).trim();
  const attributes = {
    class: `part ${part.channel}`,
    "data-mark": mark,
    "aria-label": `${name}: ${say(`page.mark.${mark}`)}`,
  };
  const content = [part.channel === "tone" && toneShape(part.text), part.text];
  return control
    ? element("button", { ...attributes, type: "button", "data-key": control.key, onclick: control.onclick }, content)
    : element("span", { ...attributes, role: "img" }, content);
}

/**
 * @param {Api["Tile"][]} tiles
 * @param {{key: string, tap: (tile: Api["Tile"], part: Api["TilePart"]) => void}} [editing] Lets each part be tapped.
 */
export function drawTiles(tiles, editing) {
  const drawn = tiles.map((tile, place) => {
    const parts = tile.parts.map((part, index) => {
      const control = editing && { key: `${editing.key}-${place}-${index}`, onclick: () => editing.tap(tile, part) };
      return drawPart(tile, part, control);
    });
    // The tone and the character come last.
    const sounds = box("sounds", parts.slice(0, -2));
    const isExact = tile.parts.every((part) => part.mark === "exact");
    return element(
      "div",
      { class: isExact ? "tile exact" : "tile", lang: "zh-Hans" },
      sounds,
      parts.slice(-2).reverse(),
    );
  });
  return box("tiles", drawn);
}

export function drawEmptyTiles() {
  return box(
    "tiles",
    Array.from({ length: PLACES }, () => box("tile empty")),
  );
}

export function drawLegend() {
  const marks = ["absent", "elsewhere", "exact"];
  return element(
    "ul",
    { class: "legend" },
    marks.map((mark) => element("li", { "data-mark": mark }, say(`page.mark.${mark}`))),
  );
}

/**
 * @param {Symbols} chosen
 * @param {(symbols: Symbols) => void} choose
 */
export function chooseSymbols(chosen, choose) {
  /** @type {Symbols[]} */
  const all = ["pinyin", "zhuyin", "sougou", "xiaohe"];
  return select(
    say("page.symbols"),
    all.map((symbols) => [symbols, say(`page.symbols.${symbols}`)]),
    chosen,
    choose,
  );
}
