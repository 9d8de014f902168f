"""What the methods return. Each class has the keys that the command prints under `--json`.

Generated from the table of operations; do not edit.
"""

from __future__ import annotations

import builtins
from collections.abc import Sequence
from typing import Any, cast

from . import names
from .base import Answer as Answer
from .base import Event as Event
from .base import Row as Row
from .errors import Error


class Entry(Answer):
    """All that a dictionary has on an idiom."""
    word: str
    """Its characters."""
    pinyin: str
    """The audited reading."""
    frequency: int
    """How often it is used; 0 if that is not known."""
    origin: names.Origin
    """Where the reading comes from."""
    source_pinyin: str | None
    """The reading as its source wrote it."""
    explanation: str | None
    """Its meaning: the user's, else the latest imported one, else the built-in one."""
    english: str | None
    """Its meaning in English. The explanation repeats it if there is no other."""
    derivation: str | None
    """Where it comes from."""
    example: str | None
    """A sentence that uses it."""
    tier: names.Tier
    """How widely it is known."""
    traditional: str
    """The word in traditional characters."""
    zhuyin: str
    """The reading in zhuyin."""
    list: names.List | None
    """The built-in list that it is from, in the default dictionary."""
    misspelling_of: str | None
    """The right form, if this one is misspelt. It is then accepted, but never suggested."""
    plain_meaning: str | None
    """The built-in meaning, in words that a child understands. It is model-written."""
    plain_example: str | None
    """The built-in example. It is model-written."""
    sentiment: names.Sentiment | None
    """Whether it praises or blames."""


class NearMisses(Answer):
    """What to try when a search finds nothing."""
    hidden_by: builtins.list[Hiding]
    """Each condition without which there would be idioms."""
    suggestions: builtins.list[str]
    """The idioms that the pattern may have meant."""


class Hiding(Answer):
    """A condition that hides idioms."""
    field: str
    """Its key in the request."""
    idioms: int
    """How many there are without it."""


class Count(Answer):
    """The size of a selection."""
    idioms: int
    """How many rows `find` and `export` give for the same conditions."""


class Theme(Answer):
    """One value that `find` can select by."""
    theme: str
    """As `find` takes it."""
    english: str | None
    """The English for a built-in one."""
    group: str | None
    """The heading that a built-in one stands under."""
    idioms: int
    """How many idioms have it."""


class LabelCount(Answer):
    """One value of one of a list's own columns, such as 单元."""
    label: str
    """The column's name."""
    value: str
    """Such as 第一单元."""
    idioms: int
    """How many idioms have it."""


class Scan(Answer):
    """What a text holds."""
    matches: builtins.list[ScanMatch]
    """In the order of the text. None overlaps another."""


class ScanMatch(Answer):
    """An idiom in a text."""
    word: str
    """Its right form, as the dictionary writes it."""
    written: str
    """As the text has it."""
    start: int
    """Its first character's place, counting characters from 0."""
    end: int
    """The place after its last."""
    misspelt: bool
    """Whether the text has it wrong, or in a form that is not the standard one."""


