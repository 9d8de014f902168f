// Work that waits for miti. It can be called off, and then none of its answers is ever seen.
//
// After a passing failure the work is run again from its start, so it must be safe to repeat.

import { isRefusal } from "./language.js";
import { redraw } from "./redraw.js";
import { call, hasCode } from "./transport.js";

/** @typedef {(call: import("./transport.js").Call) => Promise<void>} Work */

const PASSING_FAILURES = ["unreachable", "overloaded", "busy", "cancelled"];
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 8000;
const SLOW_AFTER_MS = 10_000;

/** @type {Set<Errand>} Those that are waiting, or have failed. */
const unfinished = new Set();

export class Errand {
  isWaiting = false;
  isSlow = false;
  /** @type {unknown} It stays while the work is tried again. */
  #failure = null;
  /** @type {Work} */
  #work = async () => {};
  #attempt = new AbortController();
  #timer = 0;
  #retryMs = FIRST_RETRY_MS;
  #isOfInput;

  /** @param {{isOfInput?: boolean}} kind Whether it sends what the user entered; its screen then shows a refusal. */
  constructor({ isOfInput = false } = {}) {
    this.#isOfInput = isOfInput;
  }

  /** What miti has against the input. */
  get refusal() {
    return this.#isOfInput && isRefusal(this.#failure) ? this.#failure : null;
  }

  /** Any other failure. The frame shows it, and offers to try again. */
  get trouble() {
    return this.refusal ? null : this.#failure;
  }

  /** Whether an answer is expected soon. */
  get isUnderWay() {
    return this.isWaiting && !this.#failure && !this.isSlow;
  }

  /**
   * Calls off any earlier work.
   * @param {Work} work
   */
  start(work) {
    this.cancel();
    this.#work = work;
    unfinished.add(this);
    this.retry();
    return this;
  }

  cancel() {
    this.#stop();
    this.#failure = null;
    this.#retryMs = FIRST_RETRY_MS;
    if (unfinished.delete(this)) {
      redraw();
    }
  }

  async retry() {
    this.#stop();
    this.#attempt = new AbortController();
    const { signal } = this.#attempt;
    this.isWaiting = true;
    this.#timer = setTimeout(() => {
      this.isSlow = true;
      redraw();
    }, SLOW_AFTER_MS);
    redraw();
    try {
      await this.#work(async (name, request) => {
        const answer = await call(name, request, signal);
        return signal.aborted ? Promise.reject(new Error("called off")) : answer;
      });
      if (!signal.aborted) {
        this.cancel();
      }
    } catch (error) {
      if (!signal.aborted) {
        this.#fail(error);
      }
    }
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#stop();
    this.#failure = error;
    if (hasCode(error, ...PASSING_FAILURES)) {
      this.#timer = setTimeout(() => this.retry(), this.#retryMs);
      this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
    }
    redraw();
  }

  #stop() {
    this.#attempt.abort();
    clearTimeout(this.#timer);
    this.isWaiting = false;
    this.isSlow = false;
  }
}

/** How all errands stand, for the frame. */
export function progress() {
  const all = [...unfinished];
  return {
    isWaiting: all.some((errand) => errand.isWaiting),
    isSlow: all.some((errand) => errand.isSlow),
    trouble: all.map((errand) => errand.trouble).find(Boolean),
  };
}

export function retryAll() {
  [...unfinished].filter((errand) => errand.trouble || errand.isSlow).forEach((errand) => errand.retry());
}
