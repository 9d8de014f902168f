"""Holds the Python types to the native module and to real answers."""

import ast
import inspect
import types
import typing
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, get_args, get_origin, get_type_hints

import miti
from miti import _native, answers
from miti.methods import Methods

METHODS = {name for name in vars(Methods) if name[0] != "_"} - {"call"}
CLUE = "春风得意 2022 0000 0020 0000"


def test_the_stub_describes_the_native_module() -> None:
    def compare(stub: ast.Module | ast.ClassDef, real: object) -> None:
        declared = {node.name: node for node in stub.body if isinstance(node, ast.FunctionDef | ast.ClassDef)}
        assert declared.keys() - {"__new__"} == {name for name in dir(real) if name[0] != "_"}
        for name, node in declared.items():
            if isinstance(node, ast.ClassDef):
                compare(node, getattr(real, name))
            else:
                signature = inspect.signature(real if name == "__new__" else getattr(real, name))
                assert [argument.arg for argument in node.args.args if argument.arg != "cls"] == list(
                    signature.parameters
                )

    package = Path(miti.__file__).parent
    assert (package / "py.typed").exists()
    compare(ast.parse((package / "_native.pyi").read_text("utf-8")), _native)


def conforms(value: object, annotation: Any) -> bool:
    """Whether the value is of that type, all the way down."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        return value in arguments
    if origin in (typing.Union, types.UnionType):
        return any(conforms(value, choice) for choice in arguments)
    if origin in (list, Sequence):
        return isinstance(value, origin) and all(conforms(item, arguments[0]) for item in value[:20])
    if origin is dict:
        return isinstance(value, dict)
    if type(value) is not annotation:
        return False
    if isinstance(value, miti.Answer) and annotation is not answers.Row:
        fields = get_type_hints(annotation)
        assert vars(value).keys() <= fields.keys() | {"import"}
        for name, kind in fields.items():
            assert conforms(getattr(value, name), kind), f"{annotation.__name__}.{name}"
    return True


def test_every_real_answer_is_of_its_declared_type(db: miti.Database, tmp_path: Path) -> None:
    called = set()

    def call(method: str, *arguments: object, **options: object) -> Any:
        answer = getattr(db, method)(*arguments, **options)
        assert conforms(answer, get_type_hints(getattr(db, method))["return"]), method
        called.add(method)
        return answer

    call("find", "一?一?", tier=2)
    call("count", "一?一?", tier=2)
    repaired = db.sql("select word from idioms where origin = 'repaired' limit 1")[0].word
    for word in ("画蛇添足", "行", "画蛇添脚", repaired):
        call("show", word)
    call("gloss", "你好世界")
    call("idiom", "畫蛇添足")
    call("idiom", "你好世界")
    call("dictionaries")
    call("sql", "select :n", params={"n": 1})

    call("solitaire_next", "你好世界")
    call("solitaire_check", ["一心一意"])
    call("solitaire_check", ["一心一意", "画蛇添足"])
    call("solitaire_reply", player="friendly")
    call("solitaire_move", ["一心一意"], "char", nodes=100)
    call("solitaire_analyze", ["一心一意"], nodes=100)
    call("solitaire_chain", "一心一意", count=3)
    call("solitaire_path", "一心一意", "画蛇添足")
    call("solitaire_longest", tier=1, rule="char")
    call("solitaire_prove", ["一心一意"], rule="char", max_seconds=0, memory_mb=1)
    call("solitaire_resume", call("solitaire_solve", rule="char", tier=1).job)
    call("solitaire_certify", ["一心一意"], rule="char", tier=1)

    game = call("game_start", "一心一意", second="friendly")
    call("game_hint", game)
    call("game_play", game, call("game_replies", game)[0])
    call("game_reply", game.game, seed=1)
    call("game_review", game, time_ms=1)
    for method in ("game_undo", "game_resign", "game"):
        call(method, game)
    call("games")

    call("wordle_mark", "春风得意", "画蛇添足")
    call("wordle_marks", "春风得意", "画蛇添足", symbols="zhuyin")
    call("wordle_tiles", "春风得意")
    call("wordle_next", [CLUE], explain=True)
    other_clues = [db.wordle_mark(guess, "画蛇添足") for guess in ("画龙点睛", "心满意足")]
    call("wordle_next", [CLUE.replace("2022", "0022"), *other_clues])
    call("wordle_advice", [CLUE])
    call("wordle_round", "画蛇添足", ["春风得意"], hints=1, rules="bot")

    daily = call("round_start", daily="2027-03-01", room="class")
    call("round_guess", daily, "春风得意", name="甲")
    for method in ("round_hint", "round_resign", "round_undo", "round", "round_remove"):
        call(method, daily)
    question = call("quiz", 6).questions[0]
    call("quiz_answer", question.word, question.kind, False)
    call("quiz_record")
    call("crossword_solve", call("crossword_make", 3).grid)
    endgame = call("solitaire_puzzle", 1)
    call("solitaire_defend", [*endgame.history, endgame.answers[0]], 1)
    call("room_say", "class", "接龙", "甲")
    call("room_quiz", "class", count=2)
    call("room_answer", "class", "A", "甲")
    for method in ("room", "room_games", "room_remove"):
        call(method, "class")
    assert call("paper", "html", quiz={"count": 1}).startswith(b"<!doctype")
    call("near_misses", "画舌添足")
    call("scan", "再接再励")
    call("themes")
    call("labels")

    hand = miti.hand_hash("1111222233334s")
    assert conforms(hand, answers.HashedHand)
    assert call("find_ready_hand", hand.md5) == hand.hand
    call("hand_search", [hand.md5])
    call("hand_try", hand.md5)
    paused = call("hand_search", ["f" * 32], max_seconds=0)
    call("hand_resume", paused.job, max_seconds=0)
    call("jobs", "hand")
    call("remove_job", "hand", paused.job)

    words = tmp_path / "words.csv"
    words.write_text("word,pinyin\n你好世界,nǐ hǎo shì jiè\n", "utf-8")
    call("import_with", words, dry_run=True, columns="word,pinyin", encoding="utf-8")
    words.write_text("term,meaning\n你好,问候\n", "utf-8")
    call("import_", words, columns="term,meaning")
    call("show", "你好")
    call("import_undo")
    call("import_", words, columns="term,meaning")
    call("import_remove", call("imports")[-1].import_)

    # Ranking the openers of the built-in list takes long.
    db = db.with_dictionary("small")
    words.write_text("一心一意\n画蛇添足\n春风得意\n", "utf-8")
    call("import_", words)
    assert len(call("wordle_openers", 2)) == 2
    call("wordle_review", "画蛇添足", ["画蛇添足"])

    over = db.round_resign(db.round_start())
    call("round_review", over)
    assert call("round_board", over).startswith(b"\x89PNG")

    call("wordle_bench")
    call("wordle_clue", "春风得意", db.wordle_tiles(CLUE))

    call("glosses", ["画蛇添足"])
    assert call("export", "csv", words=["画蛇添足"]).decode("utf-8-sig").startswith("word,pinyin")
    assert "春风得意" in call("dict_export", "csv").decode()
    call("audit")
    call("word_set", "一个顶俩", meaning="抵得上两个")
    call("word_list")
    call("word_remove", "一个顶俩")
    call("word_reset", "一个顶俩")
    call("solitaire_sets", ["一心一意"])
    call("solitaire_arena", ["easy", "random"], games=2, opening="一心一意")
    call("game_adopt", game)
    call("game_remove", game)
    call("hand_hash", "1111222233334s")
    call("hand_count", contains="111122223333s")
    db.hand_search([hand.md5], contains="111122223333s", shard="1/2")
    call("hand_merge")
    db.solitaire_solve(shard="1/2")
    call("solitaire_merge")
    call("dict_remove")
    for method in ("db_info", "db_schema", "db_check"):
        call(method)

    assert called >= METHODS
