"""The values that a choice may have, in requests and in answers.

Generated from the table of operations; do not edit.
"""

from typing import Literal

Action = Literal["add", "change", "remove"]
Backend = Literal["avx512", "avx2", "portable", "neon"]
ChainStatus = Literal["found", "impossible", "unknown"]
Channel = Literal["tone", "initial", "final", "char", "syllable", "symbol"]
Container = Literal["csv", "tsv", "lines", "json", "json-lines", "excel", "sqlite", "sql-dump", "cedict", "rime", "anki"]
DictFormat = Literal["xinhua", "contest", "wordle", "csv"]
Effect = Literal["new", "updated", "same"]
Ending = Literal["no-move", "resigned", "gave-up"]
ExportFormat = Literal["xlsx", "anki", "csv"]
Field = Literal["word", "traditional", "pinyin", "zhuyin", "meaning", "english", "source", "example", "count", "rank", "similar", "opposite", "first", "last", "trusted", "term", "character", "strokes", "radical", "more", "riddle", "answer"]
FindingKind = Literal["not-a-syllable", "wrong-sound", "wrong-tone", "misplaced-mark", "tone-change", "miscounted", "wrong-here", "unusual", "confirmed", "overridden", "damaged-word", "damaged-symbol", "damaged-character", "lone-quote"]
Form = Literal["standard", "pairs", "orphans"]
GameStatus = Literal["paused", "finished"]
JobKind = Literal["hand", "solitaire", "solve"]
JobStatus = Literal["running", "paused", "found", "exhausted"]
LanguageName = Literal["en", "zh"]
LinkRule = Literal["sound", "tone", "char"]
List = Literal["xinhua", "supplement"]
Mark = Literal["absent", "exact", "elsewhere", "hidden"]
Origin = Literal["source", "repaired", "ruling", "builtin", "derived", "user"]
PlayerKind = Literal["best", "classic", "mcts", "greedy", "random", "medium", "easy", "friendly"]
RedPlace = Literal["first", "last", "zero"]
Rules = Literal["handle", "bot", "plain"]
Seat = Literal["manual", "best", "classic", "mcts", "greedy", "random", "medium", "easy", "friendly"]
Side = Literal[1, 2]
SpaceKind = Literal["ready", "complete", "all"]
Standing = Literal["open", "last-listed", "certain", "solved", "nearest", "unlisted", "unknown"]
Strategy = Literal["optimal", "entropy", "rarity"]
Symbols = Literal["pinyin", "zhuyin", "sougou", "xiaohe"]
Tier = Literal[1, 2, 3, 4]
Verdict = Literal["win", "unknown", "loss"]
