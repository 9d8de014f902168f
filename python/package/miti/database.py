"""The handle that every operation is a method of. Each method only names its arguments and its answer."""

import copy
import json
import os
import threading
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self, Unpack

from . import _native, answers, names
from . import options as opt
from .errors import Error
from .language import Language
from .request import encode

SqlValue = str | int | float | bool | None
GameOrNumber = answers.Game | int

# These neither search nor wait for a writer, so they are spared the thread that lets Ctrl-C through.
_QUICK_METHODS = frozenset(
    {
        "find",
        "show",
        "gloss",
        "idiom",
        "dictionaries",
        "solitaire_next",
        "solitaire_check",
        "game",
        "game_replies",
        "wordle_marks",
        "wordle_tiles",
        "wordle_round",
    }
)
_QUICK_PLAYERS = ("friendly", "greedy", "random")


class Database:
    """A miti database, and the dictionary of it that is in use.

    Open one and use it from any number of threads. Each call sees every change made before it, by any process.
    """

    path: Path

    def __init__(
        self, path: str | os.PathLike[str] | None = None, *, lang: Language | names.LanguageName = "en"
    ) -> None:
        """Opens the file, or builds it. By default it is `MITI_DB`, or else the command's own.

        `lang` is the language of refused moves and clues.
        """
        if path is None:
            path = os.environ.get("MITI_DB") or _native.default_path()
        if path is None:
            raise Error(
                {"code": "usage", "message": "this system has no data directory", "hint": "give a path"}
            )
        self.path = Path(path)
        try:
            self._handle = _native.Database(self.path, lang)
        except Error as error:
            error.add_note(f"while opening {self.path}")
            raise

    def __repr__(self) -> str:
        return f"miti.Database({str(self.path)!r})"

    # Other handles on the same file, which share its connections and all that is loaded.

    def with_dictionary(self, name: str) -> Self:
        """A handle on another dictionary than `xinhua`, which an import creates if it is new."""
        return self._with(self._handle.with_dictionary(name))

    def with_language(self, lang: Language | names.LanguageName) -> Self:
        """A handle that words refused moves and clues in this language."""
        return self._with(self._handle.with_language(lang))

    def with_cancel(self, cancel: _native.Cancel) -> Self:
        """A handle whose calls `cancel` stops."""
        return self._with(self._handle.with_cancel(cancel))

    def with_listener(self, listener: Callable[[answers.Event], object]) -> Self:
        """A handle that tells `listener` of progress, waits and warnings, from any thread."""
        return self._with(
            self._handle.with_listener(lambda event: listener(answers.Event(json.loads(event))))
        )

    # Words.

    def find(self, pattern: str | None = None, **options: Unpack[opt.FindOptions]) -> list[answers.Entry]:
        """The idioms that meet every condition, the commonest first.

        A pattern is characters (`?` is any one, `*` any run), pinyin, zhuyin or first letters.
        """
        return list(map(answers.Entry, self._call("find", pattern=pattern, **options)))

    def show(self, word: str) -> answers.Page:
        """An idiom's entry, a character's readings, or near matches for a word that is not known."""
        return answers.Page(self._call("show", word=word))

    def gloss(self, word: str) -> answers.Gloss:
        """The reading and meaning of any word, listed or not."""
        return answers.Gloss(self._call("gloss", word=word))

    def idiom(self, word: str) -> answers.Idiom | None:
        """Looks up an idiom, in simplified or traditional characters."""
        found = self._call("idiom", word=word)
        return None if found is None else answers.Idiom(found)

    def dictionaries(self) -> list[answers.DictionarySummary]:
        """The dictionaries of the database, with how much each holds."""
        return list(map(answers.DictionarySummary, self._call("dictionaries")))

    def import_(
        self, path: str | os.PathLike[str], **options: Unpack[opt.ImportOptions]
    ) -> answers.ImportReport:
        """Loads a word list, or a folder of them. Bad records are left out, and a listener hears of each."""
        return answers.ImportReport(json.loads(self._handle.import_with(path, encode(options))))

    import_with = import_

    def sql(
        self,
        query: str,
        values: Sequence[SqlValue] = (),
        *,
        params: Mapping[str, SqlValue] | None = None,
        max_rows: int = 100_000,
    ) -> list[answers.Row]:
        """Runs SQL that only reads, or a named query. `values` are for `?`, and `params` for `:name`."""
        rows = self._call("sql", query=query, values=values, params=params or {}, max_rows=max_rows)
        return list(map(answers.Row, rows))

    # Solitaire, with the game so far in each call.

    def solitaire_next(self, word: str = "", **options: Unpack[opt.NextOptions]) -> answers.Next:
        """The idioms that can follow a word, a character, a syllable or else the `history`."""
        return answers.Next(self._call("solitaire_next", word=word, **options))

    def solitaire_check(self, history: Sequence[str], **options: Unpack[opt.CheckOptions]) -> answers.Check:
        """Judges a game without replying. An illegal move is an answer here, not an exception."""
        return answers.Check(self._call("solitaire_check", history=history, **options))

    def solitaire_reply(
        self, history: Sequence[str] = (), rule: names.LinkRule = "sound", **options: Unpack[opt.MoveOptions]
    ) -> answers.SolitaireMove:
        """A program's reply to a game so far, with a verdict that is a proof or `unknown`."""
        return answers.SolitaireMove(self._call("solitaire_reply", history=history, rule=rule, **options))

    solitaire_move = solitaire_reply

    def solitaire_analyze(
        self, history: Sequence[str], **options: Unpack[opt.AnalyzeOptions]
    ) -> answers.Analysis:
        """Each possible reply, with its verdict and a main line."""
        return answers.Analysis(self._call("solitaire_analyze", history=history, **options))

    def solitaire_chain(self, from_: str | None = None, **options: Unpack[opt.ChainOptions]) -> answers.Chain:
        """A chain of `count` idioms, as common as can be found, with none twice."""
        return answers.Chain(self._call("solitaire_chain", **{"from": from_}, **options))

    def solitaire_path(self, from_: str, to: str, **options: Unpack[opt.PathOptions]) -> answers.Path:
        """The shortest chain between two words; of several, the one with the commonest idioms."""
        return answers.Path(self._call("solitaire_path", **{"from": from_}, to=to, **options))

    def solitaire_longest(
        self, from_: str | None = None, **options: Unpack[opt.LongestOptions]
    ) -> answers.Longest:
        """A longest chain, with a bound on how long any can be."""
        return answers.Longest(self._call("solitaire_longest", **{"from": from_}, **options))

    def solitaire_prove(self, history: Sequence[str], **options: Unpack[opt.ProveOptions]) -> answers.Proof:
        """Searches a position until it is proven won or lost. The same call continues a paused job."""
        return answers.Proof(self._call("solitaire_prove", history=history, **options))

    def solitaire_solve(self, **options: Unpack[opt.SolveOptions]) -> answers.Solution:
        """Proves of each node who wins from it, for the view `solutions`. The same call continues a paused job."""
        return answers.Solution(self._call("solitaire_solve", **options))

    # Solitaire that is saved move by move. A game is given by its number, or by any `Game` of it.

    def game_start(self, opening: str | None = None, **options: Unpack[opt.GameOptions]) -> answers.Game:
        """Starts a game with its opening played: by default a random common idiom."""
        return answers.Game(self._call("game_start", opening=opening, **options))

    def game(self, game: GameOrNumber) -> answers.Game:
        """How a saved game stands now."""
        return answers.Game(self._call("game", game=_number(game)))

    def games(self) -> list[answers.GameSummary]:
        """All saved games, the oldest first."""
        return list(map(answers.GameSummary, self._call("games")))

    def game_play(self, game: GameOrNumber, idiom: str) -> answers.Game:
        """Plays a person's idiom. An illegal one raises `Error`, and changes nothing."""
        return answers.Game(self._call("game_play", game=_number(game), idiom=idiom))

    def game_reply(self, game: GameOrNumber, **thinking: Unpack[opt.Thinking]) -> answers.Game:
        """Has the program whose turn it is make its move. One that knows no move loses."""
        return answers.Game(self._call("game_reply", game=_number(game), **thinking))

    def game_hint(self, game: GameOrNumber, **thinking: Unpack[opt.Thinking]) -> answers.Hint:
        """A move to try. It changes nothing."""
        return answers.Hint(self._call("game_hint", game=_number(game), **thinking))

    def game_replies(self, game: GameOrNumber) -> list[str]:
        """The idioms that could be played now, the commonest first."""
        return list(self._call("game_replies", game=_number(game)))

    def game_undo(self, game: GameOrNumber) -> answers.Game:
        """Takes back the last move of a person, and any program's reply to it."""
        return answers.Game(self._call("game_undo", game=_number(game)))

    def game_resign(self, game: GameOrNumber) -> answers.Game:
        """Ends the game as a loss for the side to move."""
        return answers.Game(self._call("game_resign", game=_number(game)))

    def game_review(self, game: GameOrNumber, *, time_ms: int = 2000) -> answers.GameReview:
        """Judges each turn of a saved game. What the time does not settle is `unknown`."""
        return answers.GameReview(self._call("game_review", game=_number(game), time_ms=time_ms))

    # Wordle. A clue is `IDIOM TONE INITIAL FINAL [CHAR]`, or a hint such as `hint 马`.

    def wordle_marks(
        self, guess: str, answer: str, **options: Unpack[opt.MarkOptions]
    ) -> answers.MarkedGuess:
        """Marks a guess against an answer. Either word may have its pinyin after it."""
        return answers.MarkedGuess(self._call("wordle_marks", guess=guess, answer=answer, **options))

    def wordle_mark(
        self, guess: str, answer: str, rules: names.Rules = "handle", *, symbols: names.Symbols = "pinyin"
    ) -> str:
        """Marks a guess, and returns just the clue."""
        return self.wordle_marks(guess, answer, rules=rules, symbols=symbols).clue

    def wordle_tiles(self, clue: str, **options: Unpack[opt.MarkOptions]) -> list[answers.Tile]:
        """The tiles of a clue, or of a guess that has no marks yet."""
        return list(map(answers.Tile, self._call("wordle_tiles", clue=clue, **options)))

    def wordle_next(self, clues: Sequence[str] = (), **options: Unpack[opt.AdviceOptions]) -> answers.Advice:
        """The candidates that the clues leave, and the guess that takes the fewest tries on average."""
        return answers.Advice(self._call("wordle_next", clues=clues, **options))

    def wordle_advice(self, clues: Sequence[str] = (), rules: names.Rules = "handle") -> answers.WordleAdvice:
        """Just the guess, the candidates and the standing of `wordle_next`."""
        return answers.WordleAdvice(self._call("wordle_advice", clues=clues, rules=rules))

    def wordle_openers(self, top: int = 10, **method: Unpack[opt.Method]) -> list[answers.Opener]:
        """The `top` best first guesses, or all for 0."""
        return list(map(answers.Opener, self._call("wordle_openers", top=top, **method)))

    def wordle_round(
        self, answer: str | None = None, guesses: Sequence[str] = (), **options: Unpack[opt.RoundOptions]
    ) -> answers.Round:
        """Marks the guesses of a round, and gives its hints. Without an answer it draws one, to give from then on."""
        return answers.Round(self._call("wordle_round", answer=answer, guesses=guesses, **options))

    def wordle_review(
        self, answer: str, guesses: Sequence[str], **method: Unpack[opt.Method]
    ) -> answers.Review:
        """Sets each guess of a round beside the one that miti would have made."""
        return answers.Review(self._call("wordle_review", answer=answer, guesses=guesses, **method))

    # Mahjong hands, and jobs.

    def hand_search(self, digests: Sequence[str], **options: Unpack[opt.SearchOptions]) -> answers.HandSearch:
        """Searches for the hands with these MD5 digests. The same call continues a paused job."""
        return answers.HandSearch(self._call("hand_search", digests=digests, **options))

    def hand_resume(self, job: int, **options: Unpack[opt.ResumeOptions]) -> answers.HandSearch:
        """Continues a paused search."""
        return answers.HandSearch(self._call("hand_resume", job=job, **options))

    def find_ready_hand(self, md5: str) -> str | None:
        """Searches the ready hands for the one with this MD5. None means that all were tried."""
        hand: str | None = self._call("find_ready_hand", md5=md5)
        return hand

    def jobs(self, kind: names.JobKind) -> list[answers.Job]:
        """The jobs of one kind, the oldest first."""
        return list(map(answers.Job, self._call("jobs", kind=kind)))

    def remove_job(self, kind: names.JobKind, job: int) -> None:
        """Forgets a job that is not running, with all that it has found."""
        self._call("remove_job", kind=kind, job=job)

    def _call(self, method: str, /, **request: object) -> Any:
        is_quick = method in _QUICK_METHODS or request.get("player") in _QUICK_PLAYERS
        # No other thread hears Ctrl-C.
        interruptible = not is_quick and threading.current_thread() is threading.main_thread()
        return json.loads(self._handle.call(method, encode(request), interruptible))

    def _with(self, handle: _native.Database) -> Self:
        other = copy.copy(self)
        other._handle = handle
        return other


def _number(game: GameOrNumber) -> int:
    return game.game if isinstance(game, answers.Game) else game
