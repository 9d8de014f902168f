"""The keyword arguments of each method.

Generated from the table of operations; do not edit.
"""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from . import names


class AdviceOptions(TypedDict, total=False):
    hints: Sequence[str]
    """Characters or syllables that the game says are somewhere in the answer."""
    top: int
    """How many candidates to describe. By default 10."""
    explain: bool
    """Whether to return the SQL pre-filters."""
    rules: names.Rules
    """Whose marking to follow."""
    symbols: names.Symbols
    """What the game is set to show."""
    strategy: names.Strategy
    """How to choose a guess."""
    uniform: bool
    """Takes all idioms as equally likely, instead of going by their tiers and frequencies."""
    candidates_only: bool
    """Guesses only words that can be the answer."""
    strict: bool
    """Guesses only idioms that 汉兜 accepts in its strict mode."""


class AnalyzeOptions(TypedDict, total=False):
    rule: names.LinkRule
    """What joins one idiom to the next."""
    lenient: bool
    """Two idioms also link by the same character, or by any reading of a polyphone."""
    length: int | None
    """Keeps to idioms of this many characters."""
    tier: names.Tier | None
    """Keeps to idioms of this tier or commoner."""
    phrases: bool
    """The set phrases of the dictionary `phrases`, such as 到此为止, may be played too, whatever the tier."""
    time_ms: int
    """How long `best` thinks, up to a day. By default 500."""
    nodes: int | None
    """Has `best` search this many positions instead, on one thread, which repeats exactly."""
    depth: int
    """How many rounds `classic` looks ahead, up to 3. By default 2."""
    seed: int | None
    """Makes the random choices repeat."""


class AnswerOptions(TypedDict, total=False):
    room: str | None
    """The learner's room. The file's owner needs none."""
    name: str | None
    """Their name in it, which a right answer scores for."""
    attempt: str | None
    """Any text. An answer that is sent again with the same is recorded once."""


class ArenaOptions(TypedDict, total=False):
    games: int
    """How many games."""
    opening: str | None
    """By default random ones that do not decide the game."""
    rule: names.LinkRule
    """What joins one idiom to the next."""
    time_ms: int
    """How long `best` thinks, up to a day. By default 500."""
    nodes: int | None
    """Has `best` search this many positions instead, on one thread, which repeats exactly."""
    depth: int
    """How many rounds `classic` looks ahead, up to 3. By default 2."""
    seed: int | None
    """Makes the random choices repeat."""


class AuditOptions(TypedDict, total=False):
    kind: names.FindingKind | None
    """Only those of this kind."""


class BenchOptions(TypedDict, total=False):
    rules: names.Rules
    """Whose marking to follow."""
    symbols: names.Symbols
    """What the game is set to show."""
    strategy: names.Strategy
    """How to choose a guess."""
    uniform: bool
    """Takes all idioms as equally likely, instead of going by their tiers and frequencies."""
    candidates_only: bool
    """Guesses only words that can be the answer."""
    strict: bool
    """Guesses only idioms that 汉兜 accepts in its strict mode."""


class CertificateOptions(TypedDict, total=False):
    nodes: Sequence[str]
    """Where play starts: syllables, or characters. The idioms of `history` count as played."""
    rule: names.LinkRule
    """What joins one idiom to the next."""
    lenient: bool
    """Two idioms also link by the same character, or by any reading of a polyphone."""
    length: int | None
    """Keeps to idioms of this many characters."""
    tier: names.Tier | None
    """Keeps to idioms of this tier or commoner."""
    phrases: bool
    """The set phrases of the dictionary `phrases`, such as 到此为止, may be played too, whatever the tier."""
    memory_mb: int
    """The most memory for the search, besides the proofs themselves. By default 512."""
    max_seconds: float | None
    """Stops after this long, with what is proved by then."""