class Page(Answer):
    """All that is known of a word."""
    word: str | None = None
    """Its characters."""
    pinyin: str | None = None
    """The audited reading."""
    frequency: int | None = None
    """How often it is used; 0 if that is not known."""
    origin: names.Origin | None = None
    """Where the reading comes from."""
    source_pinyin: str | None = None
    """The reading as its source wrote it."""
    explanation: str | None = None
    """Its meaning: the user's, else the latest imported one, else the built-in one."""
    english: str | None = None
    """Its meaning in English. The explanation repeats it if there is no other."""
    derivation: str | None = None
    """Where it comes from."""
    example: str | None = None
    """A sentence that uses it."""
    tier: names.Tier | None = None
    """How widely it is known."""
    traditional: str | None = None
    """The word in traditional characters."""
    zhuyin: str | None = None
    """The reading in zhuyin."""
    list: names.List | None = None
    """The built-in list that it is from, in the default dictionary."""
    misspelling_of: str | None = None
    """The right form, if this one is misspelt. It is then accepted, but never suggested."""
    plain_meaning: str | None = None
    """The built-in meaning, in words that a child understands. It is model-written."""
    plain_example: str | None = None
    """The built-in example. It is model-written."""
    sentiment: names.Sentiment | None = None
    """Whether it praises or blames."""
    from_phrases: bool
    """Whether the entry is from the built-in phrases, which solitaire and `find` do not know."""
    has_meanings: bool
    """Whether the dictionary has any meanings at all."""
    similar: builtins.list[str]
    """Idioms that mean much the same."""
    opposite: builtins.list[str]
    """Idioms that mean the opposite."""
    themes: builtins.list[str]
    """What it is about."""
    labels: builtins.list[Label]
    """How the imported lists label it."""
    sources: builtins.list[FieldSource]
    """Where each field of the entry comes from."""
    covered_meanings: builtins.list[CoveredMeaning]
    """The imported meanings beneath the one that is shown."""
    findings: builtins.list[WordFinding]
    """What the audit found in its reading and its texts."""
    readings: builtins.list[CharacterReading]
    """If it is one character, the ways to read it."""
    definitions: builtins.list[Definition]
    """Its imported definitions as a character or an ordinary word."""
    suggestions: builtins.list[str]
    """If nothing is known of it, the idioms that may have been meant."""


class Label(Answer):
    """One of a list's own labels of a word."""
    label: str
    """The name of its column, such as 单元."""
    value: str
    """Such as 第一单元."""


class FieldSource(Answer):
    """Where one field of an entry comes from."""
    field: str
    """The field's key in the entry."""
    source: str
    """`built-in`, `user`, or the files of an import."""
    @property
    def import_(self) -> int | None:
        """That import's number."""
        return cast("int | None", vars(self).get("import"))


class CoveredMeaning(Answer):
    """An imported meaning that another covers."""
    explanation: str
    """Its text."""
    @property
    def import_(self) -> int:
        """Its import."""
        return cast("int", vars(self).get("import"))


class WordFinding(Answer):
    """A finding of the audit, with its idiom."""
    word: str
    """The idiom."""
    position: int
    """From 1; 0 for the reading as a whole, or for a text."""
    kind: names.FindingKind
    """What was found."""
    written: str
    """What the source wrote."""
    chosen: str
    """What is used instead."""
    reason: str
    """Why, in English."""


class CharacterReading(Answer):
    """One way to read a character."""
    pinyin: str
    """The syllable, with its tone mark."""
    idioms: int
    """How many idioms of the dictionary read it so."""
    examples: builtins.list[str]
    """The commonest of those."""


class Definition(Answer):
    """An imported definition of a character, or of a word that is no idiom."""
    pinyin: str | None
    """How it is read in this sense."""
    explanation: str | None
    """What it means."""


class Gloss(Answer):
    """A word with just enough to show it in a game."""
    word: str
    """As the dictionary writes it, or else simplified."""
    pinyin: str
    """Its listed reading, or else a derived one."""
    explanation: str | None
    """Its meaning, as `show` gives it."""
    english: str | None
    """The same in English."""


class ImportReport(Answer):
    """What an import did."""
    @property
    def import_(self) -> int | None:
        """Its number, by which it can be removed; `None` if nothing was stored."""
        return cast("int | None", vars(self).get("import"))
    imported: int
    """Records taken, whether or not they were new."""
    repaired: int
    """Records whose reading had to be repaired."""
    skipped: int
    """Bad records, which were left out."""
    added: int
    """Entries that the dictionary did not have."""
    updated: int
    """Entries that it had, and that changed."""
    duplicates: int
    """Records that repeat an earlier one of the same file, to which they add their texts."""
    restored: int
    """Records of a damaged file whose text was put right."""
    already_imported: builtins.list[str]
    """The files that an import of this dictionary already holds, and that therefore changed nothing."""
    slips: builtins.list[Misspelling]
    """In a list of up to 5,000 words, those that are one slip from a known idiom."""
    tables: builtins.list[TableReading]
    """How each file, or each sheet or table of it, was read."""
    columns: builtins.list[ColumnReading]
    """The columns of all of those that were not passed over."""
    samples: Sequence[SampleRecord] = ()
    """In a dry run, the first records, and the first that would change an entry."""


