"""The `miti` command, as the wheel installs it."""

import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import miti

sends_a_signal = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one child")


def start(*arguments: object) -> subprocess.Popen[str]:
    """Starts it as a terminal would, even if the tests run in the background with Ctrl-C ignored."""
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return subprocess.Popen(
            arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
    finally:
        signal.signal(signal.SIGINT, earlier)


def test_an_answer_is_the_commands_json(db: miti.Database, command: Path) -> None:
    clue = db.wordle_mark("春风得意", "画蛇添足")
    for arguments, answer in [
        (["show", "画蛇添足"], db.show("画蛇添足")),
        (["wordle", "next", clue], db.wordle_next([clue])),
        (["solitaire", "chain", "--count=5", "--seed=1"], db.solitaire_chain(count=5, seed=1)),
    ]:
        assert json.loads(subprocess.check_output([command, "--json", *arguments])) == answer.to_dict()


def test_exit_statuses(db: miti.Database, command: Path) -> None:
    for arguments, status in [("--version", 0), ("find 马马马马", 1), ("show abc", 2)]:
        assert (
            subprocess.run([command, *arguments.split()], capture_output=True, check=False).returncode
            == status
        )
    refused = subprocess.run(
        [sys.executable, "-m", "miti", "--json", "fly"], capture_output=True, check=False
    )
    assert (refused.returncode, json.loads(refused.stdout)["error"]["code"]) == (2, "usage")


@sends_a_signal
def test_ctrl_c_pauses_a_job(db: miti.Database, command: Path) -> None:
    with start(command, "hand", "search", "--space=all", "f" * 32) as search:
        while not db.jobs("hand") and search.poll() is None:
            time.sleep(0.02)
        search.send_signal(signal.SIGINT)
        output, _ = search.communicate()
    assert search.returncode == 3
    assert "Traceback" not in output


@sends_a_signal
def test_ctrl_c_ends_any_other_command(db: miti.Database, command: Path) -> None:
    with start(command, "wordle", "play") as game:
        assert game.stdout.readline()
        game.send_signal(signal.SIGINT)
        output, _ = game.communicate()
    assert game.returncode == -signal.SIGINT
    assert "Traceback" not in output


@pytest.mark.skipif(sys.platform == "win32", reason="no variable moves the data directory")
def test_the_default_database_is_the_commands(
    command: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.delenv("MITI_DB", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    # Both refuse this file by name, which is quicker than building a database.
    default = miti._native.default_path()
    assert default.is_relative_to(tmp_path)
    default.parent.mkdir(parents=True)
    default.write_text("not a database\n" * 100)
    with pytest.raises(miti.Error) as raised:
        miti.Database()
    assert raised.value.__notes__ == [f"while opening {default}"]
    refused = subprocess.run([command, "--json", "show", "一心一意"], capture_output=True, check=False)
    assert json.loads(refused.stdout)["error"]["path"] == str(default)
