"""Writes a call's arguments as the JSON of a request."""

import json
from collections.abc import Iterable, Mapping

from .answers import Answer


def _as_json(value: object) -> object:
    if isinstance(value, Answer):
        return value.to_dict()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes | bytearray):
        return list(value)
    raise TypeError(f"miti takes text, numbers and lists of them, not {type(value).__name__}")


encode = json.JSONEncoder(allow_nan=False, default=_as_json).encode