class Misspelling(Answer):
    """A word that seems to be miswritten."""
    word: str
    """As it was given."""
    right: str
    """The idiom that was probably meant."""


class TableReading(Answer):
    """How one file, or one sheet or table of it, was read. It displays as a few lines."""
    file: str
    """The file, as the caller named it."""
    table: str | None
    """The sheet or table, or the path to a list within JSON."""
    format: names.Container
    """The file's format."""
    encoding: str | None
    """The file's encoding, if it is text."""
    passed_over: bool
    """Whether it was left out, as hidden or as no word list."""
    columns: builtins.list[ColumnReading]
    """Its columns, in order."""
    headings: builtins.list[str]
    """The rows that were taken for titles, headings and totals."""


class ColumnReading(Answer):
    """How one column was read."""
    number: int
    """From 1."""
    name: str | None
    """What the file calls it."""
    field: names.Field | None
    """What it was taken for; `None` if it was ignored."""


class SampleRecord(Answer):
    """A record as it would be stored."""
    word: str
    """Its word, character or riddle."""
    pinyin: str | None
    """The reading that an idiom would have."""
    frequency: int | None
    """How often an idiom is used."""
    meaning: str | None
    """The meaning that it brings."""
    effect: names.Effect
    """What it would do."""


class Import(Answer):
    """One layer of a dictionary."""
    @property
    def import_(self) -> int:
        """Its number."""
        return cast("int", vars(self).get("import"))
    dict: str
    """Its dictionary."""
    kind: names.ImportKind
    """Where it comes from."""
    name: str
    """Its files, without their folders."""
    entries: int
    """How many idioms, characters, words and riddles it speaks of."""
    created: str
    """When it was made, in UTC."""


class EditedWord(Answer):
    """How a word stands after a change."""
    word: str
    pinyin: str | None
    """`None` if it is not in the dictionary now."""


class Override(Answer):
    word: str
    action: names.Action
    pinyin: str | None
    explanation: str | None
    frequency: int | None
    """Only plain SQL sets this, and the tier."""
    tier: names.Tier | None


class DictionarySummary(Answer):
    """How much a dictionary holds."""
    dict: str
    """Its name."""
    idioms: int
    """Its idioms."""
    meanings: int
    """Those of them that have a meaning."""
    characters: int
    """Its entries for single characters."""
    words: int
    """Its words that are no idioms."""
    xiehouyu: int
    """Its 歇后语."""


class RemovedDict(Answer):
    """A dictionary that is gone, and what went with it."""
    removed: str
    """Its name."""
    games: int
    """Its saved games."""
    changes: int
    """Your changes to its words."""


class Info(Answer):
    path: str
    version: int
    """Of the format."""
    bytes: int
    read_only: bool
    dictionaries: builtins.list[IdiomCount]
    overrides: int
    games: int
    jobs: int


class IdiomCount(Answer):
    dict: str
    idioms: int


class Health(Answer):
    ok: bool
    problems: builtins.list[str]


class DbSchema(Answer):
    schema: str


class Next(Answer):
    """The idioms that can follow a word, or come before it."""
    word: str
    """The word as the dictionary writes it, or the character or syllable."""
    next: str
    """What they start with, or looking back end with. Several readings have `/` between them."""
    replies: builtins.list[str]
    """The commonest first."""
    unlisted: Sequence[Unlisted] = ()
    """The word again, if the dictionary lacks it."""


class Unlisted(Answer):
    """A word of a request that the dictionary lacks."""
    word: str
    """The word, simplified."""
    pinyin: str
    """The reading by which it was linked."""


class SolitaireMove(Answer):
    """A reply in solitaire."""
    idiom: str | None
    """`None` if there is no legal move, or the player knows none."""
    verdict: names.Verdict
    """For the player who makes it."""
    misspelt: Sequence[Misspelling] = ()
    """The idioms of the history that were accepted in a nonstandard form."""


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
    misspelt: Sequence[Misspelling] = ()
    """The idioms that were given in a nonstandard form."""


class Analysis(Answer):
    """Every reply to a position."""
    verdict: names.Verdict
    """For the player to move."""
    over: bool
    """Whether the game is over: the player to move has no idiom left, and has lost."""
    replies: builtins.list[JudgedReply]
    """The best first."""


