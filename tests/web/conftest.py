"""A server on a new database, and a browser page that fails its test on any error."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

HOSTILE = '<img src=x onerror="document.title=1"><script>document.title=1</script>'
MEANINGS = {
    "画蛇添足": "画好了蛇又添上脚。比喻做了多余的事，反而不恰当。",
    "守株待兔": "守着树桩等兔子。比喻不肯努力，只盼着好运。",
    "信口开河": "随口乱说一气。",
    "一心一意": "只有一个心思，没有别的念头。",
    "马到成功": "战马一到就取胜。形容事情一开始就顺利。",
    "杯弓蛇影": HOSTILE,
}
SIZES = {"phone": (360, 740), "desktop": (1100, 800)}

expect.set_options(timeout=60_000)


def serve(folder, dictionary):
    database = str(folder / "miti.db")
    miti = [os.environ["MITI_TEST_BINARY"], "--db", database, "--dict", dictionary]
    meanings = json.dumps(MEANINGS).encode()
    subprocess.run([*miti, "import", "-"], input=meanings, check=True)
    process = subprocess.Popen([*miti, "serve", "--port", "0"], stdout=subprocess.PIPE)
    yield process.stdout.readline().decode().strip()
    process.terminate()
    assert process.wait() == 0


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    yield from serve(tmp_path_factory.mktemp("server"), "xinhua")


@pytest.fixture
def small_server(tmp_path):
    """Its openers are ranked at once, under whatever rules a request names."""
    yield from serve(tmp_path, "small")


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(params=SIZES)
def page(request, browser, server):
    width, height = SIZES[request.param]
    context = browser.new_context(
        base_url=server, viewport={"width": width, "height": height}
    )
    page = context.new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    # A refusal is an answer that the page shows; any other complaint is a fault.
    page.on(
        "console",
        lambda message: "status of 4" in message.text or errors.append(message.text),
    )
    yield page
    context.close()
    assert errors == []


@pytest.fixture
def look(page):
    """Waits for the page, and checks that it fits. MITI_SCREENSHOTS keeps a picture."""

    def look(name):
        expect(page.locator("main")).to_have_attribute("aria-busy", "false")
        width = page.viewport_size["width"]
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert "page." not in page.locator("body").inner_text()
        if folder := os.environ.get("MITI_SCREENSHOTS"):
            path = Path(folder) / f"{name}-{width}.png"
            page.screenshot(path=path, full_page=True, animations="disabled")

    return look
