// The one way in which the document changes: all of it is drawn again from the state.

let draw = () => {};
let isDue = false;

/** @param {() => void} drawEverything */
export function drawWith(drawEverything) {
  draw = drawEverything;
  redraw();
}

/** It draws before the tap's task ends, which a phone demands of whatever opens its keyboard. */
export function redraw() {
  if (!isDue) {
    isDue = true;
    queueMicrotask(() => {
      isDue = false;
      draw();
    });
  }
}
