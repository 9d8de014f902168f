"""Servers on copies of one database, and browser tabs that fail their test on any error."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from urllib.parse import urlparse

import pytest
from driver import Tab
from playwright.sync_api import expect, sync_playwright

PAGE = Path(__file__).parents[2] / "src" / "web" / "page"
HOSTILE = '比喻因为疑神疑鬼而自己吓唬自己，其实什么事也没有。<img src=x onerror="document.title=1"><script>document.title=1</script>'
MEANINGS = {
    "画蛇添足": "画好了蛇又添上脚。比喻做了多余的事，反而不恰当。",
    "守株待兔": "守着树桩等兔子。比喻不肯努力，只盼着好运。",
    "信口开河": "随口乱说一气。",
    "一心一意": "只有一个心思，没有别的念头。",
    "马到成功": "战马一到就取胜。形容事情一开始就顺利。",
    "纸上谈兵": "在纸面上谈论打仗。比喻空谈理论，不能解决实际问题。" * 20,
    "杯弓蛇影": HOSTILE,
}

# How long a test waits for what it expects, and so how long a failing one takes.
PATIENCE_MS = int(os.environ.get("MITI_PATIENCE_MS", "30000"))

expect.set_options(timeout=PATIENCE_MS)


class Server:
    def __init__(self, database, dictionary="common"):
        binary = os.environ["MITI_TEST_BINARY"]
        self.command = [binary, "--db", database, "--dict", dictionary]
        self.url = "http://127.0.0.1:0/"

    def run(self, *arguments, typed=""):
        command = [*self.command, *arguments]
        return subprocess.run(command, input=typed.encode(), check=False).returncode

    def start(self):
        """A restart is on the same port."""
        serve = [*self.command, "serve", "--port", str(urlparse(self.url).port)]
        self.process = subprocess.Popen(serve, stdout=subprocess.PIPE)
        self.url = self.process.stdout.readline().decode().strip()
        assert self.url

    def stop(self):
        self.process.terminate()
        assert self.process.wait() == 0

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()


@pytest.fixture(scope="session")
def template(tmp_path_factory):
    """It has meanings, a game 1 from the terminal, and a dictionary `common` that is quick to search."""
    database = tmp_path_factory.mktemp("template") / "miti.db"
    miti = Server(database, "xinhua")
    assert miti.run("import", "-", typed=json.dumps(MEANINGS)) == 0
    common = subprocess.check_output([*miti.command, "find", "--tier", "2", "--csv"])
    assert Server(database).run("import", "-", typed=common.decode()) == 0
    game = ["solitaire", "play", "--level", "friendly", "--opening", "一心一意"]
    assert miti.run(*game, typed="意气风发\n") == 3
    return database


@pytest.fixture(scope="session")
def server(template, tmp_path_factory):
    with Server(shutil.copy(template, tmp_path_factory.mktemp("shared"))) as server:
        yield server


@pytest.fixture(scope="session")
def full_server(template, tmp_path_factory):
    database = shutil.copy(template, tmp_path_factory.mktemp("full"))
    with Server(database, "xinhua") as server:
        yield server


@pytest.fixture
def own_server(template, tmp_path):
    """For a test that stops it, or changes its file."""
    with Server(shutil.copy(template, tmp_path)) as server:
        yield server


@pytest.fixture
def small_server(tmp_path):
    """Its openers are ranked at once, under whatever rules a request names."""
    server = Server(tmp_path / "miti.db", "small")
    assert server.run("import", "-", typed=json.dumps(MEANINGS)) == 0
    with server:
        yield server


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


def from_disk(route):
    path = PAGE / (urlparse(route.request.url).path[1:] or "index.html")
    route.fulfill(path=path) if path.is_file() else route.fallback()


@pytest.fixture
def visit(browser, server):
    """Opens a screen on a new phone, whose storage starts with `saved`."""
    tabs = []

    def visit(screen, saved=None, at=server, locale="zh-CN", size=(390, 720)):
        stored = [
            {"name": f"miti.1.{name}", "value": json.dumps(state)}
            for name, state in (saved or {}).items()
        ]
        origin = {"origin": at.url.rstrip("/"), "localStorage": stored}
        context = browser.new_context(
            base_url=at.url,
            locale=locale,
            viewport={"width": size[0], "height": size[1]},
            has_touch=True,
            storage_state={"origins": [origin]} if stored else None,
        )
        context.set_default_timeout(PATIENCE_MS)
        if os.environ.get("MITI_PAGE_FROM_DISK"):
            context.route("**/*", from_disk)
        tabs.append(Tab(context, errors=[]))
        return tabs[-1].open(screen) if screen else tabs[-1]

    yield visit
    for tab in tabs:
        tab.page.context.close()
    assert [error for tab in tabs for error in tab.errors] == []
