// Draws mahjong tiles.

import { say } from "../core/language.js";
import { box } from "../ui/controls.js";
import { h } from "../vendor/preact.js";

const NUMERALS = "一二三四五六七八九";
const HONOURS = "東南西北　發中";
const RED_FIVE = 0;
/** For each rank, how many pips stand in each row. */
const ROWS = [[1], [1, 1], [1, 1, 1], [2, 2], [2, 1, 2], [2, 2, 2], [3, 2, 2], [2, 2, 2, 2], [3, 3, 3]];
const ROWS_OF_STICKS = [[1], [1, 1], [1, 2], [2, 2], [2, 1, 2], [3, 3], [1, 3, 3], [4, 4], [3, 3, 3]];

/** @param {string} tile Such as `1m`. */
function drawTile(tile) {
  const [digit, suit] = tile;
  const rank = Number(digit) === RED_FIVE ? 5 : Number(digit);
  const pips = (suit === "s" ? ROWS_OF_STICKS : ROWS)[rank - 1].map((count) =>
    box(
      "pips",
      Array.from({ length: count }, () => h("i", null)),
    ),
  );
  const face =
    suit === "m"
      ? [h("b", null, NUMERALS[rank - 1]), h("b", null, "萬")]
      : suit === "z"
        ? h("b", null, HONOURS[rank - 1])
        : pips;
  const label = suit === "z" ? say("page.honours").split("|")[rank - 1] : say(`page.suit.${suit}`, { rank });
  return h("span", { class: "mahjong", role: "img", "aria-label": label, "data-tile": tile, lang: "zh-Hant" }, face);
}

/** @param {string[]} tiles */
export function drawTiles(tiles) {
  return box("rack", tiles.map(drawTile));
}
