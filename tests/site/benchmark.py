"""Times the site in Chromium at a quarter of the processor's speed, beside the native server at full speed.

usage: python tests/site/benchmark.py MITI_BINARY

Chromium's own throttle spares workers. So all its processes are stopped for 7.5 ms in every 10.
"""

import contextlib
import json
import multiprocessing
import os
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

from hosting import PUZZLE, Host
from playwright.sync_api import sync_playwright

TIMED = """async ([name, request]) => {
  const miti = await (await import("./miti.js")).open();
  const start = performance.now();
  return [await miti.call(name, request), performance.now() - start];
}"""
UNTIL_SHOWN = """(selector) => new Promise((resolve) => {
  const look = () => document.querySelector(selector) ? resolve(performance.now()) : setTimeout(look, 10);
  look();
})"""


def processes(browser):
    session = browser.new_browser_cdp_session()
    return session.send("SystemInfo.getProcessInfo")["processInfo"]


@contextlib.contextmanager
def slowed(browser):
    numbers = [process["id"] for process in processes(browser)]
    done = multiprocessing.Event()

    def cycle():
        while not done.is_set():
            for kind, seconds in [(signal.SIGSTOP, 0.0075), (signal.SIGCONT, 0.0025)]:
                for number in numbers:
                    with contextlib.suppress(ProcessLookupError):
                        os.kill(number, kind)
                time.sleep(seconds)

    # A thread would wait for the interpreter, and so stop them for longer.
    cycler = multiprocessing.Process(target=cycle)
    cycler.start()
    try:
        yield
    finally:
        done.set()
        cycler.join()


def peak_megabytes(browser):
    """Of the largest renderer, which holds the page and its worker, without the files of Chromium itself."""

    def own_peak(process):
        lines = Path(f"/proc/{process['id']}/status").read_text().splitlines()
        kilobytes = {line.split()[0]: line.split()[1:] for line in lines}
        return (int(kilobytes["VmHWM:"][0]) - int(kilobytes["RssFile:"][0])) // 1000

    return max(
        own_peak(each) for each in processes(browser) if each["type"] == "renderer"
    )


def times(call):
    """The milliseconds of each kind of call."""
    opener = call("wordle/next", {})[0]["guess"]
    answers = [entry["word"] for entry in call("find", {"length": 4, "limit": 30})[0]]
    clues = [
        call("wordle/mark", {"guess": opener, "answer": answer})[0]["clue"]
        for answer in answers
    ]
    suggestions = [call("wordle/next", {"clues": [clue]})[1] for clue in clues]
    game = {
        "game": call("game/start", {"opening": "一心一意", "second": "friendly"})[0][
            "game"
        ]
    }
    replies = []
    for _ in range(30):
        call(
            "game/play",
            {**game, "idiom": call("game/hint", {**game, "seed": 1})[0]["idiom"]},
        )
        replies.append(call("game/reply", {**game, "seed": 1})[1])
    crosswords = [
        call("crossword/make", {"words": 12, "seed": seed})[1] for seed in range(10)
    ]
    found, hand = call("hand/try", {"digest": PUZZLE, "time_ms": 5000})
    while not found["found"]:
        found, more = call(
            "hand/try", {"digest": PUZZLE, "time_ms": 5000, "start": found["next"]}
        )
        hand += more
    return {
        "a suggestion": suggestions,
        "a friendly reply": replies,
        "a crossword": crosswords,
        "the hand": [hand],
    }


def native_times(folder):
    serve = [sys.argv[1], "--db", f"{folder}/miti.db", "serve", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        url = server.stdout.readline().strip()

        def call(name, request):
            start = time.perf_counter()
            with urllib.request.urlopen(
                f"{url}api/{name}", json.dumps(request).encode()
            ) as reply:
                return json.load(reply), 1000 * (time.perf_counter() - start)

        try:
            return times(call)
        finally:
            server.terminate()


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Host(Path(folder) / "host") as host,
        sync_playwright() as playwright,
    ):
        native = native_times(folder)
        profile = playwright.chromium.launch_persistent_context(
            f"{folder}/profile", executable_path=shutil.which("chromium")
        )
        browser, page = profile.browser, profile.pages[0]
        page.goto(f"{host.url}LICENSES.txt")
        with slowed(browser):
            page.goto(f"{host.url}#solve", wait_until="commit")
            shown = [
                page.evaluate(UNTIL_SHOWN, selector)
                for selector in ["main", ".pending .part"]
            ]
            print(
                f"first visit: drawn in {shown[0]:.0f} ms, first suggestion in {shown[1]:.0f} ms"
            )
        print(f"memory on it: {peak_megabytes(browser)} MB")
        time.sleep(3)
        for screen, selector in [("lookup", ".words li"), ("solve", ".pending .part")]:
            visits = []
            for _ in range(5):
                page.close()
                page = profile.new_page()
                page.goto(f"{host.url}icon-192.png")
                # The closed tab takes a moment to go.
                time.sleep(1)
                with slowed(browser):
                    page.goto(f"{host.url}#{screen}", wait_until="commit")
                    visits.append(
                        [
                            page.evaluate(UNTIL_SHOWN, each)
                            for each in ["main", selector]
                        ]
                    )
            drawn, answered = map(statistics.median, zip(*visits))
            print(
                f"repeat visit to #{screen}: drawn in {drawn:.0f} ms, first answer in {answered:.0f} ms"
            )
        with slowed(browser):
            site = times(lambda name, request: page.evaluate(TIMED, [name, request]))
        for kind, taken in site.items():
            median = statistics.median(taken)
            ratio = median / statistics.median(native[kind])
            print(
                f"{kind}: median {median:.0f} ms, slowest {max(taken):.0f} ms; {ratio:.1f}× native"
            )
        print(f"memory after all that: {peak_megabytes(browser)} MB")


if __name__ == "__main__":
    main()
