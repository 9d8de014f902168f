// This browser's own room, in which miti keeps its streak and the idioms that it has missed.

import { Saved } from "./saved.js";

const saved = new Saved("room", { label: "" });

/** Too long to guess. */
export function randomLabel() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(16).padStart(8, "0")).join("");
}

export function ownRoom() {
  if (!saved.state.label) {
    saved.change({ label: randomLabel() });
  }
  return saved.state.label;
}
