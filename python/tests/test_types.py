"""Holds the Python types to the Rust source, to the native module and to real answers."""

import ast
import inspect
import re
import types
import typing
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, get_args, get_origin, get_type_hints

import pytest

import miti
from miti import _native, answers, names

SOURCE = Path(__file__).parents[2] / "src"
RUST = "\n".join(
    path.read_text("utf-8") for path in SOURCE.rglob("*.rs") if "cli" not in path.relative_to(SOURCE).parts
)
RUST_METHODS = {
    name: parameters
    for block in re.findall(r"^impl Database \{$.*?^\}$", RUST, re.DOTALL | re.MULTILINE)
    for name, parameters in re.findall(r"^    pub fn (\w+)\((.*?)\) ->", block, re.DOTALL | re.MULTILINE)
}
METHODS = {name for name, value in vars(miti.Database).items() if callable(value) and name[0] != "_"}
HANDLES = {name for name in METHODS if name.startswith("with_")}
CLUE = "春风得意 2022 0000 0020 0000"


def rust_fields(struct: str) -> set[str]:
    """The keys of a struct's JSON."""
    body = re.search(rf"^pub struct {struct} \{{$(.*?)^\}}$", RUST, re.DOTALL | re.MULTILINE)[1]
    keys = set()
    for attribute, name, kind in re.findall(r"((?: *#.*\n)*) *pub (?:r#)?(\w+): (?:Option<)?(\w*)", body):
        renamed = re.search(r'serde\(rename = "(\w+)"', attribute)
        keys |= rust_fields(kind) if "flatten" in attribute else {renamed[1] if renamed else name}
    return keys


def test_every_rust_method_is_there() -> None:
    in_rust = set(RUST_METHODS) - {"open", "open_with_listener"}
    assert {name.rstrip("_") for name in METHODS} == in_rust | {"with_language"}


@pytest.mark.parametrize("method", sorted(set(RUST_METHODS) & METHODS - HANDLES - {"solitaire_move"}))
def test_a_method_takes_the_fields_of_its_request(method: str) -> None:
    expected = set()
    for name, kind in re.findall(r"(\w+): &?(\w*)", RUST_METHODS[method]):
        expected |= rust_fields(kind) if name in ("request", "thinking", "method", "options") else {name}
    taken = set()
    for name, parameter in inspect.signature(getattr(miti.Database, method)).parameters.items():
        is_keywords = parameter.kind is parameter.VAR_KEYWORD
        taken |= set(get_type_hints(get_args(parameter.annotation)[0])) if is_keywords else {name.rstrip("_")}
    assert taken - {"self"} == expected | ({"symbols"} if method == "wordle_mark" else set())


@pytest.mark.parametrize("name", sorted(set(answers.__all__) - {"Answer", "Event", "Row"}))
def test_an_answer_has_the_fields_of_its_struct(name: str) -> None:
    assert set(get_type_hints(getattr(answers, name))) == rust_fields(name)


def test_a_choice_has_the_values_of_its_enum() -> None:
    choices = {name: set(get_args(kind)) for name, kind in vars(names).items() if get_origin(kind) is Literal}
    choices["Command"] = set(miti.Command)
    for name in choices.keys() - {"LanguageName", "Seat", "Side", "Tier"}:
        body = re.search(rf"^pub enum {name} \{{$(.*?)^\}}$", RUST, re.DOTALL | re.MULTILINE)[1]
        variants = {
            re.sub(r"\B([A-Z])", r"-\1", variant).lower()
            for variant in re.findall(r"^    (\w+),", body, re.MULTILINE)
        }
        assert choices[name] == variants | set(re.findall(r'alias = "(.*?)"', body)), name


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


def conforms(value: object, annotation: Any, seen: set[type]) -> bool:
    """Whether the value is of that type, all the way down. It notes each class of answer in `seen`."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        return value in arguments
    if origin in (typing.Union, types.UnionType):
        return any(conforms(value, choice, seen) for choice in arguments)
    if origin in (list, Sequence):
        return isinstance(value, origin) and all(conforms(item, arguments[0], seen) for item in value[:20])
    if type(value) is not annotation:
        return False
    if isinstance(value, miti.Answer) and annotation is not answers.Row:
        seen.add(annotation)
        fields = get_type_hints(annotation)
        assert vars(value).keys() <= fields.keys()
        for name, kind in fields.items():
            assert conforms(getattr(value, name), kind, seen), f"{annotation.__name__}.{name}"
    return True


def test_every_real_answer_is_of_its_declared_type(db: miti.Database, tmp_path: Path) -> None:
    called = set()
    seen = set()

    def call(method: str, *arguments: object, **options: object) -> Any:
        answer = getattr(db, method)(*arguments, **options)
        assert conforms(answer, get_type_hints(getattr(db, method))["return"], seen), method
        called.add(method)
        return answer

    call("find", "一?一?", tier=2)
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
    call("solitaire_solve", rule="char", tier=1)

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

    hand = miti.hand_hash("1111222233334s")
    assert conforms(hand, answers.HashedHand, seen)
    assert call("find_ready_hand", hand.md5) == hand.hand
    call("hand_search", [hand.md5])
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

    # Ranking the openers of the built-in list takes long.
    db = db.with_dictionary("small")
    words.write_text("一心一意\n画蛇添足\n春风得意\n", "utf-8")
    call("import_", words)
    assert len(call("wordle_openers", 2)) == 2
    call("wordle_review", "画蛇添足", ["画蛇添足"])

    assert called == METHODS - HANDLES
    only_bases = {"Answer", "Finding", "Progress"}
    assert {kind.__name__ for kind in seen} == set(answers.__all__) - only_bases - {"Event", "Row"}
