// A digest, how far its search has come, and the hand that it is of.

import { explain, say } from "../core/language.js";
import {
  box,
  button,
  checkbox,
  complaint,
  faint,
  notice,
  section,
  select,
  textField,
  undoNotice,
} from "../ui/controls.js";
import { h } from "../vendor/preact.js";
import * as finder from "./controller.js";
import { drawTiles } from "./tiles.js";

/** @import {Api} from "../core/transport.js" */

const SPACES = /** @type {const} */ (["ready", "complete"]);
const EXAMPLE = "e5054cebdfc9b0e67be3c9515e65e033";

const { saved, searching, draft } = finder;

/** @param {Api["FoundHand"]} found */
function drawFound({ hand, tiles, waits, live_waits, complete }) {
  const dead = waits.filter((tile) => !live_waits.includes(tile));
  return section(
    say("page.found-hand"),
    drawTiles(tiles),
    h("code", null, hand),
    complete && faint(say("page.complete-hand")),
    live_waits.length > 0 && [faint(say("page.waits")), drawTiles(live_waits)],
    dead.length > 0 && [faint(say("page.dead-waits")), drawTiles(dead)],
  );
}

/** @param {NonNullable<typeof saved.state.search>} search */
function drawSearch(search) {
  const { found, next, total, terms } = search;
  if (finder.isOver(search)) {
    return found ? drawFound(found) : notice("warning", say("page.no-hand", { total }));
  }
  const toggle = searching.isWaiting
    ? button(say("page.pause"), () => searching.cancel())
    : button(say("page.go-on"), () => finder.run(terms), { class: "primary" });
  return box(
    "card stack tight",
    h("progress", { value: next, max: total }),
    box("bar spread", faint(say("page.tried", { next, total })), toggle),
  );
}

function undo() {
  searching.cancel();
  saved.undo();
  draft.text = saved.state.search?.terms.digest ?? "";
}

function draw() {
  const { space, anySpelling, search } = saved.state;
  return box(
    "stack tight medium",
    h("h2", null, say("page.tab.hand")),
    faint(say("page.about.hand")),
    textField(draft, { prompt: say("page.ask-digest"), action: say("page.search"), send: finder.start }),
    box(
      "bar",
      select(
        say("page.space"),
        SPACES,
        (each) => say(`page.space.${each}`),
        space,
        (chosen) => saved.change({ space: chosen }),
      ),
      checkbox(say("page.any-spelling"), anySpelling, (chosen) => saved.change({ anySpelling: chosen })),
      draft.text === "" && button(say("page.example"), () => finder.start((draft.text = EXAMPLE))),
    ),
    complaint(searching.refusal && explain(searching.refusal)),
    undoNotice(saved, undo),
    search &&
      box(
        "stack tight outcome",
        search.terms.digest !== draft.text.trim() && h("code", { class: "faint" }, search.terms.digest),
        drawSearch(search),
      ),
  );
}

/** @type {import("../ui/frame.js").Screen} */
export const hand = { draw, leave: () => searching.cancel() };
