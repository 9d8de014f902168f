"""The handle that every operation is a method of."""

import copy
import json
import os
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Self

from . import _native, answers, names
from .errors import Error
from .language import Language
from .methods import Methods
from .request import encode, path_in_request


class Database(Methods):
    """A miti database, and the dictionary of it that is in use.

    Open one and use it from any number of threads. Each call sees every change made before it, by any process.
    """

    path: Path

    def __init__(
        self, path: str | os.PathLike[str] | None = None, *, lang: Language | names.LanguageName = "en"
    ) -> None:
        """Opens the file, or builds it. By default it is `MITI_DB`, or else the command's own.

        `lang` is the language of refused moves and clues.
        """
        if path is None:
            path = os.environ.get("MITI_DB") or _native.default_path()
        if path is None:
            raise Error(
                {"code": "usage", "message": "this system has no data directory", "hint": "give a path"}
            )
        self.path = Path(path)
        try:
            self._handle = _native.Database(self.path, lang)
        except Error as error:
            error.add_note(f"while opening {self.path}")
            raise

    def __repr__(self) -> str:
        return f"miti.Database({str(self.path)!r})"

    # Other handles on the same file, which share its connections and all that is loaded.

    def with_dictionary(self, name: str) -> Self:
        """A handle on another dictionary than `xinhua`, which an import creates if it is new."""
        return self._with(self._handle.with_dictionary(name))

    def with_language(self, lang: Language | names.LanguageName) -> Self:
        """A handle that words refused moves and clues in this language."""
        return self._with(self._handle.with_language(lang))

    def with_cancel(self, cancel: _native.Cancel) -> Self:
        """A handle whose calls `cancel` stops."""
        return self._with(self._handle.with_cancel(cancel))

    def with_listener(self, listener: Callable[[answers.Event], object]) -> Self:
        """A handle that tells `listener` of progress, waits and warnings, from any thread."""
        return self._with(
            self._handle.with_listener(lambda event: listener(answers.Event(json.loads(event))))
        )

    import_with = Methods.import_
    solitaire_move = Methods.solitaire_reply

    def call(self, name: str, request: Mapping[str, object] | None = None) -> Any:
        """Runs any operation by name, such as `solitaire/move`. Returns plain JSON data, or a file's bytes."""
        given = {key: value for key, value in (request or {}).items() if value is not None}
        if isinstance(game := given.get("game"), answers.Game):
            given["game"] = game.game
        if isinstance(hosted := given.get("round"), answers.HostedRound):
            given["round"] = hosted.round
        if isinstance(path := given.get("path"), str):
            given["path"] = path_in_request(path)
        on_main_thread = threading.current_thread() is threading.main_thread()
        media_type, content = self._handle.call(name, encode(given), on_main_thread)
        return json.loads(content) if media_type == "application/json" else content

    def _with(self, handle: _native.Database) -> Self:
        other = copy.copy(self)
        other._handle = handle
        return other
