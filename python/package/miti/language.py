"""What players read and type, in English and Chinese."""

import json
from enum import StrEnum
from typing import Self

from . import _native


class Language(StrEnum):
    """A language that miti speaks to players."""

    ENGLISH = "en"
    CHINESE = "zh"
    TRADITIONAL_CHINESE = "zh-TW"

    def catalogue(self) -> dict[str, str]:
        """Every template by its key, with `{name}` for a value."""
        return _native.catalogue(self)

    def text(self, key: str, /, **values: object) -> str:
        """The template of this key with the values put in. Raises `KeyError` if this language has none."""
        text = _native.text(self, key, [(name, str(value)) for name, value in values.items()])
        if text is None:
            raise KeyError(key)
        return text


class Command(StrEnum):
    """What a player may type instead of a move."""

    HINT = "hint"
    UNDO = "undo"
    HELP = "help"
    QUIT = "quit"
    RESIGN = "resign"
    LIST = "list"
    RESTART = "restart"

    @classmethod
    def of(cls, line: str) -> Self | None:
        """The command that a whole line is, in either language, script and width: `悔棋！` is `UNDO`."""
        name = json.loads(_native.command_of(line))
        return None if name is None else cls(name)
