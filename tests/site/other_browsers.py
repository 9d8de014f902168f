"""Plays on the site in Firefox and in WebKit, and again offline after a reload.

usage: python3 tests/site/other_browsers.py

It needs Debian's firefox-esr, webkit2gtk-driver and xvfb.
"""

import json
import os
import signal
import subprocess
import tempfile
import time
from pathlib import Path
from urllib.parse import unquote

from hosting import Host


def commands(folder, url):
    [webkit] = Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")
    return {
        "Firefox": ["firefox-esr", "--headless", "--profile", folder, url],
        "WebKit": ["xvfb-run", "--auto-servernum", webkit, url],
    }


def wait_for(host, step):
    for _ in range(3000):
        reports = [
            json.loads(unquote(path.split("?")[1]))
            for path in host.asked
            if "/report?" in path
        ]
        if reports and reports[-1]["step"] in (step, "failed"):
            assert reports[-1]["step"] == step, reports
            return reports[-1]
        time.sleep(0.1)
    raise TimeoutError(step)


def visit(name):
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        Host(Path(folder) / "host") as host,
    ):
        index = host.site / "index.html"
        script = Path(__file__).with_name("visit.js").read_text()
        index.write_text(
            index.read_text().replace(
                "</body>", f'<script type="module">{script}</script></body>'
            )
        )
        environment = {"PATH": os.environ["PATH"], "HOME": folder}
        command = commands(folder, f"{host.url}#solitaire")[name]
        browser = subprocess.Popen(
            command, env=environment, stderr=subprocess.DEVNULL, start_new_session=True
        )
        try:
            report = wait_for(host, "done")
        finally:
            os.killpg(browser.pid, signal.SIGKILL)
            host.shutdown()
    print(name, report)
    assert (report["guess"], report["hand"]) == (
        "画蛇添足",
        "2m3m4m5m6m7m7m7m7m8m9m9m9m",
    )
    assert (
        report["warning"] is None
        and report["stopped"] != "cancelled"
        and report["bytes"] > 1000
    )
    return report["words"]


if __name__ == "__main__":
    assert visit("Firefox") == visit("WebKit")
