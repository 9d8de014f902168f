// What is open over a screen, such as an entry. Each layer is an entry of the browser's history, so Back closes it.

import { redraw } from "./redraw.js";

/** @typedef {{name: string, value: string | number}} Layer */

/** @returns {Layer[]} */
const recorded = () => history.state?.layers ?? [];

let layers = recorded();
/** The history takes a moment to go back, and nothing may be added meanwhile. */
let isGoingBack = false;
let address = location.hash;
/** @type {Map<string, () => void>} */
const backHandlers = new Map();

function record() {
  redraw();
  if (isGoingBack) {
    return;
  }
  if (layers.length < recorded().length) {
    isGoingBack = true;
    history.go(layers.length - recorded().length);
    return;
  }
  history.replaceState({ layers: layers.slice(0, recorded().length) }, "");
  for (let depth = recorded().length + 1; depth <= layers.length; depth++) {
    history.pushState({ layers: layers.slice(0, depth) }, "");
  }
}

/**
 * The value of an open layer.
 * @param {string} name
 */
export function layer(name) {
  return layers.find((open) => open.name === name)?.value;
}

/**
 * @param {string} name
 * @param {string | number} value
 */
export function openLayer(name, value = name) {
  const isOpen = layer(name) !== undefined;
  layers = isOpen ? layers.map((open) => (open.name === name ? { name, value } : open)) : [...layers, { name, value }];
  record();
}

/** @param {string} name */
export function closeLayer(name) {
  if (layer(name) !== undefined) {
    layers = layers.filter((open) => open.name !== name);
    record();
  }
}

/**
 * @param {string} name
 * @param {() => void} handle Called when Back closes the layer and stays on its screen.
 */
export function whenBackCloses(name, handle) {
  backHandlers.set(name, handle);
}

window.addEventListener("popstate", () => {
  const isSameScreen = address === location.hash;
  const wasOwnStep = isGoingBack && isSameScreen;
  address = location.hash;
  isGoingBack = false;
  if (wasOwnStep) {
    return record();
  }
  const before = layers;
  layers = recorded();
  before
    .filter(({ name }) => isSameScreen && layer(name) === undefined)
    .forEach(({ name }) => backHandlers.get(name)?.());
  redraw();
});

// Each screen says what to keep in view.
history.scrollRestoration = "manual";
