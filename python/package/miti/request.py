"""Writes a call's arguments as the JSON of a request."""

import json
import os
from collections.abc import Iterable, Mapping

from .base import Answer


def path_in_request(path: str | os.PathLike[str]) -> object:
    """A name need not be Unicode, as JSON must be."""
    text = os.fspath(path)
    return text if os.name == "nt" or text.isprintable() else {"Unix": list(os.fsencode(text))}


def _as_json(value: object) -> object:
    if isinstance(value, Answer):
        return value.to_dict()
    if isinstance(value, os.PathLike):
        return path_in_request(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes | bytearray):
        return list(value)
    raise TypeError(f"miti takes text, numbers and lists of them, not {type(value).__name__}")


encode = json.JSONEncoder(allow_nan=False, default=_as_json).encode