class ChainOptions(TypedDict, total=False):
    count: int
    """How many idioms, with the first: up to `MOST_IDIOMS`, and by default 10."""
    through: Sequence[str]
    """Up to 300 idioms that it must pass through, in any order. It is then as long as that takes, with school idioms between them."""
    rule: names.LinkRule
    """What joins one idiom to the next."""
    lenient: bool
    """Two idioms also link by the same character, or by any reading of a polyphone."""
    length: int | None
    """Keeps to idioms of this many characters."""
    tier: names.Tier | None
    """Keeps to idioms of this tier or commoner."""
    phrases: bool
    """The set phrases of the dictionary `phrases`, such as 到此为止, may be played too, whatever the tier."""
    seed: int | None
    """Makes the chain repeat."""


class ChatOptions(TypedDict, total=False):
    date: str | None
    """The group's date, for its daily round. By default that of miti's machine."""


class CheckDbOptions(TypedDict, total=False):
    repair: bool
    """First derives again whatever can be, and drops the rankings and pattern tables."""


class CheckOptions(TypedDict, total=False):
    rule: names.LinkRule
    """What joins one idiom to the next."""
    lenient: bool
    """Two idioms also link by the same character, or by any reading of a polyphone."""
    length: int | None
    """Keeps to idioms of this many characters."""
    tier: names.Tier | None
    """Keeps to idioms of this tier or commoner."""
    phrases: bool
    """The set phrases of the dictionary `phrases`, such as 到此为止, may be played too, whatever the tier."""
    suggest: bool
    """Whether to look for near matches of an unknown word, which takes far longer than the check."""


class ClueOptions(TypedDict, total=False):
    rules: names.Rules
    """Whose marking to follow."""
    symbols: names.Symbols
    """What the game is set to show."""
    strategy: names.Strategy
    """How to choose a guess."""
    uniform: bool
    """Takes all idioms as equally likely, instead of going by their tiers and frequencies."""
    candidates_only: bool
    """Guesses only words that can be the answer."""
    strict: bool
    """Guesses only idioms that 汉兜 accepts in its strict mode."""


class CountOptions(TypedDict, total=False):
    space: names.SpaceKind
    """The kind of hand."""
    tiles: int | None
    """The hand's size, 13 or 14, for the space of all hands."""
    no_red: bool
    """Leaves out hands with red fives."""
    live: bool
    """Leaves out hands that wait only on a fifth copy."""
    forms: Sequence[names.Form]
    """The winning forms that count."""
    contains: str | None
    """Tiles that the hand is known to hold, such as `123m0p` or `一万 东`."""


class CrosswordOptions(TypedDict, total=False):
    difficulty: names.Difficulty
    """How hard it is."""
    seed: int | None
    """Makes it repeat."""
    find: Mapping[str, Any]
    """The conditions that its idioms meet, as `find` takes them."""
    list: Sequence[str]
    """Keeps to these idioms, which must be in the dictionary."""


class DefenceOptions(TypedDict, total=False):
    rule: names.LinkRule
    """What joins one idiom to the next."""
    lenient: bool
    """Two idioms also link by the same character, or by any reading of a polyphone."""
    length: int | None
    """Keeps to idioms of this many characters."""
    tier: names.Tier | None
    """Keeps to idioms of this tier or commoner."""
    phrases: bool
    """The set phrases of the dictionary `phrases`, such as 到此为止, may be played too, whatever the tier."""


class EndgameOptions(TypedDict, total=False):
    rule: names.LinkRule
    """What joins one idiom to the next."""
    lenient: bool
    """Two idioms also link by the same character, or by any reading of a polyphone."""
    length: int | None
    """Keeps to idioms of this many characters."""
    tier: names.Tier | None
    """Keeps to idioms of this tier or commoner."""
    phrases: bool
    """The set phrases of the dictionary `phrases`, such as 到此为止, may be played too, whatever the tier."""
    seed: int | None
    """Makes it repeat."""
    find: Mapping[str, Any]
    """The conditions that its idioms meet, as `find` takes them."""
    list: Sequence[str]
    """Keeps to these idioms, which must be in the dictionary."""


