// Starts the page with its screens, in the order of their tabs.

import { start } from "./ui/frame.js";
import { fill } from "./crossword/solver.js";
import { crossword } from "./crossword/view.js";
import { endgame } from "./endgame/view.js";
import { hand } from "./hand/view.js";
import { lookup } from "./lookup/view.js";
import { underMore } from "./more/view.js";
import { paper } from "./paper/view.js";
import { play } from "./play/view.js";
import { quiz } from "./quiz/view.js";
import { scan } from "./scan/view.js";
import { solitaire } from "./solitaire/view.js";
import { solve } from "./solve/view.js";

start({ solve, play, solitaire, lookup, ...underMore({ quiz, crossword, endgame, paper, scan, fill, hand }) });
