"""What needs no database."""

import json
from collections.abc import Sequence
from typing import Unpack

from . import _native, answers, options
from .request import encode


def hand_hash(hand: str, **spelling: Unpack[options.HashOptions]) -> answers.HashedHand:
    """Sorts, spells and hashes a mahjong hand, and finds its waits.

    Tiles are typed like `123m`, `一万 东` or `🀇🀀`.
    """
    return answers.HashedHand(json.loads(_native.hand_hash(encode({"hand": hand, **spelling}))))


def clue_line(guess: str, tiles: Sequence[answers.Tile], **method: Unpack[options.ClueOptions]) -> str:
    """The clue for a guess, once a person has set the `mark` of each part of its `wordle_tiles`."""
    return _native.clue_line(encode({"guess": guess, "tiles": tiles, **method}))
