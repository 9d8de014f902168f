// Where the user looks and types: what is scrolled into view, and what has the focus.
//
// A wish holds for every drawing until the answers are in, since they change the layout, or until the user moves on.

import { redraw } from "./redraw.js";

const MARGIN = 8;

/** @type {string[]} */
let inView = [];
/** @type {string | null} */
let focused = null;

/** @param {string[]} selectors If not all fit, the later ones win. Those of late answers name their screen. */
export function keepInView(...selectors) {
  inView = selectors;
  redraw();
}

/** @param {string} selector */
export function moveFocus(selector) {
  focused = selector;
  redraw();
}

/** The part of the window that a phone's keyboard leaves. */
function visiblePart() {
  const { offsetTop, height } = window.visualViewport ?? { offsetTop: 0, height: window.innerHeight };
  return { top: offsetTop, bottom: offsetTop + height };
}

/** @param {Element | null | undefined} element */
function scrollTo(element) {
  if (element) {
    const { top, bottom } = element.getBoundingClientRect();
    const visible = visiblePart();
    const covered = document.querySelector("#page > .trouble")?.clientHeight ?? 0;
    const roomAbove = top - (visible.top + covered + MARGIN);
    window.scrollBy(0, Math.min(roomAbove, Math.max(0, bottom + MARGIN - visible.bottom)));
  }
}

/**
 * @param {() => boolean} draw Tells whether all answers are in.
 */
export function attending(draw) {
  const before = document.activeElement;
  const isSettled = draw();
  inView.forEach((selector) => scrollTo(document.querySelector(selector)));
  const wanted = focused && document.querySelector(focused);
  if (wanted instanceof HTMLElement) {
    wanted.focus({ preventScroll: true });
    focused = null;
  } else if (before && !before.isConnected) {
    // The keyboard goes on from what is in view, not from the top of the page.
    const near = [...inView].reverse().map((selector) => document.querySelector(`${selector} button`));
    const successor = near.find(Boolean) ?? document.querySelector("main");
    /** @type {HTMLElement | null} */ (successor)?.focus({ preventScroll: true });
  }
  if (isSettled) {
    letGo();
  }
}

export function letGo() {
  inView = [];
  focused = null;
}

for (const type of ["wheel", "touchmove", "pointerdown"]) {
  window.addEventListener(type, letGo, { capture: true, passive: true });
}
window.addEventListener("keydown", (event) => event.target instanceof HTMLInputElement || letGo(), true);
window.visualViewport?.addEventListener("resize", () => {
  const field = document.activeElement;
  if (field instanceof HTMLInputElement && field.type === "text") {
    [field.closest(".dock"), field].forEach(scrollTo);
  }
});
window.visualViewport?.addEventListener("scroll", () => {
  document.documentElement.style.setProperty("--visible-top", `${visiblePart().top}px`);
});
