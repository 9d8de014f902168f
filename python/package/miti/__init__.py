"""Chinese idioms in one SQLite file, with solvers for 成语接龙, 汉兜 and hashed mahjong hands.

Everything starts from a `Database`, which builds itself on first use.
"""

from . import answers, names, options
from ._native import Cancel
from .answers import Answer
from .database import Database
from .errors import Error
from .functions import clue_line, hand_hash
from .language import Command, Language

__all__ = [
    "Answer",
    "Cancel",
    "Command",
    "Database",
    "Error",
    "Language",
    "answers",
    "clue_line",
    "hand_hash",
    "names",
    "options",
]