class ExportOptions(TypedDict, total=False):
    words: Sequence[str]
    """Such as a chain."""
    find: Mapping[str, Any]
    """The conditions."""
    title: str | None
    """The name of an Anki package's deck."""


class FillOptions(TypedDict, total=False):
    limit: int
    """The most solutions to list: up to 10,000, and by default 1,000."""


class FindOptions(TypedDict, total=False):
    initial: Sequence[str]
    """Initials at positions, each like `1=zh`. A position counts from 1, or is `last`."""
    final: Sequence[str]
    """Finals at positions, each like `last=ang`."""
    tone: Sequence[str]
    """Tones at positions, each like `2=4`; 0 is neutral."""
    meaning: str | None
    """Words that the explanation contains, with spaces or punctuation between them."""
    about: str | None
    """What you want to say, in Chinese or English. The idioms that say it best come first."""
    theme: Sequence[str]
    """Themes that it must have, such as `勤奋` or `animals`."""
    sentiment: names.Sentiment | None
    """Whether it praises or blames."""
    shape: str | None
    """Which of its characters are the same, such as `AABB`."""
    label: Sequence[str]
    """Labels of an imported list, each a value such as `第一单元`, or `NAME=VALUE`."""
    length: int | None
    """The number of characters."""
    tier: names.Tier | None
    """Keeps to idioms of this tier or commoner."""
    limit: int
    """The most idioms to return; 0 returns all."""
    random: int | None
    """Draws this many of the matches at random, and returns them in the order drawn."""
    seed: int | None
    """Makes the draw repeat."""


class GameChangeOptions(TypedDict, total=False):
    stamp: int | None
    """Its `stamp` when you last saw it. If that has changed, the request is refused as `game-changed`."""


class GameMoveOptions(TypedDict, total=False):
    name: str | None
    """Who plays it, for the scores of the game's room."""
    stamp: int | None
    """Its `stamp` when you last saw it. If that has changed, the request is refused as `game-changed`."""


class GameOptions(TypedDict, total=False):
    first: names.Seat
    """Who answers the opening. By default a person."""
    second: names.Seat
    """Who plays against them. By default `best`."""
    rule: names.LinkRule
    """What joins one idiom to the next."""
    lenient: bool
    """Two idioms also link by the same character, or by any reading of a polyphone."""
    length: int | None
    """Keeps to idioms of this many characters."""
    tier: names.Tier | None
    """Keeps to idioms of this tier or commoner."""
    phrases: bool
    """The set phrases of the dictionary `phrases`, such as 到此为止, may be played too, whatever the tier."""
    seed: int | None
    """Makes the choice of opening repeat."""
    room: str | None
    """The room whose open game it becomes, and whose scores its moves count for."""


class GameReviewOptions(TypedDict, total=False):
    time_ms: int
    """The time for the whole game, up to `MOST_TIME_MS`. By default 2,000. Only the position in hand is finished after it."""


class GameThinkingOptions(TypedDict, total=False):
    stamp: int | None
    """Its `stamp` when you last saw it. If that has changed, the request is refused as `game-changed`."""
    time_ms: int
    """How long `best` thinks, up to a day. By default 500."""
    nodes: int | None
    """Has `best` search this many positions instead, on one thread, which repeats exactly."""
    depth: int
    """How many rounds `classic` looks ahead, up to 3. By default 2."""
    seed: int | None
    """Makes the random choices repeat."""


class GuessOptions(TypedDict, total=False):
    name: str | None
    """Who guesses, for the scores of the round's room."""
    symbols: names.Symbols | None
    """In place of the round's own, for this answer."""


class HashOptions(TypedDict, total=False):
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


class ImportOptions(TypedDict, total=False):
    columns: str | None
    """What the columns are."""
    encoding: str | None
    """How a text file is encoded."""
    table: str | None
    """The one sheet or table to read, or the path to a list within JSON."""
    keep_readings: bool
    """Takes the file's readings as they are, without the audit."""
    strict: bool
    """A bad record fails the import instead of being skipped."""
    skip_bad: bool
    """Bad records are skipped however many there are."""
    update_only: bool
    """Words that the dictionary lacks are passed over."""
    dry_run: bool
    """Reports what would be done, and stores nothing."""


