"""Answers in idiom Wordle (汉兜)."""

from .. import names
from .base import Answer


class TilePart(Answer):
    """One part of a tile that has a mark of its own."""

    channel: names.Channel
    """Which part it is."""
    text: str
    """What it shows, such as `zh`, `ang` or `4`."""
    mark: names.Mark | None
    """None if it is not known."""


class Tile(Answer):
    """One character of a guess, as the game draws it."""

    char: str
    """The character."""
    pinyin: str
    """The syllable that the game gives it, with its tone mark."""
    parts: list[TilePart]
    """The parts that the game marks, in reading order."""


class MarkedGuess(Answer):
    """A guess with its marks: `1` right place, `2` elsewhere, `0` absent, `-` nothing shown."""

    tone: str
    """The four marks on the tones."""
    initial: str
    """Those on the initials; empty outside pinyin."""
    final: str
    """Those on the finals; empty outside pinyin."""
    symbols: str | None = None
    """Outside pinyin, those on each tile's symbols, between commas."""
    char: str
    """Those on the characters."""
    syllable: str | None = None
    """Those on the whole syllables, which only the bot has."""
    guess: str
    """The guess, simplified."""
    clue: str
    """All of that as one clue."""
    tiles: list[Tile]
    """The same, as the game draws it."""


class Correction(Answer):
    """What one mark of a clue would have to be."""

    clue: int
    """Which of the request's clues, from 1."""
    place: int
    """Which of its tiles, from 1."""
    char: str
    """That tile's character."""
    channel: names.Channel
    """Which part of the tile."""
    text: str
    """What that part shows."""
    mark: names.Mark
    """The mark that it would have."""
    corrected: str
    """The whole clue with that mark."""


class Slip(Correction):
    """The likeliest mistake in the clues."""

    probability: float
    """The chance that just this mark is wrong."""


class Candidate(Answer):
    """A possible answer."""

    word: str
    """The word."""
    probability: float
    """Its chance of being the answer, beside all that else could explain the clues."""
    listed: bool
    """False for a word that was built from characters."""
    corrections: list[Correction]
    """What the marks that it goes against would have to be."""
    contradicts: list[str]
    """The marks that it goes against, in English; none if it fits."""
    pinyin: str
    """Its reading."""
    explanation: str | None
    """Its meaning."""


class Chances(Answer):
    """How likely each explanation of the clues is. They add up to 1, or to 0 if none will do."""

    listed: float
    """The answer is a listed word, and every mark is right."""
    wrong_mark: float
    """It is a listed word, and a mark is wrong or the game reads it otherwise."""
    unlisted: float
    """It is in no list."""


class Known(Answer):
    """What is known in one channel."""

    channel: names.Channel
    """Which part of the tiles this is about."""
    places: list[str | None]
    """The value at each place, where it is known; of symbols, all that the place is known to have."""
    somewhere: list[str]
    """In the answer, at a place not yet known."""
    nowhere: list[str]
    """Not in the answer."""


class Prefilter(Answer):
    """A query that kept all the words of a list that can be the answer, and perhaps more."""

    dict: str
    """The list."""
    sql: str
    """The query."""
    parameters: list[str]
    """The values of its `?` parameters."""
    rows: int
    """How many words it kept."""


class Advice(Answer):
    """What the clues leave, and what to guess."""

    guess: str | None
    """None if the marks contradict one another."""
    pinyin: str | None
    """Its reading."""
    opener_proven: bool | None = None
    """For the first guess of a game: whether no other can do better."""
    standing: names.Standing
    """How far the clues have got."""
    won: bool
    """Whether the last clue is a win."""
    remaining: int
    """How many candidates there are."""
    candidates: list[str]
    """All of them, the likeliest first."""
    likeliest: list[Candidate]
    """The first few, described."""
    from_phrases: bool
    """Whether they come from the built-in phrases, since no idiom fits."""
    chances: Chances | None
    """How likely each explanation of the clues is; None before the first, and after a win."""
    slip: Slip | None
    """A mark that may well be wrong."""
    known: list[Known]
    """What the clues say of each channel, whatever any list holds."""
    prefilters: list[Prefilter] | None = None
    """The SQL that narrowed each list, if it was asked for."""


class WordleAdvice(Answer):
    """What to guess next in Wordle."""

    guess: str | None
    """None if no word comes near the clues."""
    candidates: list[str]
    """The possible answers, the likeliest first."""
    standing: names.Standing
    """How far the clues have got."""


class Opener(Answer):
    """A first guess, with how well it does."""

    word: str
    """The guess."""
    feedbacks: int
    """How many different feedbacks it can get."""
    lower_bound: float
    """No play that opens with it takes fewer guesses on average."""
    mean: float | None
    """What the best play takes, if that was searched to the end."""
    entropy: float | None
    """The information in its feedback, in bits, under the strategy `entropy`."""
    proven: bool | None
    """For the first of a ranking: whether no other opener can do better."""


class Round(Answer):
    """How a round stands."""

    answer: str
    """For the caller to keep from the player until the round is over."""
    explanation: str | None
    """Its meaning."""
    solved: bool
    """Whether the last guess is the answer."""
    tries_left: int
    """0 once the round is over."""
    guesses: list[MarkedGuess]
    """Each guess with its marks."""
    hints: list[str]
    """Syllables and characters that the answer has."""


class Comparison(Answer):
    """One guess of a round beside the best, each with how many candidates it left."""

    candidates: int
    """How many words could be the answer before the guess."""
    guess: str
    """The player's guess."""
    left: int
    """How many could after it."""
    best: str
    """What miti would have guessed."""
    left_by_best: int
    """How many could after that."""


class Review(Answer):
    """Each guess of a round beside the best one."""

    answer: str
    """The answer."""
    solved: bool
    """Whether the player found it."""
    guesses: list[Comparison]
    """In order."""