class JudgedReply(Answer):
    """The idioms that lead to one node, which all leave the same game."""
    idiom: str
    """The commonest of them."""
    alike: builtins.list[str]
    """The others."""
    next: str
    """What the idiom after them must start with."""
    verdict: names.Verdict
    """For the player who makes this reply."""
    line: builtins.list[str]
    """How play may go on."""


class Chain(Answer):
    """A chain of the length that was asked for."""
    chain: builtins.list[str]
    """Empty if none was found."""
    status: names.ChainStatus
    """Whether one was, and if not, whether one may exist."""
    rarer: Sequence[str] = ()
    """Those between the given idioms that are rarer than school idioms, since none of those would link."""
    unlinked: Sequence[str] = ()
    """If none passes through all the idioms that were given, those that stood in the way."""
    seed: int
    """It gives this chain again."""


class Path(Answer):
    """A shortest chain."""
    chain: builtins.list[str]
    """With both ends; empty if no chain joins them."""
    unlisted: Sequence[Unlisted] = ()
    """Those of the ends that the dictionary lacks."""


class Longest(Answer):
    """The longest chain found."""
    chain: builtins.list[str]
    """Its idioms."""
    length: int
    """How many they are."""
    upper_bound: int
    """No chain is longer."""


class Endgame(Answer):
    """A position that its mover wins in exactly so many moves."""
    history: builtins.list[str]
    """The game so far. None of its idioms can be played again."""
    next: str
    """What the mover's idiom must start with, as people write it."""
    moves: int
    """How many moves of their own the win takes."""
    answers: builtins.list[str]
    """All the idioms that win within so many, the commonest first. None wins sooner."""
    seed: int
    """It gives this endgame again."""


class Defence(Answer):
    """The best answer to a move."""
    idiom: str
    """The solver's idiom, as the dictionary writes it."""
    wins: bool
    """Whether it wins in time."""
    reply: str | None
    """If so, the reply that holds out longest, or null if none is left. If not, a reply that shows why."""
    next: str
    """What the next idiom must start with, as people write it."""
    replies: int
    """How many idioms the solver could play after the reply."""
    answers: builtins.list[str]
    """Those of them that win in the moves that are left."""


class GameReview(Answer):
    """A game with each turn judged."""
    game: int
    """Its number."""
    winner: names.Side | None
    """Who won, if it is over."""
    opening: str
    """Its first idiom."""
    moves: builtins.list[ReviewedMove]
    """The turns after the opening."""
    unsettled: int
    """How many of them have an unknown verdict, and so may hide a win that was let go."""


class ReviewedMove(Answer):
    """One turn of a game. Its verdicts are for its own player, under the game's house rules."""
    ply: int
    """Its place in the chain, where the opening is 0."""
    side: names.Side
    """Whose turn it was."""
    player: names.Seat
    """Who played that side."""
    idiom: str | None
    """`None` if they gave up although they could move."""
    before: names.Verdict
    """As they found the game."""
    after: names.Verdict
    """As they left it."""
    let_go: bool
    """Whether a proven win became a proven loss."""
    turning_point: bool
    """Whether it is one of the last few wins let go that the next move did not hand back. A game with `friendly`, where nobody plays to win, has at most one: the last by a person who lost."""
    better: str | None
    """A move that keeps the win, if there was one and theirs is not proven to."""


class Sets(Answer):
    """The nodes that the mover can reach, in each kill set and safe set."""
    k0: builtins.list[str]
    k1: builtins.list[str]
    k2: builtins.list[str]
    s0: builtins.list[str]
    s1: builtins.list[str]
    s2: builtins.list[str]


class MatchResult(Answer):
    games: int
    wins: int
    interval: builtins.list[float]
    """The 95% interval of the first player's chance to win."""
    ms_per_move: builtins.list[float]
    moves: builtins.list[int]
    seed: int