class LearnerOptions(TypedDict, total=False):
    room: str | None
    """Their room. The file's owner needs none."""
    name: str | None
    """Their name in it."""


class LongestOptions(TypedDict, total=False):
    length: int | None
    """Keeps to idioms of this many characters."""
    tier: names.Tier | None
    """Keeps to idioms of this tier or commoner, after the first."""
    phrases: bool
    """Takes set phrases too."""
    rule: names.LinkRule
    """What joins one idiom to the next."""


class MarkOptions(TypedDict, total=False):
    rules: names.Rules
    """Whose marking to follow."""
    symbols: names.Symbols
    """What the game is set to show."""


class MoveOptions(TypedDict, total=False):
    lenient: bool
    """Two idioms also link by the same character, or by any reading of a polyphone."""
    length: int | None
    """Keeps to idioms of this many characters."""
    tier: names.Tier | None
    """Keeps to idioms of this tier or commoner."""
    phrases: bool
    """The set phrases of the dictionary `phrases`, such as 到此为止, may be played too, whatever the tier."""
    player: names.PlayerKind
    """Who chooses."""
    time_ms: int
    """How long `best` thinks, up to a day. By default 500."""
    nodes: int | None
    """Has `best` search this many positions instead, on one thread, which repeats exactly."""
    depth: int
    """How many rounds `classic` looks ahead, up to 3. By default 2."""
    seed: int | None
    """Makes the random choices repeat."""


class NewRoundOptions(TypedDict, total=False):
    daily: str | None
    """The player's date, such as `2027-03-01`, for that day's idiom. `today` is the date on miti's machine."""
    answer: str | None
    """Any four characters. By default a random common idiom."""
    tier: names.Tier | None
    """Draws it from the idioms of this tier or commoner."""
    seed: int | None
    """Makes the drawing repeat."""
    strict: bool
    """Takes only idioms of the dictionary as guesses."""
    tries: int
    """How many guesses it allows: up to 30, and by default 10."""
    rules: names.Rules
    """Whose marking to follow."""
    symbols: names.Symbols
    """What stands above each character."""
    room: str | None
    """The room whose open round it becomes. A room that has begun this day's round gets that one."""
    again: bool
    """Gives that room a new one all the same, which scores nothing."""


class NextOptions(TypedDict, total=False):
    history: Sequence[str]
    """The game before `word`. These idioms are left out, and are not checked against the rules."""
    back: bool
    """Lists what can come before the game's first word instead."""
    rule: names.LinkRule
    """What joins one idiom to the next."""
    lenient: bool
    """Two idioms also link by the same character, or by any reading of a polyphone."""
    length: int | None
    """Keeps to idioms of this many characters."""
    tier: names.Tier | None
    """Keeps to idioms of this tier or commoner."""
    phrases: bool
    """The set phrases of the dictionary `phrases`, such as 到此为止, may be played too, whatever the tier."""
    limit: int
    """The most replies to return; 0 returns all."""


class OpenersOptions(TypedDict, total=False):
    rules: names.Rules
    """Whose marking to follow."""
    symbols: names.Symbols
    """What the game is set to show."""
    strategy: names.Strategy
    """How to choose a guess."""
    uniform: bool
    """Takes all idioms as equally likely, instead of going by their tiers and frequencies."""
    candidates_only: bool
    """Guesses only words that can be the answer."""
    strict: bool
    """Guesses only idioms that 汉兜 accepts in its strict mode."""


class OtherMarkOptions(TypedDict, total=False):
    symbols: names.Symbols
    """What the game is set to show."""


class OtherQuizOptions(TypedDict, total=False):
    kinds: Sequence[names.QuestionKind]
    """They take turns. By default all six."""
    count: int
    """How many questions, each on another idiom: up to 200, and by default 10."""
    seed: int | None
    """Makes the quiz repeat, as long as the same idioms are due."""
    find: Mapping[str, Any]
    """The conditions that its idioms meet, as `find` takes them."""
    list: Sequence[str]
    """Keeps to these idioms, which must be in the dictionary."""
    review: bool
    """Starts with those of the selection that this learner has missed, and that are due again."""
    name: str | None
    """Their name in it."""


