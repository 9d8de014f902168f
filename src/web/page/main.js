// Starts the page with its screens, in the order of their tabs.

import { start } from "./ui/frame.js";
import { lookup } from "./lookup/view.js";
import { play } from "./play/view.js";
import { solitaire } from "./solitaire/view.js";
import { solve } from "./solve/view.js";

start({ solve, play, solitaire, lookup });