class Proof(Answer):
    """Where the proof of a position stands."""
    job: int
    """Its job, which the same request continues, or `JobId.NOT_STARTED`."""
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
    """Its job, which the same request continues, or `JobId.NOT_STARTED`."""
    status: names.JobStatus
    """`found` once no node is open, `exhausted` once none of the shard's is, else `paused`."""
    won: int
    """The nodes whose mover wins."""
    lost: int
    """The nodes whose mover loses."""
    open: int
    """The nodes that are not settled."""
    done: int
    """Hands tested, or positions searched."""
    total: int | None
    """How many there are, if that is known."""
    seconds: float
    """The time spent on it."""
    summary: str
    """What it solves, in English."""


class Certificate(Answer):
    """Verdicts with their proofs."""
    proof: str
    """The game's idioms and the argument, in the form that the manual's `check_proof.py` reads."""
    proved: int
    """How many of the nodes it proves."""
    open: int
    """How many the search did not settle."""


class SolutionList(Answer):
    """What shards were joined into."""
    jobs: builtins.list[Solution]
    """One for each search among them."""


class Game(Answer):
    """How a saved game stands."""
    game: int
    """Its number."""
    status: names.GameStatus
    """Whether it can go on."""
    winner: names.Side | None
    """Who won, once it is over."""
    ending: names.Ending | None
    """Why it is over."""
    chain: builtins.list[str]
    """Its idioms, from the opening on."""
    dict: str
    """The dictionary that it is played in."""
    rule: names.LinkRule
    """What joins its idioms."""
    tier: names.Tier | None
    """The rarest tier that may be played."""
    lenient: bool
    """Whether any reading of a character links."""
    phrases: bool
    """Whether set phrases may be played."""
    length: int | None
    """How many characters an idiom must have."""
    players: builtins.list[names.Seat]
    """The first side's player, and the second's."""
    turn: Turn
    """Whose turn it is, or was when it ended."""
    can_undo: bool
    """Whether `game/undo` has anything to take back."""
    forced_dead_end: bool
    """Whether `friendly` ended it, having only dead ends left to play."""
    stamp: int
    """It changes with the chain and the result. A change that is sent with it is made at most once."""
    misspelt: Sequence[Misspelling] = ()
    """If the idiom of this request was accepted in a nonstandard form, that and the form in the chain."""


class Turn(Answer):
    """The turn that a game has come to."""
    side: names.Side
    """The side to move."""
    player: names.Seat
    """Who plays that side."""
    next: str
    """What their idiom must start with."""
    next_written: str
    """The same as people write it: `lǜ` for `lv4`."""
    replies: int
    """How many idioms they could play."""


class Hint(Answer):
    """A move to try."""
    idiom: str | None
    """`None` if there is no legal move."""
    verdict: names.Verdict
    """For the player who makes it."""
    common: builtins.list[str]
    """If that idiom is not a common one, a few legal ones that are. The verdict is not theirs."""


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
    ending: names.Ending | None
    """Why it is over, if that was recorded."""
    idioms: int
    """How many idioms it has, with the opening."""
    created: str
    """When it began, in UTC."""
    tier: names.Tier | None
    """The rarest tier that may be played."""
    lenient: bool
    """Whether any reading of a character links."""
    phrases: bool
    """Whether set phrases may be played."""
    length: int | None
    """How many characters an idiom must have."""
    room: str | None
    """The room that it is played in."""


class Advice(Answer):
    """What the clues leave, and what to guess."""
    guess: str | None
    """`None` if the marks contradict one another."""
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
    candidates: builtins.list[str]
    """All of them, the likeliest first."""
    likeliest: builtins.list[Candidate]
    """The first few, described."""
    from_phrases: bool
    """Whether they come from the built-in phrases, since no idiom fits."""
    chances: Chances | None
    """How likely each explanation of the clues is; `None` before the first, and after a win."""
    slip: Slip | None
    """A mark that may well be wrong."""
    known: builtins.list[Known]
    """What the clues say of each channel, whatever any list holds."""
    prefilters: builtins.list[Prefilter] | None = None
    """The SQL that narrowed each list, if it was asked for."""


