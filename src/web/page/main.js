// Starts the page with its screens, in the order of their tabs.

import { start } from "./ui/frame.js";
import { lookup } from "./lookup/view.js";
import { underMore } from "./more/view.js";
import { play } from "./play/view.js";
import { scan } from "./scan/view.js";
import { solitaire } from "./solitaire/view.js";
import { solve } from "./solve/view.js";

start({ solve, play, solitaire, lookup, ...underMore({ scan }) });