class PaperOptions(TypedDict, total=False):
    title: str | None
    """What stands at its head."""
    pinyin: bool
    """Sets pinyin above the characters of idioms, where that gives no answer away."""
    quiz: Mapping[str, Any] | None
    """The request for a quiz."""
    crossword: Mapping[str, Any] | None
    """The request for a crossword."""
    count: int | None
    """How many such crosswords: up to 50, and by default 1."""
    chain: Sequence[str]
    """The idioms of a chain."""
    words: Sequence[str]
    """Those of any list."""
    find: Mapping[str, Any]
    """The conditions for a list of up to 6,000."""
    columns: Sequence[names.Column]
    """Up to seven for a chain or a list. By default the word, its pinyin and its meaning."""
    hide: Sequence[names.Column]
    """Those of them that pupils fill in. They are blank, and a key has them."""


class PathOptions(TypedDict, total=False):
    tier: names.Tier | None
    """Keeps to idioms of this tier or commoner, between the two."""
    length: int | None
    """Keeps to idioms of this many characters, between the two."""
    phrases: bool
    """Takes set phrases too."""
    rule: names.LinkRule
    """What joins one idiom to the next."""


class ProveOptions(TypedDict, total=False):
    rule: names.LinkRule
    """What joins one idiom to the next."""
    lenient: bool
    """Two idioms also link by the same character, or by any reading of a polyphone."""
    length: int | None
    """Keeps to idioms of this many characters."""
    tier: names.Tier | None
    """Keeps to idioms of this tier or commoner."""
    phrases: bool
    """The set phrases of the dictionary `phrases`, such as 到此为止, may be played too, whatever the tier."""
    memory_mb: int
    """The most memory for the search. By default 128."""
    max_seconds: float | None
    """Pauses the job after this long."""


class QuizOptions(TypedDict, total=False):
    kinds: Sequence[names.QuestionKind]
    """They take turns. By default all six."""
    seed: int | None
    """Makes the quiz repeat, as long as the same idioms are due."""
    find: Mapping[str, Any]
    """The conditions that its idioms meet, as `find` takes them."""
    list: Sequence[str]
    """Keeps to these idioms, which must be in the dictionary."""
    review: bool
    """Starts with those of the selection that this learner has missed, and that are due again."""
    room: str | None
    """The learner's room. The file's owner needs none."""
    name: str | None
    """Their name in it."""


class RemoveDictOptions(TypedDict, total=False):
    yes: bool
    """Its saved games and your changes to its words may go with it."""


class ResumeOptions(TypedDict, total=False):
    max_seconds: float | None
    """Pauses it again after this long."""
    backend: names.Backend | None
    """By default the fastest that the processor has."""


class ResumeSolvingOptions(TypedDict, total=False):
    memory_mb: int | None
    """The most memory for the search. By default 512."""
    max_seconds: float | None
    """Pauses it again after this long."""


class ReviewOptions(TypedDict, total=False):
    hints_after: Sequence[int]
    """For each hint that the player took, how many guesses they had made by then."""
    rules: names.Rules
    """Whose marking to follow."""
    symbols: names.Symbols
    """What the game is set to show."""
    strategy: names.Strategy
    """How to choose a guess."""
    uniform: bool
    """Takes all idioms as equally likely, instead of going by their tiers and frequencies."""
    candidates_only: bool
    """Guesses only words that can be the answer."""
    strict: bool
    """Guesses only idioms that 汉兜 accepts in its strict mode."""


class RoundHintOptions(TypedDict, total=False):
    hints: int | None
    """How many there are to be in all, which makes the request safe to repeat. By default one more."""