class Candidate(Answer):
    """A possible answer."""
    word: str
    """The word."""
    probability: float
    """Its chance of being the answer, beside all that else could explain the clues."""
    listed: bool
    """False for a word that was built from characters."""
    corrections: builtins.list[Correction]
    """What the marks that it goes against would have to be."""
    contradicts: builtins.list[str]
    """The marks that it goes against, in English; none if it fits."""
    pinyin: str
    """Its reading."""
    explanation: str | None
    """Its meaning."""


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
    """The whole clue with that mark, and with what follows from it for the rest of the tile."""


class Chances(Answer):
    """How likely each explanation of the clues is. They add up to 1, or to 0 if none will do."""
    listed: float
    """The answer is a listed word, and every mark is right."""
    wrong_mark: float
    """It is a listed word, and a mark is wrong or the game reads it otherwise."""
    unlisted: float
    """It is in no list."""


class Slip(Answer):
    """The likeliest mistake in the clues."""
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
    """The whole clue with that mark, and with what follows from it for the rest of the tile."""
    probability: float
    """The chance that just this mark is wrong."""


class Known(Answer):
    """What is known in one channel."""
    channel: names.Channel
    """Which part of the tiles this is about."""
    places: builtins.list[str | None]
    """The value at each place, where it is known; of symbols, all that the place is known to have."""
    somewhere: builtins.list[str]
    """In the answer, at a place not yet known."""
    nowhere: builtins.list[str]
    """Not in the answer."""


class Prefilter(Answer):
    """A query that kept all the words of a list that can be the answer, and perhaps more."""
    dict: str
    """The list."""
    sql: str
    """The query."""
    parameters: builtins.list[str]
    """The values of its `?` parameters."""
    rows: int
    """How many words it kept."""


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
    tiles: builtins.list[Tile]
    """The same, as the game draws it."""


class Tile(Answer):
    """One character of a guess, as the game draws it."""
    char: str
    """The character."""
    pinyin: str
    """The syllable that the game gives it, with its tone mark."""
    parts: builtins.list[TilePart]
    """The parts that the game marks, in reading order."""


class TilePart(Answer):
    """One part of a tile that has a mark of its own."""
    channel: names.Channel
    """Which part it is."""
    text: str
    """What it shows, such as `zh`, `ang` or `4`."""
    mark: names.Mark | None
    """`None` if it is not known."""
    decisive: bool
    """Whether the tile's other parts are in their right place whenever this one is."""


class ClueLine(Answer):
    """A clue as text."""
    clue: str
    """It can be given to `wordle/next`."""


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
    guesses: builtins.list[MarkedGuess]
    """Each guess with its marks."""
    hints: builtins.list[str]
    """Syllables and characters that the answer has."""
    hints_left: int
    """How many more there are."""
    misspelt: Sequence[Misspelling] = ()
    """The guesses that are nonstandard forms. They are marked as they were written."""


class Review(Answer):
    """Each guess of a round beside the best one."""
    answer: str
    """The answer."""
    solved: bool
    """Whether the player found it."""
    guesses: builtins.list[Comparison]
    """In order."""


class Comparison(Answer):
    """One guess of a round beside the best, each with how many candidates it left."""
    hints: int
    """How many hints the player had taken by then."""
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


class Bench(Answer):
    answers: int
    mean: float
    """Weighted as the strategy weighs the answers."""
    worst: int
    failed: int
    """Answers that took more than the game's tries."""
    total_guesses: int
    histogram: dict[str, Any]
    """How many answers took each number of guesses."""
    opener: str
    lower_bound: float | None
    """No play with another opener has a lower mean."""


class HostedRound(Answer):
    """How a saved round of 汉兜 stands."""
    round: int
    """Its number."""
    daily: str | None
    """Its date, if it is a day's round."""
    answer: str | None
    """Null until the round is over."""
    explanation: str | None
    """Its meaning."""
    ending: names.RoundEnding | None
    """Why the round is over."""
    solved: bool
    """Whether the last guess is the answer."""
    strict: bool
    """Whether a guess must be an idiom of the dictionary."""
    tries: int
    """How many guesses it allows."""
    tries_left: int
    """0 once the round is over."""
    guesses: builtins.list[MarkedGuess]
    """Each guess with its marks."""
    repeated: bool
    """Whether the guess of this request had been made before, and so cost no try."""
    hints: builtins.list[str]
    """Syllables and characters that the answer has."""
    hints_left: int
    """How many more there are."""
    misspelt: Sequence[Misspelling] = ()
    """The guesses that are nonstandard forms. They are marked as they were written."""
    has_shown_answer: bool
    """Whether it went on after a resignation or after all the hints, and so scores nothing."""
    streak: int | None
    """For a day's round in a room: the days in a row that the room has solved, up to this one or the one before."""
    share: str | None
    """Once it is over, its result as text that gives nothing away."""


