// The search for a hand, a short stretch at a time, so that it can stop anywhere and go on from there.

import { keepInView, moveFocus } from "../core/attention.js";
import { Errand } from "../core/errand.js";
import { Draft, Saved } from "../core/saved.js";

/** @import {Api} from "../core/transport.js" */
/** @typedef {{digest: string, space: "ready" | "complete", any_spelling: boolean}} Terms */

const STRETCH_MS = 400;

export const saved = new Saved("hand", {
  space: /** @type {Terms["space"]} */ ("ready"),
  anySpelling: false,
  search: /** @type {(Api["Stretch"] & {terms: Terms}) | null} */ (null),
});
export const draft = new Draft("hand", saved.state.search?.terms.digest);
export const searching = new Errand({ isOfInput: true });

/** @param {Terms} terms */
function soFar(terms) {
  const { search } = saved.state;
  return JSON.stringify(search?.terms) === JSON.stringify(terms) ? search : null;
}

/** @param {Api["Stretch"]} stretch */
export function isOver({ found, next, total }) {
  return Boolean(found) || next >= total;
}

/** @param {Terms} terms */
export function run(terms) {
  keepInView(".hand .complaint", ".hand .outcome");
  searching.start(async (call) => {
    let search = soFar(terms);
    while (!search || !isOver(search)) {
      const start = search?.next ?? 0;
      const reached = { ...(await call("hand/try", { ...terms, start, time_ms: STRETCH_MS })), terms };
      const other = soFar(terms);
      if (!other && search) {
        // Another tab has begun another search.
        return;
      }
      search = other && !reached.found && (isOver(other) || other.next > reached.next) ? other : reached;
      if (other || !saved.state.search) {
        saved.amend({ search });
      } else {
        saved.step({ search }, { key: "page.search-replaced" });
      }
    }
    keepInView(".hand .outcome");
  });
}

/** @param {string} digest */
export function start(digest) {
  const { space, anySpelling } = saved.state;
  return digest === "" ? moveFocus(".field input") : run({ digest, space, any_spelling: anySpelling });
}
