"""The core of a group bot for 成语接龙 and 汉兜. Pass each message to `Bot.reply`, and send what it returns."""

import re
from collections.abc import Hashable

import miti
from miti import Command
from miti.answers import Game, Round, Tile

HELP = "发送“接龙”或“汉兜”开局，之后直接发成语；还可以发：提示、悔棋、认输。"
COLOURS = {"exact": "🟩", "elsewhere": "🟧"}
# Anything else is the group's own talk.
FOUR_CHARACTERS = re.compile(r"[\u3400-\u9fff]{4}")
say = miti.Language.CHINESE.text


class Bot:
    """Each group has one game at a time. Give it one group's messages in order; other groups need not wait."""

    def __init__(self, database: miti.Database) -> None:
        self.db = database.with_language("zh")
        self.games: dict[Hashable, Game | Round] = {}

    def reply(self, group: Hashable, text: str) -> str | None:
        """What to say to the group, or None for a message that is not for the bot."""
        text = text.strip()
        command = Command.of(text)
        game = self.games.get(group)
        try:
            if text == "接龙":
                return self.show_chain(group, self.db.game_start(second="friendly", lenient=True, length=4))
            if text == "汉兜":
                self.games[group] = started = self.db.wordle_round(tier=2)
                return f"猜一个四字成语，共 {started.tries_left} 次机会。🟩 位置正确，🟧 位置不对，⬜ 没有。"
            if command is Command.HELP and (game or text == "帮助"):
                return HELP
            if command in (Command.HINT, Command.UNDO, Command.RESIGN) or FOUR_CHARACTERS.fullmatch(text):
                if isinstance(game, Game):
                    return self.solitaire(group, game, command, text)
                if isinstance(game, Round):
                    return self.wordle(group, game, command, text)
        except miti.Error as error:
            return "\n".join(filter(None, [error.message, error.hint]))
        return None

    def solitaire(self, group: Hashable, game: Game, command: Command | None, text: str) -> str:
        if command is Command.HINT:
            return say("solitaire.hint.unknown", idiom=self.db.game_hint(game).idiom)
        if command is Command.UNDO:
            return self.show_chain(group, self.db.game_undo(game))
        game = self.db.game_resign(game) if command is Command.RESIGN else self.db.game_play(game, text)
        return self.show_chain(group, game if game.winner else self.db.game_reply(game))

    def show_chain(self, group: Hashable, game: Game) -> str:
        if game.winner:
            del self.games[group]
            return (
                f"{game.chain[-1]}，{'你们' if game.winner == 1 else '我'}赢了！共 {len(game.chain)} 个成语。"
            )
        self.games[group] = game
        return f"{game.chain[-1]}（{self.db.gloss(game.chain[-1]).pinyin}），请接 {game.turn.next}"

    def wordle(self, group: Hashable, game: Round, command: Command | None, text: str) -> str:
        guesses = [marked.guess for marked in game.guesses]
        if command in (Command.UNDO, None):
            guesses = guesses[:-1] if command else [*guesses, text]
        hints = len(game.hints) + (command is Command.HINT)
        self.games[group] = game = self.db.wordle_round(game.answer, guesses, hints=hints)
        if command is Command.HINT:
            return say("wordle.hint", hint="、".join(game.hints))
        if command is Command.RESIGN or game.tries_left == 0:
            del self.games[group]
            return say("wordle.solved" if game.solved else "wordle.answer-was", word=game.answer)
        tiles = game.guesses[-1].tiles if game.guesses else []
        return "\n".join([*map(draw, tiles), f"还剩 {game.tries_left} 次"])


def draw(tile: Tile) -> str:
    return " ".join(part.text + COLOURS.get(part.mark or "", "⬜") for part in tile.parts)
