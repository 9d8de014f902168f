"""Turns the core's JSON into objects.

An answer keeps whatever keys the core gave it. Its class's annotations say which of them hold other
answers, and a key that the core may leave out has a default there.
"""

import functools
from collections.abc import KeysView
from typing import TYPE_CHECKING, Any, Literal, get_args, get_type_hints

from .errors import Error


class Answer:
    """A result, whose keys are its attributes."""

    def __init__(self, fields: dict[str, Any]) -> None:
        vars(self).update(fields)
        own_class: type = type(self)
        for name, kind in _nested_kinds(own_class).items():
            value = fields.get(name)
            if isinstance(value, list):
                setattr(self, name, [kind(item) for item in value])
            elif value is not None:
                setattr(self, name, kind(value))

    def to_dict(self) -> dict[str, Any]:
        """A copy in dictionaries and lists, as the command prints it under `--json`."""
        return {name: _plain(value) for name, value in vars(self).items()}

    def keys(self) -> KeysView[str]:
        """With `answer[key]`, this lets `**answer` pass it on as arguments."""
        return vars(self).keys()

    def __getitem__(self, key: str) -> Any:
        return vars(self)[key]

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and _plain(self) == _plain(other)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"


class Row(Answer):
    """A row of a query: `row.word`, or `row["count(*)"]` for a column that is not named like an attribute."""

    if TYPE_CHECKING:

        def __getattr__(self, column: str) -> Any: ...


class Event(Answer):
    """Something that a person who is waiting would want to be told."""

    kind: Literal[
        "building",
        "upgrading-a-copy",
        "waiting-for-writer",
        "not-started",
        "not-saved",
        "progress",
        "ranking-openers",
        "warning",
    ]
    done: int | None = None
    """For `progress` and `ranking-openers`: how far it has come."""
    total: int | None = None
    seconds: float | None = None
    warning: Error | None = None
    """What an import left out, or did that its user may not expect."""


@functools.cache
def _nested_kinds(answer: type) -> dict[str, type[Answer | Error]]:
    """The class of each field that holds answers or an error."""
    kinds = {name: _kind_within(annotation) for name, annotation in get_type_hints(answer).items()}
    return {name: kind for name, kind in kinds.items() if kind}


def _kind_within(annotation: object) -> type[Answer | Error] | None:
    if isinstance(annotation, type) and issubclass(annotation, Answer | Error):
        return annotation
    return next(filter(None, map(_kind_within, get_args(annotation))), None)


def _plain(value: object) -> object:
    if isinstance(value, Answer):
        # Through the class, since a query may have a column called `to_dict`.
        return Answer.to_dict(value)
    if isinstance(value, Error):
        return value.to_dict()
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return value
