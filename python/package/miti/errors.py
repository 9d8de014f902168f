"""The one exception, which its code tells apart."""

from typing import TYPE_CHECKING, Any


class Error(Exception):
    """A failure, with its facts as attributes: a `wrong-link` has `word`, `starts`, `previous` and `needed`."""

    code: str
    """The stable name of the problem."""
    message: str
    """For people; it may change."""
    hint: str | None = None
    """What can be done about it."""
    path: str | None = None
    line: int | None = None
    turn: int | None = None
    """Which idiom, clue or guess is at fault, from 1."""

    def __init__(self, details: dict[str, Any]) -> None:
        super().__init__(details)
        vars(self).update(details)

    def __str__(self) -> str:
        return f"{self.message} ({self.hint})" if self.hint else self.message

    def to_dict(self) -> dict[str, Any]:
        """The object that the command prints as `error` under `--json`."""
        return dict(self.args[0])

    if TYPE_CHECKING:
        # The facts depend on the code.
        def __getattr__(self, fact: str) -> Any: ...
