// Draws a crossword's grid.

import { script } from "../core/language.js";
import { h } from "../vendor/preact.js";

/** @import {Content} from "../ui/controls.js" */

/**
 * @param {string[]} rows With `.` for no cell and `?` for a blank.
 * @param {(row: number, column: number) => Content} drawBlank
 */
export function drawGrid(rows, drawBlank) {
  const cells = rows.map((marks, row) =>
    [...marks].map((mark, column) =>
      mark === "?"
        ? drawBlank(row, column)
        : h("span", { class: mark === "." ? undefined : "given" }, mark !== "." && mark),
    ),
  );
  return h("div", { class: "grid", lang: script(), style: { "--columns": cells[0].length } }, cells);
}