class Quiz(Answer):
    """Questions that each have exactly one right choice."""
    questions: builtins.list[Question]
    """As many as were asked for."""
    seed: int
    """It gives this quiz again."""


class Question(Answer):
    """One question of a quiz."""
    kind: names.QuestionKind
    """What it asks."""
    instruction: str
    """What to do, in the request's language."""
    prompt: str
    """A meaning, a sentence with a gap, an idiom with `□` or `【】`, its pinyin, or an idiom."""
    choices: builtins.list[str]
    """Four of them."""
    answer: str
    """The one that is right."""
    word: str
    """The idiom that it is about."""
    review: bool
    """Whether that was missed before, and is due again."""


class QuizRecord(Answer):
    """How a learner stands."""
    answered: int
    """How many questions they have answered."""
    correct: int
    """How many of them right."""
    due: builtins.list[str]
    """The idioms that they have missed and that are due again, the longest due first."""


class Crossword(Answer):
    """A crossword that has exactly one filling."""
    grid: builtins.list[str]
    """Its rows, with `.` for no cell and `?` for a blank."""
    solution: builtins.list[str]
    """The same, filled."""
    bank: builtins.list[str]
    """A character for each blank, in random order. A hard one has some more."""
    words: builtins.list[str]
    """Its idioms: those across, and then those down."""
    cells: builtins.list[builtins.list[builtins.list[int]]]
    """For each of those, its cells as `[row, column]`, counted from 0."""
    seed: int
    """It gives this crossword again."""


class Fillings(Answer):
    """The ways to fill a grid."""
    grid: builtins.list[str]
    """The grid as it was read."""
    solutions: builtins.list[builtins.list[str]]
    """Each as rows. They have nonstandard forms only if nothing else fits."""
    complete: bool
    """Whether there are no others. A very open grid can have more than are listed."""
    unfit: builtins.list[str]
    """The runs that no idiom fits, whatever crosses them."""


class ChatReply(Answer):
    """What a bot is to send back."""
    reply: str | None
    """Null for the group's own talk."""
    round: int | None
    """The round whose board has changed, for a bot that sends `round/board` too."""


class RoomStanding(Answer):
    """How a room stands. At most one of `game`, `round` and `question` is set."""
    game: Game | None
    """Its open game of solitaire."""
    round: HostedRound | None
    """Its open round of 汉兜."""
    question: OpenQuestion | None
    """The question that its quiz has come to."""
    scores: builtins.list[Score]
    """The highest first."""


class OpenQuestion(Answer):
    """A question without its answer."""
    number: int
    """Its place in the quiz, from 1."""
    count: int
    """How many questions the quiz has."""
    instruction: str
    """What to do."""
    prompt: str
    """What it is about."""
    choices: builtins.list[str]
    """Four of them."""


class Score(Answer):
    """How one person stands in a room."""
    name: str
    """Who it is."""
    points: int
    """One for an idiom or an answer, and three for a round."""
    idioms: int
    """The idioms that they have played in solitaire."""
    rounds: int
    """The rounds of 汉兜 that they have solved."""
    answers: int
    """The questions that they have answered right."""


class RoomGames(Answer):
    """All that is saved of a room, the oldest first."""
    games: builtins.list[GameSummary]
    """Its games of solitaire."""
    rounds: builtins.list[int]
    """The numbers of its rounds of 汉兜."""


class Settlement(Answer):
    """What came of an answer."""
    correct: bool
    """Whether it was right."""
    question: Question
    """The question, with its answer."""
    next: OpenQuestion | None
    """Null after the last."""


