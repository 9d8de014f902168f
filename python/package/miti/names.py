"""The values that a choice may have, in requests and in answers."""

from typing import Literal

LanguageName = Literal["en", "zh"]

Tier = Literal[1, 2, 3, 4]
"""1 school, 2 everyday, 3 well-read, 4 rare."""
Origin = Literal["source", "repaired", "ruling", "builtin", "derived", "user"]
List = Literal["xinhua", "supplement"]
Effect = Literal["new", "updated", "same"]

LinkRule = Literal["sound", "tone", "char"]
PlayerKind = Literal["best", "hard", "classic", "mcts", "greedy", "random", "medium", "easy", "friendly"]
Seat = Literal["manual", PlayerKind]
Side = Literal[1, 2]
Verdict = Literal["win", "unknown", "loss"]
GameStatus = Literal["paused", "finished"]
ChainStatus = Literal["found", "impossible", "unknown"]

Rules = Literal["handle", "bot", "plain"]
Symbols = Literal["pinyin", "zhuyin", "sougou", "xiaohe"]
Strategy = Literal["optimal", "entropy", "rarity"]
Channel = Literal["tone", "initial", "final", "char", "syllable", "symbol"]
Mark = Literal["absent", "exact", "elsewhere", "hidden"]
Standing = Literal["open", "last-listed", "certain", "solved", "nearest", "unlisted", "unknown"]

SpaceKind = Literal["ready", "complete", "all"]
Form = Literal["standard", "pairs", "seven-pairs", "orphans", "thirteen-orphans"]
RedPlace = Literal["first", "last", "zero"]
Backend = Literal["avx512", "avx2", "portable", "neon"]
JobKind = Literal["hand", "solitaire", "solve"]
JobStatus = Literal["running", "paused", "found", "exhausted"]
