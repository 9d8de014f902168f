// What the user has entered, kept in the browser.
//
// Every read looks at the storage first, so a change always builds on what another tab last wrote.

import { redraw } from "./redraw.js";

const PREFIX = "miti.1.";
const STEPS_KEPT = 40;

/** Where a state is kept, in the order of reading. */
const STORAGES = /** @type {const} */ ({
  /** All tabs show the same. */
  shared: ["localStorage"],
  /** Each tab has its own, and a new one starts from the latest. */
  own: ["sessionStorage", "localStorage"],
  /** It ends with the tab. */
  passing: ["sessionStorage"],
});

/** @typedef {{key: string, values?: Record<string, unknown>, place?: number}} Notice What a step discarded, and where. */
/**
 * @template State
 * @typedef {{restores: Partial<State>, notice?: Notice}} Step
 */
/**
 * @template State
 * @typedef {State & {past: Step<State>[], future: Step<State>[]}} Kept
 */

/**
 * A browser may refuse storage, and a state then lasts only as long as the page.
 * @template T
 * @param {() => T} use
 */
function ifAllowed(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

export const canSave = Boolean(
  ifAllowed(() => {
    localStorage.setItem(`${PREFIX}probe`, "");
    localStorage.removeItem(`${PREFIX}probe`);
    return true;
  }),
);

/** @type {Map<string, {reset: () => void}>} */
const byName = new Map();

/** @param {string} name */
export function resetSaved(name) {
  byName.get(name)?.reset();
}

/** @template {object} State */
export class Saved {
  #key;
  #storages;
  #upgrade;
  /** @type {Kept<State>} */
  #fresh;
  /** @type {Kept<State>} */
  #kept;
  /** @type {string | null} What the storage held when it was last read or written. */
  #text = null;

  /**
   * @param {string} name
   * @param {State} fresh
   * @param {{scope?: keyof STORAGES, upgrade?: (stored: State) => Partial<State>}} options
   *   `upgrade` gives what must change in a state of an earlier shape.
   */
  constructor(name, fresh, { scope = "shared", upgrade = () => ({}) } = {}) {
    this.#key = PREFIX + name;
    this.#storages = STORAGES[scope];
    this.#upgrade = upgrade;
    this.#kept = this.#fresh = { ...fresh, past: [], future: [] };
    byName.set(name, this);
    if (scope === "own") {
      this.#write(this.state);
    }
  }

  /** @returns {Readonly<Kept<State>>} */
  get state() {
    const text = this.#read();
    if (text !== null && text !== this.#text) {
      this.#text = text;
      const stored = { ...this.#fresh, ...ifAllowed(() => JSON.parse(text)) };
      this.#kept = { ...stored, ...ifAllowed(() => this.#upgrade(stored)) };
    }
    return this.#kept;
  }

  /** What the last step discarded. */
  get notice() {
    return this.state.past.slice(-1)[0]?.notice;
  }

  /**
   * A change that is not undone. It ends the history, if undoing would overwrite it.
   * @param {Partial<State>} change
   */
  change(change) {
    const { past, future } = this.state;
    const clashes = [...past, ...future].some((step) => Object.keys(change).some((key) => key in step.restores));
    this.#write({ ...this.state, ...change, ...(clashes && { past: [], future: [] }) });
  }

  /**
   * A change that can be undone.
   * @param {Partial<State>} change
   * @param {Notice} [notice]
   */
  step(change, notice) {
    const past = [...this.state.past, this.#reverse({ restores: change, notice })].slice(-STEPS_KEPT);
    this.#write({ ...this.state, ...change, past, future: [] });
  }

  /**
   * A change that is undone together with the last step.
   * @param {Partial<State>} change
   */
  amend(change) {
    this.#write({ ...this.state, ...change });
  }

  undo() {
    this.#travel("past", "future");
  }

  redo() {
    this.#travel("future", "past");
  }

  reset() {
    this.#write(this.#fresh);
  }

  /**
   * @param {"past" | "future"} from
   * @param {"past" | "future"} to
   */
  #travel(from, to) {
    const { state } = this;
    const [step] = state[from].slice(-1);
    if (step) {
      const history = { [from]: state[from].slice(0, -1), [to]: [...state[to], this.#reverse(step)] };
      this.#write({ ...state, ...step.restores, ...history });
    }
  }

  /**
   * @param {Step<State>} step
   * @returns {Step<State>}
   */
  #reverse({ restores, notice }) {
    const present = Object.entries(this.state).filter(([key]) => key in restores);
    return { restores: /** @type {Partial<State>} */ (Object.fromEntries(present)), notice };
  }

  #read() {
    return this.#storages.map((name) => ifAllowed(() => window[name].getItem(this.#key))).find(Boolean) ?? null;
  }

  /** @param {Kept<State>} kept */
  #write(kept) {
    this.#kept = kept;
    this.#storages.forEach((name) => ifAllowed(() => window[name].setItem(this.#key, JSON.stringify(kept))));
    this.#text = this.#read();
    redraw();
  }
}

/** Text that is being typed. */
export class Draft {
  #saved;

  /** @param {string} name */
  constructor(name, text = "") {
    this.#saved = new Saved(`draft.${name}`, { text }, { scope: "passing" });
  }

  get text() {
    return this.#saved.state.text;
  }

  set text(text) {
    this.#saved.change({ text });
  }

  /**
   * Empties it, unless the user has typed on since.
   * @param {string} sent
   */
  clearIfStill(sent) {
    if (this.text.trim() === sent) {
      this.text = "";
    }
  }
}

window.addEventListener("storage", redraw);
