"""Answers about hashed mahjong hands, and about jobs."""

from .. import names, options
from .base import Answer


class HashedHand(Answer):
    """A hand with its digest."""

    hand: str
    """Sorted and spelled, without prefix or suffix."""
    md5: str
    """Its digest."""
    waits: str
    """The tiles that would complete it."""
    live_waits: str
    """Those of them of which it does not hold all four."""
    complete: bool
    """Whether it wins as it is."""
    tiles: int
    """How many tiles it has."""


class Match(Answer):
    """A hand that has one of the wanted digests."""

    md5: str
    """The digest."""
    hand: str
    """The hand, spelled as it was hashed, without prefix or suffix."""
    spelling: options.HandSpelling | None = None
    """The spelling that matched, if the search tried several: keywords for `hand_hash`."""


class HandSearch(Answer):
    """Where a search for hands stands."""

    job: int
    """Its job, or 0 if it has not started."""
    status: names.JobStatus
    """`found` if every digest has a match, `exhausted` if the space is used up, else `paused`."""
    matches: list[Match]
    """Sorted by digest."""
    tested: int
    """The hands tried, over all runs."""
    total: int | None
    """The hands there are to try."""
    seconds: float
    """The time taken, over all runs."""
    digests: int
    """How many different digests it looks for."""
    summary: str
    """What it searches, in English."""


class Progress(Answer):
    """How far a job has come, over all its runs."""

    done: int
    """Hands tested, or positions searched."""
    total: int | None
    """How many there are, if that is known."""
    seconds: float
    """The time spent on it."""


class Job(Progress):
    """A long search, as of its last checkpoint."""

    id: int
    """Its number."""
    status: names.JobStatus
    """Whether it is running, paused or over."""
    summary: str
    """What it searches, in English."""
