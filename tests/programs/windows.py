"""Tries what differs on Windows, on a build that runs under Wine. `.ci/wine.sh` calls it.

usage: python3 tests/programs/windows.py MITI_SCRIPT
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

MITI = sys.argv[1]
DATABASE = "我的 词典/成语.db"
ENDLESS = ["hand", "search", "f" * 32, "--space", "all"]


def run(*arguments, typed=b"", status=0):
    ran = subprocess.run(
        [MITI, "--db", DATABASE, *arguments],
        input=typed,
        capture_output=True,
        check=False,
    )
    assert ran.returncode == status, ran
    return (ran.stdout if status == 0 else ran.stderr).decode()


def tmux(*arguments):
    return subprocess.check_output(["tmux", "-S", "console", *arguments], text=True)


def in_a_console(command):
    tmux(
        "new-session",
        "-d",
        "-x",
        "200",
        f"trap : INT; {command}; echo status $?; sleep 600",
    )


def wait_for(pattern):
    for _ in range(600):
        if found := re.search(pattern, tmux("capture-pane", "-p")):
            return found.group()
        time.sleep(0.1)
    raise TimeoutError(tmux("capture-pane", "-p"))


def chinese_paths_and_arguments():
    Path("第一课.csv").write_bytes("成语,释义\r\n画蛇添足,多此一举\r\n".encode("gbk"))
    run("import", "第一课.csv")
    assert json.loads(run("--json", "show", "畫蛇添足"))["explanation"] == "多此一举"
    run("find", "画?添?", "--output", "练习 一.docx")
    assert Path(DATABASE).exists() and Path("练习 一.docx").read_bytes().startswith(
        b"PK"
    )


def pipes():
    assert (
        run("find", "画蛇添足", "--format", "tsv")
        .splitlines()[1]
        .startswith("画蛇添足\thuà")
    )
    assert "再接再厉" in run(
        "scan", "-", typed="我们要再接再励，继续努力学习。".encode("gbk")
    )
    first_line = (
        f"set -o pipefail; '{MITI}' --db '{DATABASE}' find '*' --csv | head -n 1"
    )
    assert subprocess.check_output(["bash", "-c", first_line]).startswith(b"word,")


def ctrl_c_and_locks():
    in_a_console(f"'{MITI}' --db '{DATABASE}' {' '.join(ENDLESS)}")
    while "running" not in run("sql", "SELECT status FROM jobs WHERE done > 0"):
        time.sleep(0.2)
    assert "another process" in run(*ENDLESS, status=2)
    run("word", "set", "守株待兔", "--meaning", "等着")
    tmux("send-keys", "C-c")
    assert wait_for(r"status \d+") == "status 3"
    run(*ENDLESS, "--max-seconds", "1", status=3)
    assert len(json.loads(run("--json", "hand", "jobs"))) == 1


def from_the_desktop():
    """Wine hands an address to the first of its browsers that it finds on the path."""
    browser = Path("xdg-open").absolute()
    browser.write_text(f'#!/bin/sh\necho "$1" > {browser}.url\n')
    browser.chmod(0o755)
    in_a_console(f"PATH='{browser.parent}':$PATH MITI_DB='{DATABASE}' '{MITI}'")
    url = wait_for(r"http://127\.0\.0\.1:\d+/")
    with urllib.request.urlopen(url) as reply:
        assert "谜题" in reply.read().decode()
    opened = browser.with_suffix(".url")
    for _ in range(200):
        time.sleep(0 if opened.exists() else 0.1)
    assert opened.read_text().strip() == url
    tmux("send-keys", "C-c")
    assert wait_for(r"status \d+") == "status 0"


if __name__ == "__main__":
    os.environ["LANG"] = "C.UTF-8"
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for check in [
            chinese_paths_and_arguments,
            pipes,
            ctrl_c_and_locks,
            from_the_desktop,
        ]:
            try:
                check()
            finally:
                if Path("console").exists():
                    tmux("kill-server")
                    Path("console").unlink()
            print(check.__name__, "ok")