class RoundMethodOptions(TypedDict, total=False):
    rules: names.Rules
    """Whose marking to follow."""
    symbols: names.Symbols
    """What the game is set to show."""
    strategy: names.Strategy
    """How to choose a guess."""
    uniform: bool
    """Takes all idioms as equally likely, instead of going by their tiers and frequencies."""
    candidates_only: bool
    """Guesses only words that can be the answer."""
    strict: bool
    """Guesses only idioms that 汉兜 accepts in its strict mode."""


class RoundOptions(TypedDict, total=False):
    tier: names.Tier | None
    """Draws it from the idioms of this tier or commoner."""
    seed: int | None
    """Makes the drawing repeat."""
    guess: str | None
    """A new guess, after those. It is refused, and so costs no try, if it has been made before."""
    hints: int
    """How many hints the player has asked for. There are eight."""
    rules: names.Rules
    """Whose marking to follow."""
    symbols: names.Symbols
    """What the game is set to show."""


class RoundViewOptions(TypedDict, total=False):
    symbols: names.Symbols | None
    """In place of the round's own."""


class SearchOptions(TypedDict, total=False):
    space: names.SpaceKind
    """The kind of hand."""
    tiles: int | None
    """The hand's size, 13 or 14, for the space of all hands."""
    no_red: bool
    """Leaves out hands with red fives."""
    live: bool
    """Leaves out hands that wait only on a fifth copy."""
    forms: Sequence[names.Form]
    """The winning forms that count."""
    contains: str | None
    """Tiles that the hand is known to hold, such as `123m0p` or `一万 东`."""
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
    any_spelling: bool
    """Tries the common spellings in turn, keeping whatever `spelling` has otherwise than by default. Each match then names its spelling."""
    shard: str | None
    """Tries only one of several equal shares, such as `2/8`."""
    max_seconds: float | None
    """Pauses the job after this long."""
    backend: names.Backend | None
    """By default the fastest that the processor has."""


class SetWordOptions(TypedDict, total=False):
    meaning: str | None
    """Its explanation."""


class SetsOptions(TypedDict, total=False):
    rule: names.LinkRule
    """What joins one idiom to the next."""


class SolveOptions(TypedDict, total=False):
    rule: names.LinkRule
    """What joins one idiom to the next."""
    lenient: bool
    """Two idioms also link by the same character, or by any reading of a polyphone."""
    length: int | None
    """Keeps to idioms of this many characters."""
    tier: names.Tier | None
    """Keeps to idioms of this tier or commoner."""
    phrases: bool
    """The set phrases of the dictionary `phrases`, such as 到此为止, may be played too, whatever the tier."""
    shard: str | None
    """Settles only one of several equal shares of the open nodes, such as `2/8`."""
    memory_mb: int
    """The most memory for the search. By default 512."""
    max_seconds: float | None
    """Pauses the job after this long."""


class SqlOptions(TypedDict, total=False):
    params: Mapping[str, Any]
    """Values for the `:name` parameters. `:dict` is bound to the dictionary in use."""
    max_rows: int
    """A result with more rows is refused. By default 100,000."""


class StretchOptions(TypedDict, total=False):
    start: int
    """The number of the first hand to try: 0, or the `next` of the last stretch."""
    time_ms: int
    """About how long to go on. By default 1,000."""
    space: names.SpaceKind
    """The kind of hand."""
    tiles: int | None
    """The hand's size, 13 or 14, for the space of all hands."""
    no_red: bool
    """Leaves out hands with red fives."""
    live: bool
    """Leaves out hands that wait only on a fifth copy."""
    forms: Sequence[names.Form]
    """The winning forms that count."""
    contains: str | None
    """Tiles that the hand is known to hold, such as `123m0p` or `一万 东`."""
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
    any_spelling: bool
    """Tries the common spellings in turn."""


class TilesOptions(TypedDict, total=False):
    rules: names.Rules
    """Whose marking to follow."""
    symbols: names.Symbols
    """What the game is set to show."""


class UndoImportOptions(TypedDict, total=False):
    dict: str | None
    """Looks only at this dictionary's imports."""
