"""A group bot for 成语接龙, 汉兜 and quizzes. Pass each message to `Bot.reply`, and send what it returns.

miti keeps each group's game and scores, so the bot can be restarted at any time.
"""

from collections.abc import Hashable

import miti

THEMED_QUIZ = "测验 "


class Bot:
    """Give it one group's messages in order; other groups need not wait."""

    def __init__(self, database: miti.Database) -> None:
        self.db = database.with_language("zh")

    def reply(self, group: Hashable, text: str, sender: str | None = None) -> str | None:
        """What to say to the group, or None for a message that is not for the bot."""
        room = f"group {group}"
        # A command of the bot's own: 测验 动物 is a quiz on that theme, which the chat then takes up.
        theme = text.strip().removeprefix(THEMED_QUIZ)
        if text.startswith(THEMED_QUIZ) and theme in (each.theme for each in self.db.themes()):
            self.db.room_quiz(room, count=5, find={"theme": [theme]})
            text = "测验"
        return self.db.room_say(room, text, sender).reply
