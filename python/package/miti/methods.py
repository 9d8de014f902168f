"""A method for each operation. None stands for a field's default.

Generated from the table of operations; do not edit.
"""

import abc
import os
from collections.abc import Mapping, Sequence
from typing import Any, Unpack, cast

from . import answers, names
from . import options as opt


class Methods(abc.ABC):
    @abc.abstractmethod
    def call(self, name: str, request: Mapping[str, object] | None = None) -> Any: ...

    def find(self, pattern: str | None = None, **options: Unpack[opt.FindOptions]) -> list[answers.Entry]:
        """The idioms that meet every condition, the commonest first."""
        return [answers.Entry(item) for item in self.call("find", {"pattern": pattern, **options})]

    def near_misses(self, pattern: str | None = None, **options: Unpack[opt.FindOptions]) -> answers.NearMisses:
        """For a search that finds nothing: what hides its idioms, and what a slip may have meant."""
        return answers.NearMisses(self.call("find/near", {"pattern": pattern, **options}))

    def count(self, pattern: str | None = None, **options: Unpack[opt.FindOptions]) -> answers.Count:
        """How many idioms `find` gives."""
        return answers.Count(self.call("count", {"pattern": pattern, **options}))

    def themes(self) -> list[answers.Theme]:
        """The themes that `find` can select by."""
        return [answers.Theme(item) for item in self.call("themes", {})]

    def labels(self) -> list[answers.LabelCount]:
        """The labels of imported lists that `find` can select by."""
        return [answers.LabelCount(item) for item in self.call("labels", {})]

    def scan(self, text: str) -> answers.Scan:
        """The idioms in a text, and those that are miswritten."""
        return answers.Scan(self.call("scan", {"text": text}))

    def show(self, word: str) -> answers.Page:
        """All that is known of a word, or else its near matches."""
        return answers.Page(self.call("show", {"word": word}))

    def glosses(self, words: Sequence[str]) -> list[answers.Gloss]:
        """The reading and meaning of each word, listed or not."""
        return [answers.Gloss(item) for item in self.call("gloss", {"words": words})]

    def export(self, format: names.ExportFormat, **options: Unpack[opt.ExportOptions]) -> bytes:
        """A list of idioms as a file."""
        return cast(bytes, self.call("export", {"format": format, **options}))

    def paper(self, format: names.PaperFormat | None = None, **options: Unpack[opt.PaperOptions]) -> bytes:
        """A quiz, crosswords, a chain or a list as a worksheet."""
        return cast(bytes, self.call("paper", {"format": format, **options}))

    def audit(self, word: str | None = None, **options: Unpack[opt.AuditOptions]) -> list[answers.WordFinding]:
        """The readings and texts that were repaired or deserve a look."""
        return [answers.WordFinding(item) for item in self.call("audit", {"word": word, **options})]

    def sql(self, query: str | None = None, values: Sequence[Any] | None = None, **options: Unpack[opt.SqlOptions]) -> list[answers.Row]:
        """The rows of SQL that only reads, or of a named query."""
        return [answers.Row(item) for item in self.call("sql", {"query": query, "values": values, **options})]

    def import_(self, path: str | os.PathLike[str], **options: Unpack[opt.ImportOptions]) -> answers.ImportReport:
        """Load a word list, or a folder of them."""
        return answers.ImportReport(self.call("import", {"path": path, **options}))

    def imports(self) -> list[answers.Import]:
        """The layers of all dictionaries, the oldest first."""
        return [answers.Import(item) for item in self.call("import/list", {})]

    def import_undo(self, **options: Unpack[opt.UndoImportOptions]) -> answers.Import:
        """Take back the last import."""
        return answers.Import(self.call("import/undo", {**options}))

    def import_remove(self, number: int) -> answers.Import:
        """Take back any import."""
        return answers.Import(self.call("import/remove", {"number": number}))

    def word_set(self, word: str, pinyin: str | None = None, **options: Unpack[opt.SetWordOptions]) -> answers.EditedWord:
        """Add a word, or set its reading or meaning."""
        return answers.EditedWord(self.call("word/set", {"word": word, "pinyin": pinyin, **options}))

    def word_remove(self, word: str) -> answers.EditedWord:
        """Remove a word, and keep imports from bringing it back."""
        return answers.EditedWord(self.call("word/remove", {"word": word}))

    def word_reset(self, word: str) -> answers.EditedWord:
        """Forget your change to a word."""
        return answers.EditedWord(self.call("word/reset", {"word": word}))

    def word_list(self) -> list[answers.Override]:
        """Your changes to words."""
        return [answers.Override(item) for item in self.call("word/list", {})]

    def dictionaries(self) -> list[answers.DictionarySummary]:
        """The dictionaries, with how much each holds."""
        return [answers.DictionarySummary(item) for item in self.call("dict/list", {})]

    def dict_export(self, format: names.DictFormat) -> bytes:
        """A whole dictionary as a file."""
        return cast(bytes, self.call("dict/export", {"format": format}))

    def dict_remove(self, **options: Unpack[opt.RemoveDictOptions]) -> answers.RemovedDict:
        """Remove the dictionary that is in use."""
        return answers.RemovedDict(self.call("dict/remove", {**options}))

    def db_info(self) -> answers.Info:
        """The file's path, format and contents."""
        return answers.Info(self.call("db/info", {}))

    def db_check(self, **options: Unpack[opt.CheckDbOptions]) -> answers.Health:
        """Verify the file and all derived data."""
        return answers.Health(self.call("db/check", {**options}))

    def db_schema(self) -> answers.DbSchema:
        """The statements that define the tables and views."""
        return answers.DbSchema(self.call("db/schema", {}))

    def solitaire_next(self, word: str | None = None, **options: Unpack[opt.NextOptions]) -> answers.Next:
        """The idioms that can follow a word or a game so far."""
        return answers.Next(self.call("solitaire/next", {"word": word, **options}))

    def solitaire_reply(self, history: Sequence[str] | None = None, rule: names.LinkRule | None = None, **options: Unpack[opt.MoveOptions]) -> answers.SolitaireMove:
        """A reply to a game so far, with a verdict that is a proof or `unknown`."""
        return answers.SolitaireMove(self.call("solitaire/move", {"history": history, "rule": rule, **options}))

    def solitaire_check(self, history: Sequence[str] | None = None, **options: Unpack[opt.CheckOptions]) -> answers.Check:
        """Whether a game keeps to the rules; an illegal move is an answer, not an error."""
        return answers.Check(self.call("solitaire/check", {"history": history, **options}))

    def solitaire_analyze(self, history: Sequence[str] | None = None, **options: Unpack[opt.AnalyzeOptions]) -> answers.Analysis:
        """Every reply, with its verdict and a main line."""
        return answers.Analysis(self.call("solitaire/analyze", {"history": history, **options}))

    def solitaire_chain(self, from_: str | None = None, **options: Unpack[opt.ChainOptions]) -> answers.Chain:
        """A chain of common idioms."""
        return answers.Chain(self.call("solitaire/chain", {"from": from_, **options}))

    def solitaire_path(self, from_: str | None = None, to: str | None = None, **options: Unpack[opt.PathOptions]) -> answers.Path:
        """The shortest chain between two words."""
        return answers.Path(self.call("solitaire/path", {"from": from_, "to": to, **options}))

    def solitaire_longest(self, from_: str | None = None, **options: Unpack[opt.LongestOptions]) -> answers.Longest:
        """A longest chain, with a bound on how long any can be."""
        return answers.Longest(self.call("solitaire/longest", {"from": from_, **options}))

    def solitaire_puzzle(self, moves: int | None = None, **options: Unpack[opt.EndgameOptions]) -> answers.Endgame:
        """An endgame that is won in exactly so many moves, with every winning idiom."""
        return answers.Endgame(self.call("solitaire/puzzle", {"moves": moves, **options}))

    def solitaire_defend(self, history: Sequence[str] | None = None, moves: int | None = None, **options: Unpack[opt.DefenceOptions]) -> answers.Defence:
        """The best defence to a move in an endgame, or why that move fails."""
        return answers.Defence(self.call("solitaire/defend", {"history": history, "moves": moves, **options}))

    def game_review(self, game: answers.Game | int, **options: Unpack[opt.GameReviewOptions]) -> answers.GameReview:
        """Each turn of a saved game, judged."""
        return answers.GameReview(self.call("solitaire/review", {"game": game, **options}))

    def solitaire_sets(self, history: Sequence[str], **options: Unpack[opt.SetsOptions]) -> answers.Sets:
        """The classic player's kill sets and safe sets."""
        return answers.Sets(self.call("solitaire/sets", {"history": history, **options}))

    def solitaire_arena(self, players: Sequence[names.PlayerKind], **options: Unpack[opt.ArenaOptions]) -> answers.MatchResult:
        """A match between two programs."""
        return answers.MatchResult(self.call("solitaire/arena", {"players": players, **options}))

    def solitaire_prove(self, history: Sequence[str] | None = None, **options: Unpack[opt.ProveOptions]) -> answers.Proof:
        """Prove a position won or lost; the same request continues the job."""
        return answers.Proof(self.call("solitaire/prove", {"history": history, **options}))

    def solitaire_solve(self, **options: Unpack[opt.SolveOptions]) -> answers.Solution:
        """Prove who wins from every start; the same request continues the job."""
        return answers.Solution(self.call("solitaire/solve", {**options}))

    def solitaire_resume(self, job: int, **options: Unpack[opt.ResumeSolvingOptions]) -> answers.Solution:
        """Continue a job of `solitaire/solve`."""
        return answers.Solution(self.call("solitaire/resume", {"job": job, **options}))

    def solitaire_certify(self, history: Sequence[str] | None = None, **options: Unpack[opt.CertificateOptions]) -> answers.Certificate:
        """Proofs that a separate program can check."""
        return answers.Certificate(self.call("solitaire/certify", {"history": history, **options}))

    def solitaire_merge(self, databases: Sequence[str | os.PathLike[str]] | None = None) -> answers.SolutionList:
        """Join the shards of `solitaire/solve`."""
        return answers.SolutionList(self.call("solitaire/merge", {"databases": databases}))

    def game_start(self, opening: str | None = None, **options: Unpack[opt.GameOptions]) -> answers.Game:
        """Start a saved game of solitaire."""
        return answers.Game(self.call("game/start", {"opening": opening, **options}))

    def game(self, game: answers.Game | int) -> answers.Game:
        """How a game stands."""
        return answers.Game(self.call("game/show", {"game": game}))

    def game_adopt(self, game: answers.Game | int) -> answers.Game:
        """The game if the caller may change it, or else a copy that they may."""
        return answers.Game(self.call("game/adopt", {"game": game}))

    def game_play(self, game: answers.Game | int, idiom: str, **options: Unpack[opt.GameMoveOptions]) -> answers.Game:
        """Play a person's idiom."""
        return answers.Game(self.call("game/play", {"game": game, "idiom": idiom, **options}))

    def game_reply(self, game: answers.Game | int, **options: Unpack[opt.GameThinkingOptions]) -> answers.Game:
        """Have the program move."""
        return answers.Game(self.call("game/reply", {"game": game, **options}))

    def game_hint(self, game: answers.Game | int, **options: Unpack[opt.GameThinkingOptions]) -> answers.Hint:
        """A move to try."""
        return answers.Hint(self.call("game/hint", {"game": game, **options}))

    def game_replies(self, game: answers.Game | int) -> list[str]:
        """The idioms that could be played now."""
        return cast(list[str], self.call("game/replies", {"game": game}))

    def game_undo(self, game: answers.Game | int, **options: Unpack[opt.GameChangeOptions]) -> answers.Game:
        """Take back a resignation, or a person's last move and any reply to it."""
        return answers.Game(self.call("game/undo", {"game": game, **options}))

    def game_resign(self, game: answers.Game | int, **options: Unpack[opt.GameChangeOptions]) -> answers.Game:
        """End the game as a loss for the person who plays it."""
        return answers.Game(self.call("game/resign", {"game": game, **options}))

    def game_remove(self, game: answers.Game | int) -> None:
        """Forget a game."""
        return cast(None, self.call("game/remove", {"game": game}))

    def games(self) -> list[answers.GameSummary]:
        """All saved games, the oldest first."""
        return [answers.GameSummary(item) for item in self.call("game/list", {})]

    def wordle_next(self, clues: Sequence[str] | None = None, **options: Unpack[opt.AdviceOptions]) -> answers.Advice:
        """The candidates that the clues leave, and the best guess."""
        return answers.Advice(self.call("wordle/next", {"clues": clues, **options}))

    def wordle_marks(self, guess: str | None = None, answer: str | None = None, **options: Unpack[opt.MarkOptions]) -> answers.MarkedGuess:
        """Mark a guess against an answer."""
        return answers.MarkedGuess(self.call("wordle/mark", {"guess": guess, "answer": answer, **options}))

    def wordle_tiles(self, clue: str | None = None, **options: Unpack[opt.TilesOptions]) -> list[answers.Tile]:
        """The tiles of a guess or a clue."""
        return [answers.Tile(item) for item in self.call("wordle/tiles", {"clue": clue, **options})]

    def wordle_clue(self, guess: str, tiles: Sequence[answers.Tile], **options: Unpack[opt.ClueOptions]) -> answers.ClueLine:
        """The clue for tiles that a person has marked."""
        return answers.ClueLine(self.call("wordle/clue", {"guess": guess, "tiles": tiles, **options}))

    def wordle_round(self, answer: str | None = None, guesses: Sequence[str] | None = None, **options: Unpack[opt.RoundOptions]) -> answers.Round:
        """How a round stands; without an answer, it draws one."""
        return answers.Round(self.call("wordle/play", {"answer": answer, "guesses": guesses, **options}))

    def wordle_review(self, answer: str | None = None, guesses: Sequence[str] | None = None, **options: Unpack[opt.ReviewOptions]) -> answers.Review:
        """Each guess of a round beside the best."""
        return answers.Review(self.call("wordle/review", {"answer": answer, "guesses": guesses, **options}))

    def wordle_openers(self, top: int | None = None, **options: Unpack[opt.OpenersOptions]) -> list[answers.Opener]:
        """The best first guesses."""
        return [answers.Opener(item) for item in self.call("wordle/openers", {"top": top, **options})]

    def wordle_bench(self, **options: Unpack[opt.BenchOptions]) -> answers.Bench:
        """Play every four-character idiom as the answer."""
        return answers.Bench(self.call("wordle/bench", {**options}))

    def round_start(self, **options: Unpack[opt.NewRoundOptions]) -> answers.HostedRound:
        """Start a round of 汉兜 whose answer miti keeps, or a day's."""
        return answers.HostedRound(self.call("round/start", {**options}))

    def round(self, round: answers.HostedRound | int, **options: Unpack[opt.RoundViewOptions]) -> answers.HostedRound:
        """How a round stands."""
        return answers.HostedRound(self.call("round/show", {"round": round, **options}))

    def round_guess(self, round: answers.HostedRound | int, guess: str, **options: Unpack[opt.GuessOptions]) -> answers.HostedRound:
        """Mark a guess; a repeated one costs no try."""
        return answers.HostedRound(self.call("round/guess", {"round": round, "guess": guess, **options}))

    def round_hint(self, round: answers.HostedRound | int, **options: Unpack[opt.RoundHintOptions]) -> answers.HostedRound:
        """Take a hint."""
        return answers.HostedRound(self.call("round/hint", {"round": round, **options}))

    def round_undo(self, round: answers.HostedRound | int) -> answers.HostedRound:
        """Take back a resignation, or the last guess of an ordinary round."""
        return answers.HostedRound(self.call("round/undo", {"round": round}))

    def round_resign(self, round: answers.HostedRound | int) -> answers.HostedRound:
        """End a round, and see its answer."""
        return answers.HostedRound(self.call("round/resign", {"round": round}))

    def round_review(self, round: answers.HostedRound | int, **options: Unpack[opt.RoundMethodOptions]) -> answers.Review:
        """Each guess of a finished round beside the best."""
        return answers.Review(self.call("round/review", {"round": round, **options}))

    def round_board(self, round: answers.HostedRound | int, **options: Unpack[opt.RoundViewOptions]) -> bytes:
        """A round's board as a PNG."""
        return cast(bytes, self.call("round/board", {"round": round, **options}))

    def round_remove(self, round: answers.HostedRound | int) -> None:
        """Forget a round."""
        return cast(None, self.call("round/remove", {"round": round}))

    def quiz(self, count: int | None = None, **options: Unpack[opt.QuizOptions]) -> answers.Quiz:
        """Questions that each have exactly one right choice."""
        return answers.Quiz(self.call("quiz", {"count": count, **options}))

    def quiz_answer(self, word: str, kind: names.QuestionKind, correct: bool, **options: Unpack[opt.AnswerOptions]) -> answers.QuizRecord:
        """Remember an answer, so that a missed idiom comes back."""
        return answers.QuizRecord(self.call("quiz/answer", {"word": word, "kind": kind, "correct": correct, **options}))

    def quiz_record(self, **options: Unpack[opt.LearnerOptions]) -> answers.QuizRecord:
        """How a learner stands, and what is due."""
        return answers.QuizRecord(self.call("quiz/record", {**options}))

    def crossword_make(self, words: int | None = None, **options: Unpack[opt.CrosswordOptions]) -> answers.Crossword:
        """A crossword that has exactly one filling."""
        return answers.Crossword(self.call("crossword/make", {"words": words, **options}))

    def crossword_solve(self, grid: Sequence[str] | None = None, bank: str | None = None, **options: Unpack[opt.FillOptions]) -> answers.Fillings:
        """Every way to fill a grid."""
        return answers.Fillings(self.call("crossword/solve", {"grid": grid, "bank": bank, **options}))

    def room_say(self, room: str, text: str, name: str | None = None, **options: Unpack[opt.ChatOptions]) -> answers.ChatReply:
        """What a bot replies to a message of a group's chat, if anything."""
        return answers.ChatReply(self.call("room/say", {"room": room, "text": text, "name": name, **options}))

    def room(self, room: str) -> answers.RoomStanding:
        """A room's open game, round or question, and its scores."""
        return answers.RoomStanding(self.call("room/show", {"room": room}))

    def room_games(self, room: str) -> answers.RoomGames:
        """A room's games and rounds."""
        return answers.RoomGames(self.call("room/games", {"room": room}))

    def room_quiz(self, room: str | None = None, **options: Unpack[opt.OtherQuizOptions]) -> answers.OpenQuestion:
        """Open a quiz in a room."""
        return answers.OpenQuestion(self.call("room/quiz", {"room": room, **options}))

    def room_answer(self, room: str, choice: str, name: str | None = None) -> answers.Settlement:
        """Settle a room's open question."""
        return answers.Settlement(self.call("room/answer", {"room": room, "choice": choice, "name": name}))

    def room_remove(self, room: str) -> None:
        """Forget all that was played and scored in a room."""
        return cast(None, self.call("room/remove", {"room": room}))

    def hand_search(self, digests: Sequence[str] | None = None, **options: Unpack[opt.SearchOptions]) -> answers.HandSearch:
        """Find the hands with these digests; the same request continues the job."""
        return answers.HandSearch(self.call("hand/search", {"digests": digests, **options}))

    def hand_try(self, digest: str | None = None, **options: Unpack[opt.StretchOptions]) -> answers.Stretch:
        """Try a stretch of the hands for one digest, and say where to go on."""
        return answers.Stretch(self.call("hand/try", {"digest": digest, **options}))

    def hand_resume(self, job: int, **options: Unpack[opt.ResumeOptions]) -> answers.HandSearch:
        """Continue a paused search."""
        return answers.HandSearch(self.call("hand/resume", {"job": job, **options}))

    def hand_merge(self, databases: Sequence[str | os.PathLike[str]] | None = None) -> answers.MergedSearchList:
        """Join the shards of `hand/search`."""
        return answers.MergedSearchList(self.call("hand/merge", {"databases": databases}))

    def hand_hash(self, hand: str | None = None, **options: Unpack[opt.HashOptions]) -> answers.HashedHand:
        """Sort, spell and hash a hand, and find its waits."""
        return answers.HashedHand(self.call("hand/hash", {"hand": hand, **options}))

    def hand_count(self, **options: Unpack[opt.CountOptions]) -> answers.HandCount:
        """How many hands a space has."""
        return answers.HandCount(self.call("hand/count", {**options}))

    def jobs(self, kind: names.JobKind) -> list[answers.Job]:
        """The jobs of one kind, the oldest first."""
        return [answers.Job(item) for item in self.call("job/list", {"kind": kind})]

    def remove_job(self, kind: names.JobKind, job: int) -> None:
        """Forget a job that is not running."""
        return cast(None, self.call("job/remove", {"kind": kind, "job": job}))

    def idiom(self, word: str) -> answers.Idiom | None:
        """An idiom's reading, frequency and meaning, if it is listed."""
        return None if (found := self.call("short/idiom", {"word": word})) is None else answers.Idiom(found)

    def gloss(self, word: str) -> answers.Gloss:
        """The reading and meaning of one word, listed or not."""
        return answers.Gloss(self.call("short/gloss", {"word": word}))

    def wordle_mark(self, guess: str | None = None, answer: str | None = None, rules: names.Rules | None = None, **options: Unpack[opt.OtherMarkOptions]) -> str:
        """Just the clue of `wordle/mark`."""
        return cast(str, self.call("short/mark", {"guess": guess, "answer": answer, "rules": rules, **options}))

    def wordle_advice(self, clues: Sequence[str] | None = None, rules: names.Rules | None = None) -> answers.WordleAdvice:
        """Just the guess, the candidates and the standing of `wordle/next`."""
        return answers.WordleAdvice(self.call("short/advice", {"clues": clues, "rules": rules}))

    def find_ready_hand(self, md5: str) -> str | None:
        """The ready hand with this digest, or none if all were tried."""
        return cast(str | None, self.call("short/hand", {"md5": md5}))
