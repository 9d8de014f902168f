"""The static site in Chromium. The screens themselves are tested on the server, which has the same scripts."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hosting import PUZZLE, Host
from playwright.sync_api import expect, sync_playwright

sys.path.append(str(Path(__file__).parents[1] / "web"))
from driver import Tab

PATIENCE_MS = int(os.environ.get("MITI_PATIENCE_MS", "90000"))
CALL = """async ([name, request]) => (await (await import("./miti.js")).open()).call(name, request).catch((error) => error.code)"""
CLUE = "春风得意 2022 0000 0020 0000"
# Each command with the operation that is to give the same JSON.
SAME = {
    f"wordle next '{CLUE}' --top 5": ("wordle/next", {"clues": [CLUE], "top": 5}),
    "wordle next --top 1": ("wordle/next", {"top": 1}),
    "wordle next '天天向下 0000 0000 0000 1010' --top 3": (
        "wordle/next",
        {"clues": ["天天向下 0000 0000 0000 1010"], "top": 3},
    ),
    "find --about 形容人很多 --limit 5": ("find", {"about": "形容人很多", "limit": 5}),
    "show 畫蛇添足": ("show", {"word": "畫蛇添足"}),
    "solitaire move 一心一意 --rule char --nodes 5000": (
        "solitaire/move",
        {"history": ["一心一意"], "rule": "char", "nodes": 5000},
    ),
    "solitaire chain --seed 3": ("solitaire/chain", {"seed": 3}),
    "solitaire puzzle --moves 3 --seed 3": (
        "solitaire/puzzle",
        {"moves": 3, "seed": 3},
    ),
    "quiz --count 30 --seed 3": ("quiz", {"count": 30, "seed": 3}),
    "crossword make --words 12 --seed 3": ("crossword/make", {"words": 12, "seed": 3}),
}


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def host(tmp_path):
    with Host(tmp_path) as host:
        yield host
        host.shutdown()


@pytest.fixture
def tab(browser, host):
    context = browser.new_context(
        base_url=host.url, locale="zh-CN", viewport={"width": 390, "height": 720}
    )
    context.set_default_timeout(PATIENCE_MS)
    tab = Tab(context, errors=[])
    yield tab
    context.close()
    assert tab.errors == []


def call(tab, name, **request):
    return tab.page.evaluate(CALL, [name, request])


def play_on(tab):
    tab.press("提示").press(tab.find(".notice.good button")).press("接")
    return tab.words()


def rounded(answer):
    """Logarithms differ in their last digit from one machine to another."""
    return json.loads(
        json.dumps(answer), parse_float=lambda text: round(float(text), 9)
    )


def test_its_answers_are_the_native_ones(tab, tmp_path):
    tab.open("more")
    miti = f"{os.environ['MITI_TEST_BINARY']} --db {tmp_path}/native.db --json"
    for command, (name, request) in SAME.items():
        native = json.loads(subprocess.check_output(f"{miti} {command}", shell=True))
        assert rounded(call(tab, name, **request)) == rounded(native), command
    assert call(tab, "solitaire/move", history=["一心一意", "画蛇添足"]) == "wrong-link"


def test_it_draws_before_it_has_loaded_and_then_works_offline(tab, host):
    host.has_dictionary.clear()
    tab.page.goto("./#solitaire")
    tab.shows("正在载入词典").tap("开始")
    host.has_dictionary.set()
    chain = play_on(tab.idle())
    tab.page.wait_for_function("navigator.serviceWorker.controller")
    assert sum(path.endswith(".bin") for path in host.asked) == 1

    host.is_up = False
    other = tab.another("solitaire")
    tab.page.close()
    assert other.words() == chain and len(play_on(other)) == 5
    assert "Hint" in other.choose("语言 Language", "en").find("body").inner_text()
    other.choose("语言 Language", "zh")
    other.go_to("play").send("研经铸史").reload().shows("还剩 9 次")
    other.go_to("solve").sees(".pending")
    other.open("quiz").press("开始").sees(".choices")
    other.open("crossword").press("开始").sees(".grid")
    other.open("endgame").press("开始").sees(".field")
    other.open("hand").send(PUZZLE).shows("2m3m4m5m6m7m7m7m7m8m9m9m9m")
    other.open("scan").page.get_by_role("textbox").fill("再接再励")
    assert other.press("检查").words() == ["再接再厉"]
    other.go_to("lookup").send("马")
    for kind, part in [("Excel", "xl/workbook.xml"), ("Anki", "collection.anki2")]:
        with other.page.expect_download() as arriving:
            other.press(other.page.get_by_role("button", name=kind))
        assert part in zipfile.ZipFile(arriving.value.path()).namelist()


def test_two_tabs_and_a_new_version_keep_the_games(tab, host):
    other = tab.open("solitaire").press("开始").another("play").send("研经铸史")
    chain = play_on(tab)
    assert other.go_to("solitaire").words() == chain
    start = """async () => { const miti = await (await import("./miti.js")).open();
      window.started = Promise.all(Array.from({length: 20}, () => miti.call("round/start", {room: "a".repeat(16)}))) }"""
    for step in [start, "window.started"]:
        for each in [tab, other]:
            each.page.evaluate(step)
    assert len(call(tab, "room/games", room="a" * 16)["rounds"]) == 40
    openings = [call(each, "solitaire/chain")["seed"] for each in [tab, other, tab]]
    assert len(set(openings)) > 1
    other.page.close()

    version = host.deploy_another_version()
    tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(tab.button("刷新")).to_be_visible()
    host.is_up = False
    with tab.page.expect_navigation():
        tab.tap("刷新")
    assert tab.idle().words() == chain
    tab.go_to("play").shows("还剩 9 次")
    loaded = tab.page.evaluate(
        "performance.getEntriesByType('resource').map((each) => each.name)"
    )
    assert {name.split("/v/")[1].split("/")[0] for name in loaded if "/v/" in name} == {
        version
    }


def test_a_search_stops_when_it_is_called_off(tab):
    stopped = """async () => {
      const miti = await (await import("./miti.js")).open();
      const signal = AbortSignal.timeout(200);
      return miti.call("solitaire/analyze", {history: ["一心一意"], time_ms: 86400000}, {signal}).catch((error) => error);
    }"""
    workers = []
    tab.page.on("worker", lambda worker: workers.append(worker))
    assert (
        tab.open("more").page.evaluate(f"({stopped})().then((error) => error.code)")
        == "cancelled"
    )
    assert call(tab, "count", pattern="画蛇添足") == {"idioms": 1} and len(workers) == 1


def test_without_storage_or_vectors_it_still_plays(tab, host):
    denied = """for (const name of ["indexedDB", "caches", "localStorage", "sessionStorage"]) {
      Object.defineProperty(self, name, { get() { throw new Error("denied"); } });
    }
    // As a browser does that has no vectors.
    WebAssembly.validate = () => false;
    """
    [worker] = host.site.glob("v/*/build.js")
    worker.write_text(denied + worker.read_text())
    tab.page.add_init_script(denied)
    assert len(play_on(tab.open("solitaire").shows("不会保留").press("开始"))) == 3
    assert call(tab, "wordle/next", clues=[CLUE, "hint 蛇"])["guess"] == "画蛇添足"
    assert call(tab, "hand/try", digest="f" * 32, time_ms=50)["next"] > 0
