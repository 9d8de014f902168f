// Draws a guess as 汉兜's tiles.

import { say, script } from "../core/language.js";
import { h } from "../vendor/preact.js";
import { box, button, select } from "./controls.js";

/** @import {Api} from "../core/transport.js" */
/** @typedef {"pinyin" | "zhuyin" | "sougou" | "xiaohe"} Symbols */

/** The outline of each tone's mark, the neutral one first. */
const TONE_SHAPES = ["M6 4.5h1", "M1 4.5h11", "M2 8 11 1", "M1 1l5.5 7L12 1", "M2 1l9 7"];
const BLANK_WORD = "　　　　";

/**
 * Whether a part belongs to one way of spelling.
 * @param {Api["TilePart"]} part
 */
export function isSound({ channel }) {
  return channel !== "tone" && channel !== "char";
}

/**
 * @param {Api["Tile"]} tile
 * @param {Api["TilePart"]} part
 * @param {() => void} [tap] Makes it a button.
 */
function drawPart(tile, part, tap) {
  const mark = part.mark ?? "unknown";
  const name = say(`part.${part.channel}`, { char: tile.char, text: part.text }).trim();
  const attributes = {
    class: `part ${part.channel}`,
    "data-mark": mark,
    "aria-label": `${name}: ${say(`page.mark.${mark}`)}`,
  };
  const shape =
    part.channel === "tone" && h("svg", { viewBox: "0 0 13 9" }, h("path", { d: TONE_SHAPES[Number(part.text)] }));
  return tap
    ? button([shape, part.text], tap, { ...attributes, "data-repeats": true })
    : h("span", { ...attributes, role: "img" }, shape, part.text);
}

/**
 * @param {Api["Tile"][]} tiles
 * @param {(place: number, index: number) => void} [tap] Lets each part be tapped.
 */
export function drawTiles(tiles, tap) {
  const drawn = tiles.map((tile, place) => {
    const parts = tile.parts.map((part, index) => drawPart(tile, part, tap && (() => tap(place, index))));
    const sounds = tile.parts.filter(isSound).length;
    const isExact = tile.parts.every((part) => part.mark === "exact");
    const attributes = { class: isExact ? "tile exact" : "tile", lang: script() };
    return h("div", attributes, box("sounds", parts.slice(0, sounds)), parts.slice(sounds).reverse());
  });
  // Three in a row are too narrow for a finger, so they stand in a column, as zhuyin does in print.
  const isCrowded = tap && tiles.some((tile) => tile.parts.filter(isSound).length > 2);
  return box(isCrowded ? "tiles upright" : "tiles", drawn);
}

/** Holds the place of tiles that are yet to come. */
export function drawBareTiles(word = BLANK_WORD) {
  return box(
    "tiles",
    [...word].map((character) => h("div", { class: "tile bare", lang: script() }, character)),
  );
}

export function drawLegend() {
  const marks = ["absent", "elsewhere", "exact"];
  return h(
    "ul",
    { class: "legend" },
    marks.map((mark) => h("li", { "data-mark": mark }, say(`page.mark.${mark}`))),
  );
}

/**
 * @param {Symbols} chosen
 * @param {(symbols: Symbols) => void} choose
 */
export function chooseSymbols(chosen, choose) {
  /** @type {Symbols[]} */
  const all = ["pinyin", "zhuyin", "sougou", "xiaohe"];
  return select(say("page.symbols"), all, (symbols) => say(`page.symbols.${symbols}`), chosen, choose);
}
