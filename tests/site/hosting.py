"""A static host with no special headers, which serves a copy of the site under a sub-path."""

import functools
import os
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SITE = Path(__file__).parents[2] / "target" / "site"
PUZZLE = "e5054cebdfc9b0e67be3c9515e65e033"


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.path.endswith(".bin"):
            self.server.has_dictionary.wait()
        if "/report?" in self.path:
            # From the first report on, the host takes nothing but reports.
            self.server.is_up = False
            self.send_error(404)
        elif self.server.is_up:
            super().do_GET()

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, folder):
        self.site = shutil.copytree(SITE, Path(folder) / "a class" / "miti")
        super().__init__(
            ("127.0.0.1", 0), functools.partial(Handler, directory=os.fspath(folder))
        )
        self.url = f"http://127.0.0.1:{self.server_port}/a%20class/miti/"
        self.asked = []
        self.is_up = True
        self.has_dictionary = threading.Event()
        self.has_dictionary.set()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, *_):
        """A browser hangs up whenever it likes."""

    def deploy_another_version(self):
        """The same files under another name, with no trace of the old one."""
        [old] = (self.site / "v").iterdir()
        new = old.rename(old.with_name("0" * len(old.name)))
        for file in [
            *(self.site / name for name in ["index.html", "miti.js", "sw.js"]),
            new / "build.js",
        ]:
            file.write_text(file.read_text().replace(old.name, new.name))
        return new.name
