"""Arguments, answers and errors."""

import doctest
import pickle
from collections.abc import Callable
from pathlib import Path

import pytest

import miti


def test_the_manuals_page_prints_what_it_shows(db: miti.Database) -> None:
    page = Path(__file__).parents[2] / "docs" / "python.md"
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert attempted > 0 and failed == 0


def test_answers_compare_print_and_pickle(db: miti.Database) -> None:
    marked = db.wordle_marks("春风得意", "画蛇添足")
    assert marked == db.wordle_marks("春風得意", "画蛇添足") == pickle.loads(pickle.dumps(marked))
    assert marked != db.wordle_marks("春风得意", "一心一意")
    assert (
        repr(marked.tiles[0].parts[0])
        == "TilePart(channel='initial', text='ch', mark='absent', decisive=False)"
    )
    assert miti.clue_line("春风得意", marked.tiles) == marked.clue


def test_a_row_may_have_any_columns(db: miti.Database) -> None:
    [row] = db.sql("select count(*), ? as to_dict, :name as word", (1.5,), params={"name": "马"})
    assert (row["count(*)"], row["to_dict"], row.word) == (1, 1.5, "马")


def test_an_error_has_its_facts_in_any_language(db: miti.Database) -> None:
    with pytest.raises(miti.Error) as raised:
        miti.Database(lang="zh").solitaire_reply(["一心一意", "一心一意"])
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.code, error.word, error.turn, error.hint) == ("already-played", "一心一意", 2, None)
    assert str(error) == "第 2 个成语：“一心一意”已经用过了"
    assert db.with_language("zh").solitaire_check(["一心一意"] * 2).refusal.to_dict() == error.to_dict()
    assert db.solitaire_check(["一心一意"] * 2).refusal.message == "idiom 2: 一心一意 has already been played"


BAD_ARGUMENTS = [
    ("teir", lambda db: db.find("一*", teir=2)),
    ("tier", lambda db: db.find("一*", limit=1, tier=9)),
    ("limit", lambda db: db.find(limit=-1)),
    ("seed", lambda db: db.find(seed=2**80)),
    ("history", lambda db: db.solitaire_reply("一心一意")),
    ("player", lambda db: db.solitaire_move([], player=["nobody"])),
    ("time_ms", lambda db: db.solitaire_reply([], lenient=True, time_ms="long")),
    ("time", lambda db: db.game_reply(1, time=5)),
    ("game", lambda db: db.game("first")),
    ("strickt", lambda db: db.wordle_openers(strickt=True)),
    ("dryrun", lambda db: db.import_("words.txt", dryrun=True)),
    ("encoding", lambda db: db.import_("words.txt", encoding="no such")),
    ("lang", lambda db: db.with_language("fr")),
]


def test_a_bad_argument_is_named(db: miti.Database) -> None:
    for field, call in BAD_ARGUMENTS:
        with pytest.raises(miti.Error) as raised:
            call(db)
        assert (raised.value.code, raised.value.field) == ("invalid-request", field)


@pytest.mark.parametrize(
    ("call", "exception"),
    [
        (lambda db: db.show(b"bytes"), TypeError),
        (lambda db: db.show("\ud800"), miti.Error),
        (lambda db: db.hand_search(["f" * 32], max_seconds=float("nan")), ValueError),
    ],
)
def test_what_json_cannot_hold_is_refused(db: miti.Database, call: Callable, exception: type) -> None:
    with pytest.raises(exception):
        call(db)


def test_a_file_that_is_no_database_is_named(tmp_path: Path) -> None:
    notes = tmp_path / "notes.txt"
    notes.write_text("not a database\n" * 100)
    with pytest.raises(miti.Error, match="notes.txt") as raised:
        miti.Database(notes)
    assert raised.value.code == "not-a-database"


def test_an_import_fills_one_dictionary_and_warns_the_listener(db: miti.Database, tmp_path: Path) -> None:
    words = tmp_path / "words.tsv"
    words.write_text("你好世界\tnǐ hǎo shì jiè\nhello\thello\n", "utf-8")
    events = []
    own = db.with_dictionary("own").with_listener(events.append)
    report = own.import_(words, columns="word,pinyin", skip_bad=True)
    assert (report.added, report.skipped) == (1, 1)
    assert [event.warning.line for event in events if event.kind == "warning"] == [2]
    assert own.idiom("你好世界") and not db.idiom("你好世界")


def test_the_catalogue_and_the_commands() -> None:
    assert miti.Language.ENGLISH.catalogue()["wordle.solved"] == "Solved: {word}"
    assert [miti.Command.of(line) for line in ("撤銷。", "退出江湖")] == [miti.Command.UNDO, None]
    with pytest.raises(KeyError):
        miti.Language.CHINESE.text("no.such.key")


def test_the_spelling_of_a_match_hashes_its_hand_again(db: miti.Database) -> None:
    hashed = miti.hand_hash("一二三万 456p 789s 东东🀁🀁", compact=True, letters="MPSZ", separator=" ")
    (found,) = db.hand_search([hashed.md5], contains="123m456p789s", any_spelling=True).matches
    assert found.hand == "123M 456P 789S 1122Z"
    assert miti.hand_hash(found.hand, **found.spelling) == hashed


def test_any_operation_can_be_called_by_name(db: miti.Database) -> None:
    assert db.call("show", {"word": "画蛇添足"}) == db.show("画蛇添足").to_dict()
