// Makes a double tap do one thing. The second tap is dropped whatever it lands on, since the first
// may have put another control under the finger. A control with `data-repeats` is meant to be tapped twice.

const DOUBLE_TAP_MS = 500;
const FINGER_WIDTH = 24;

/** @type {Pick<MouseEvent, "timeStamp" | "detail" | "target" | "clientX" | "clientY"> | null} */
let first = null;

/**
 * A click by the keyboard has no place.
 * @param {MouseEvent} event
 */
function isSecond(event) {
  if (!first || event.timeStamp - first.timeStamp > DOUBLE_TAP_MS) {
    return false;
  }
  if (event.detail === 0 || first.detail === 0) {
    return event.detail === first.detail && (event.isTrusted || event.target === first.target);
  }
  return Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < FINGER_WIDTH;
}

/**
 * Enter in a field counts as a first press too, since the focus may then move on to a button.
 * @param {KeyboardEvent} event
 */
function noteKey(event) {
  const { key, target, timeStamp } = event;
  if (key !== "Enter" && key !== " ") {
    first = null;
  } else if (key === "Enter" && target instanceof HTMLInputElement) {
    first = { timeStamp, target, detail: 0, clientX: 0, clientY: 0 };
  } else if (key === "Enter" && event.repeat) {
    event.preventDefault();
  }
}

export function dropDoubleTaps() {
  // A list opens, and the focus moves, as soon as the button is down.
  window.addEventListener("mousedown", (event) => isSecond(event) && event.preventDefault(), true);
  window.addEventListener(
    "click",
    (event) => {
      if (isSecond(event)) {
        event.preventDefault();
        event.stopPropagation();
      } else {
        const isOnce = event.target instanceof Element && event.target.closest("button:not([data-repeats]), .backdrop");
        first = isOnce ? event : null;
      }
    },
    true,
  );
  window.addEventListener("keydown", noteKey, true);
}