class HandSearch(Answer):
    """Where a search for hands stands."""
    job: int
    """Its job, or `JobId.NOT_STARTED`."""
    status: names.JobStatus
    """`found` if every digest has a match, `exhausted` if the space is used up, else `paused`."""
    matches: builtins.list[Match]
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


class Match(Answer):
    """A hand that has one of the wanted digests."""
    md5: str
    """The digest, of whichever hash."""
    hand: str
    """The hand, spelled as it was hashed, without prefix or suffix."""
    spelling: HandSpelling | None = None
    """The spelling that matched, if the search tried several."""


class HandSpelling(Answer):
    """How a puzzle writes a hand before hashing it. By default, like `4m0m5m6m`."""
    compact: bool
    """A letter after each suit (`123m456p`) instead of each tile."""
    glyphs: names.Glyphs
    """What is written for each tile."""
    suit_order: str | None
    """The order of the suits, if it is not `mpsz`. A capital here is hashed as a capital."""
    letters: str | None
    """What is written for `m`, `p`, `s` and `z`, in that order, such as `MPSZ` or `万筒条字`."""
    separator: str
    """Text between tiles, or between suits if the hand is compact."""
    red: names.RedPlace
    """Where a red five stands."""
    winning_last: bool
    """Thirteen tiles are sorted, and the winning one follows them."""
    prefix: str
    """Text hashed before the hand."""
    suffix: str
    """Text hashed after the hand."""


class Stretch(Answer):
    """How far a search has come."""
    found: FoundHand | None
    """The hand, if it was among those tried."""
    next: int
    """Where to go on. Once it is `total`, all have been tried."""
    total: int
    """The hands there are to try."""


class FoundHand(Answer):
    """A hand, ready to be drawn."""
    hand: str
    """Spelled as it was hashed, without prefix or suffix."""
    tiles: builtins.list[str]
    """Sorted, each like `1m`; `0p` is a red five."""
    waits: builtins.list[str]
    """The tiles that would complete it."""
    live_waits: builtins.list[str]
    """Those of them of which it does not hold all four."""
    complete: bool
    """Whether it wins as it is."""


class MergedSearchList(Answer):
    """What shards were joined into."""
    jobs: builtins.list[MergedSearch]
    """One for each search among them."""


class MergedSearch(Answer):
    """Where a search for hands stands."""
    job: int
    """Its job, or `JobId.NOT_STARTED`."""
    status: names.JobStatus
    """`found` if every digest has a match, `exhausted` if the space is used up, else `paused`."""
    matches: builtins.list[Match]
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
    gaps: builtins.list[Range_of_uint64]
    """The numbers of the hands that no shard has tested."""
    unfinished_shards: builtins.list[str]


class Range_of_uint64(Answer):
    start: int
    end: int


class HashedHand(Answer):
    """A hand with its digests."""
    hand: str
    """Sorted and spelled, without prefix or suffix."""
    md5: str
    """Its MD5."""
    sha1: str
    """Its SHA-1."""
    sha256: str
    """Its SHA-256."""
    waits: str
    """The tiles that would complete it."""
    live_waits: str
    """Those of them of which it does not hold all four."""
    complete: bool
    """Whether it wins as it is."""
    tiles: int
    """How many tiles it has."""


class HandCount(Answer):
    total: int
    summary: str
    """The space, in English."""


class Job(Answer):
    """A long search, as of its last checkpoint."""
    id: int
    """Its number."""
    status: names.JobStatus
    """Whether it is running, paused or over."""
    done: int
    """Hands tested, or positions searched."""
    total: int | None
    """How many there are, if that is known."""
    seconds: float
    """The time spent on it."""
    summary: str
    """What it searches, in English."""


class Idiom(Answer):
    """An idiom's entry."""
    word: str
    """Its characters, without punctuation."""
    pinyin: str
    """The audited reading, with tone marks and spaces."""
    frequency: int
    """How often it is used; 0 if that is not known."""
    explanation: str | None
    """Its meaning, if one has been imported."""


class WordleAdvice(Answer):
    """What to guess next in Wordle."""
    guess: str | None
    """`None` if no word comes near the clues."""
    candidates: builtins.list[str]
    """The possible answers, the likeliest first."""
    standing: names.Standing
    """How far the clues have got."""
