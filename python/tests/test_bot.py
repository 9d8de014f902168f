"""The example bot, through whole games."""

import inspect

import bot as example
import miti
from bot import Bot


def test_it_is_short() -> None:
    assert len(inspect.getsource(example).splitlines()) < 80


def test_it_keeps_out_of_other_talk(db: miti.Database) -> None:
    bot = Bot(db)
    assert [bot.reply(1, text) for text in ("一心一意", "提示", "？", "")] == [None] * 4
    assert "接龙" in bot.reply(1, "帮助")
    bot.reply(1, "接龙")
    assert [bot.reply(1, "今天吃什么"), bot.reply(2, "一心一意")] == [None, None]


def test_solitaire(db: miti.Database) -> None:
    bot = Bot(db)
    assert "请接" in bot.reply(1, "接龙")
    bot.games[1] = game = db.game_start("一心一意", second="friendly")
    assert bot.reply(1, "悔棋") == "没有可以撤回的一步"
    assert "接不上" in bot.reply(1, "画蛇添足")
    assert "是不是想说" in bot.reply(1, "意味深常")
    assert bot.reply(1, "提示")[3:-1] in db.game_replies(game)
    assert bot.reply(1, "意味深长").startswith(db.game(game).chain[2])
    assert bot.reply(1, "悔棋") == "一心一意（yī xīn yī yì），请接 yi"
    assert "我赢了" in bot.reply(1, "认输")
    assert bot.reply(1, "意味深长") is None


def test_the_group_can_win_at_solitaire(db: miti.Database) -> None:
    bot = Bot(db)
    bot.games[1] = game = db.game_start("一心一意", second="friendly", rule="char")
    last = next(
        idiom
        for idiom in db.game_replies(game)
        if len(idiom) == 4 and not db.solitaire_next(idiom, rule="char").replies
    )
    assert bot.reply(1, last) == f"{last}，你们赢了！共 2 个成语。"


def test_wordle(db: miti.Database) -> None:
    bot = Bot(db)
    bot.games[1] = db.wordle_round("画蛇添足")
    lines = bot.reply(1, "春风得意").splitlines()
    assert (lines[0], lines[-1]) == ("ch⬜ un⬜ 1🟧 春⬜", "还剩 9 次")
    assert bot.reply(1, "提示").startswith("答案里有")
    assert bot.reply(1, "提示").count("、") == 1
    assert bot.reply(1, "悔棋") == "还剩 10 次"
    assert bot.reply(1, "畫蛇添足") == "猜中了：画蛇添足"
    assert bot.reply(1, "画蛇添足") is None


def test_wordle_ends_after_ten_tries_or_on_request(db: miti.Database) -> None:
    bot = Bot(db)
    bot.games[1] = bot.games[2] = db.wordle_round("画蛇添足")
    assert [bot.reply(1, "春风得意") for _ in range(11)][-2:] == ["答案是 画蛇添足", None]
    assert bot.reply(2, "认输") == "答案是 画蛇添足"
