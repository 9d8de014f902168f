"""The example bot. The rules of the chat are the library's, and are tested there."""

import miti
from bot import Bot


def test_it_keeps_out_of_other_talk_and_keeps_groups_apart(db: miti.Database) -> None:
    bot = Bot(db)
    assert [bot.reply(1, text) for text in ("一心一意", "提示", "？", "", "测验 好难")] == [None] * 5
    assert "请接" in bot.reply(1, "接龙")
    assert [bot.reply(1, "今天吃什么"), bot.reply(2, "提示")] == [None, None]
    assert Bot(db).reply(1, "提示").startswith("试试")


def test_a_quiz_on_a_theme(db: miti.Database) -> None:
    bot = Bot(db)
    assert bot.reply(1, "测验 动物").startswith("1/5")
    replies = [bot.reply(1, "A", "甲") for _ in range(6)]
    assert "测验结束" in replies[4] and replies[5] is None
    asked = db.sql("SELECT word FROM quiz_answers JOIN themes USING (word) WHERE theme = '动物'")
    assert len(asked) == 5
