"""Answers in idiom solitaire (成语接龙)."""

from collections.abc import Sequence

from .. import names
from ..errors import Error
from .base import Answer


class SolitaireMove(Answer):
    """A reply in solitaire."""

    idiom: str | None
    """None if there is no legal move, or the player knows none."""
    verdict: names.Verdict
    """For the player who makes it."""


class Check(Answer):
    """Whether a game keeps to the rules."""

    legal: bool
    """Whether every idiom is legal."""
    word: str | None
    """If so, the last idiom as the dictionary writes it."""
    next: str | None
    """If so, what the next idiom must start with."""
    replies: int | None
    """If so, how many idioms could be played next. With none, the move has won."""
    refusal: Error | None
    """If not, why the first illegal one is."""


class Unlisted(Answer):
    """A word of a request that the dictionary lacks."""

    word: str
    """The word, simplified."""
    pinyin: str
    """The reading by which it was linked."""


class Next(Answer):
    """The idioms that can follow a word, or come before it."""

    word: str
    """The word as the dictionary writes it, or the character or syllable."""
    next: str
    """What they start with, or looking back end with. Several readings have `/` between them."""
    replies: list[str]
    """The commonest first."""
    unlisted: Sequence[Unlisted] = ()
    """The word again, if the dictionary lacks it."""


class JudgedReply(Answer):
    """The idioms that lead to one node, which all leave the same game."""

    idiom: str
    """The commonest of them."""
    alike: list[str]
    """The others."""
    next: str
    """What the idiom after them must start with."""
    verdict: names.Verdict
    """For the player who makes this reply."""
    line: list[str]
    """How play may go on."""


class Analysis(Answer):
    """Every reply to a position."""

    verdict: names.Verdict
    """For the player to move."""
    over: bool
    """Whether the game is over: the player to move has no idiom left, and has lost."""
    replies: list[JudgedReply]
    """The best first."""


class Chain(Answer):
    """A chain of the length that was asked for."""

    chain: list[str]
    """Empty if none was found."""
    status: names.ChainStatus
    """Whether one was, and if not, whether one may exist."""
    seed: int
    """It gives this chain again."""


class Path(Answer):
    """A shortest chain."""

    chain: list[str]
    """With both ends; empty if no chain joins them."""
    unlisted: Sequence[Unlisted] = ()
    """Those of the ends that the dictionary lacks."""


class Longest(Answer):
    """The longest chain found."""

    chain: list[str]
    """Its idioms."""
    length: int
    """How many they are."""
    upper_bound: int
    """No chain is longer."""


class Proof(Answer):
    """Where the proof of a position stands."""

    job: int
    """Its job, which the same request continues, or 0 if it has not started."""
    status: names.JobStatus
    """`found` once the position is settled, else `paused`."""
    verdict: names.Verdict
    """For the player to move."""
    idiom: str | None
    """The winning move, or the most promising so far."""
    nodes: int
    """The positions searched, over all runs."""
    seconds: float
    """The time taken, over all runs."""
    refuted: int
    """Of the moves that need a search, how many are proven to lose."""
    candidates: int
    """How many moves need a search."""


class Solution(Answer):
    """How far a game is solved. The view `solutions` has each node's verdict and winning idiom."""

    job: int
    """Its job, which the same request continues, or 0 if it has not started."""
    status: names.JobStatus
    """`found` once no node is open, `exhausted` once none of the shard's is, else `paused`."""
    won: int
    """The nodes whose mover wins."""
    lost: int
    """The nodes whose mover loses."""
    open: int
    """The nodes that are not settled."""
    done: int
    """How many of the job's nodes a search has settled."""
    total: int | None
    """How many of them need a search."""
    seconds: float
    """The time taken, over all runs."""
    summary: str
    """What it solves, in English."""


class Turn(Answer):
    """The turn that a game has come to."""

    side: names.Side
    """The side to move."""
    player: names.Seat
    """Who plays that side."""
    next: str
    """What their idiom must start with."""
    replies: int
    """How many idioms they could play."""


class Game(Answer):
    """How a saved game stands."""

    game: int
    """Its number."""
    status: names.GameStatus
    """Whether it can go on."""
    winner: names.Side | None
    """Who won, once it is over."""
    chain: list[str]
    """Its idioms, from the opening on."""
    dict: str
    """The dictionary that it is played in."""
    rule: names.LinkRule
    """What joins its idioms."""
    tier: names.Tier | None
    """The rarest tier that may be played."""
    lenient: bool
    """Whether any reading of a character links."""
    length: int | None
    """How many characters an idiom must have."""
    players: list[names.Seat]
    """The first side's player, and the second's."""
    turn: Turn
    """Whose turn it is. Once it is over, this is the loser's."""


class GameSummary(Answer):
    """A saved game in a list."""

    id: int
    """Its number."""
    dict: str
    """The dictionary that it is played in."""
    rule: names.LinkRule
    """What joins its idioms."""
    first_player: names.Seat
    """Who answers the opening."""
    second_player: names.Seat
    """Who plays against them."""
    status: names.GameStatus
    """Whether it can go on."""
    winner: names.Side | None
    """Who won, once it is over."""
    idioms: int
    """How many idioms it has, with the opening."""
    created: str
    """When it began, in UTC."""
    tier: names.Tier | None
    """The rarest tier that may be played."""
    lenient: bool
    """Whether any reading of a character links."""
    length: int | None
    """How many characters an idiom must have."""


class Hint(Answer):
    """A move to try."""

    idiom: str | None
    """None if there is no legal move."""
    verdict: names.Verdict
    """For the player who makes it."""
    common: list[str]
    """If that idiom is not a common one, a few legal ones that are."""


class ReviewedMove(Answer):
    """One turn of a game. Its verdicts are for its own player, under the game's house rules."""

    ply: int
    """Its place in the chain, where the opening is 0."""
    side: names.Side
    """Whose turn it was."""
    player: names.Seat
    """Who played that side."""
    idiom: str | None
    """None if they gave up although they could move."""
    before: names.Verdict
    """As they found the game."""
    after: names.Verdict
    """As they left it."""
    let_go: bool
    """Whether a proven win became a proven loss."""
    better: str | None
    """A move that keeps the win, if there was one and theirs is not proven to."""


class GameReview(Answer):
    """A game with each turn judged."""

    game: int
    """Its number."""
    winner: names.Side | None
    """Who won, if it is over."""
    opening: str
    """Its first idiom."""
    moves: list[ReviewedMove]
    """The turns after the opening."""
    unsettled: int
    """How many of them have an unknown verdict, and so may hide a win that was let go."""
