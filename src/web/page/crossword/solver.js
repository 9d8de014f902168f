// Fills a grid that is typed from another game.

import { keepInView } from "../core/attention.js";
import { explain, say } from "../core/language.js";
import { ask } from "../core/questions.js";
import { Saved } from "../core/saved.js";
import { box, button, complaint, faint, notice, textBox } from "../ui/controls.js";
import { h } from "../vendor/preact.js";
import { drawGrid } from "./grid.js";

/** @typedef {{grid: string, bank: string}} Typed */

const MOST_SHOWN = 100;
const EXAMPLE = "画？添？\n？。。。\n点。。。\n？。。。";

const saved = new Saved("fill", { grid: "", bank: "", sent: /** @type {Typed | null} */ (null) }, { scope: "own" });

/** @param {Typed} sent */
function solve(sent) {
  saved.change({ ...sent, sent });
  keepInView(".fill .grid", ".fill .notice", ".fill .complaint");
}

/** @param {Typed} sent */
function drawSolutions({ grid, bank }) {
  const { answer, refusal } = ask(
    "crossword/solve",
    { grid: grid.split("\n"), bank: bank.trim() || null, limit: MOST_SHOWN },
    { isOfInput: true },
  );
  if (!answer) {
    return complaint(refusal && explain(refusal, "grid"));
  }
  const { solutions, complete, unfit } = answer;
  const count = solutions.length;
  const verdict =
    unfit.length > 0
      ? say("page.unfit", { runs: unfit })
      : say(complete ? "page.solutions" : "page.first-solutions", { count });
  return [
    notice(count > 0 ? "good" : "warning", verdict),
    solutions.map((rows) =>
      drawGrid(answer.grid, (row, column) => h("span", { "data-mark": "right" }, [...rows[row]][column])),
    ),
  ];
}

function draw() {
  const { grid, bank, sent } = saved.state;
  const isEmpty = grid.trim() === "";
  return box(
    "stack tight narrow",
    h("h2", null, say("page.tab.fill")),
    faint(say("page.how-to-type-a-grid")),
    textBox(say("page.ask-grid"), grid, (text) => saved.change({ grid: text }), 7),
    textBox(say("page.ask-bank"), bank, (text) => saved.change({ bank: text })),
    box(
      "bar",
      button(say("page.fill-it"), () => solve({ grid, bank }), { class: "primary", disabled: isEmpty }),
      isEmpty && button(say("page.example"), () => solve({ grid: EXAMPLE, bank })),
    ),
    sent && box(sent.grid === grid && sent.bank === bank ? "stack" : "stack stale", drawSolutions(sent)),
  );
}

/** @type {import("../ui/frame.js").Screen} */
export const fill = { draw };
