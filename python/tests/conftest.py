"""Gives each test a database of its own, copied from one that is built once."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import miti


@pytest.fixture(scope="session")
def command() -> Path:
    """The console script that was installed with the package."""
    return Path(sys.executable).with_name("miti")


@pytest.fixture(scope="session")
def built(tmp_path_factory: pytest.TempPathFactory, command: Path) -> Path:
    path = tmp_path_factory.mktemp("built") / "miti.db"
    subprocess.run([command, "--db", path, "show", "一心一意"], check=True, capture_output=True)
    return path


@pytest.fixture
def db(built: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> miti.Database:
    path = tmp_path / "miti.db"
    with closing(sqlite3.connect(built)) as source, closing(sqlite3.connect(path)) as copy:
        source.backup(copy)
    monkeypatch.setenv("MITI_DB", str(path))
    return miti.Database(path)
