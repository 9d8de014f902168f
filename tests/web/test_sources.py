"""What can be told of the page without running it."""

import json
import re
import subprocess
from pathlib import Path

from conftest import PAGE

HERE = Path(__file__).parent


def too_new(folder):
    check = ["node", HERE / "old-browsers.js", folder]
    return subprocess.run(check, capture_output=True, text=True, check=False)


def test_the_oldest_browsers_have_all_that_the_page_uses():
    found = too_new(PAGE)
    assert found.returncode == 0, found.stdout + found.stderr


def test_what_they_lack_is_found(tmp_path):
    (tmp_path / "a.css").write_text(
        "a:has(b) { color: light-dark(red, blue); width: 2cqw; accent-color: red; grid-template-columns: subgrid }"
    )
    (tmp_path / "a.js").write_text(
        "[1].toSpliced(0); structuredClone(1); Object.hasOwn({}, 'a'); document.createElement('dialog').showModal();"
    )
    found = too_new(tmp_path)
    names = ":has light-dark cqw accent-color subgrid toSpliced structuredClone hasOwn showModal"
    assert found.returncode == 1
    assert [name for name in names.split() if name not in found.stdout] == []


def test_the_vendored_library_is_the_released_one():
    released = HERE / "node_modules" / "preact"
    script = (released / "dist" / "preact.module.js").read_text()
    assert (PAGE / "vendor" / "preact.js").read_text() == script.split(
        "//# sourceMappingURL"
    )[0]
    assert (PAGE / "vendor" / "preact.LICENSE.txt").read_text() == (
        released / "LICENSE"
    ).read_text()


def test_the_scripts_and_the_catalogue_have_the_same_keys():
    keys = set(json.loads((PAGE.parents[1] / "language" / "page.json").read_text()))
    source = "".join(path.read_text() for path in PAGE.rglob("*.js"))
    whole = set(re.findall(r'"(page\.[\w.-]+)"', source))
    starts = tuple(re.findall(r"`(page\.[\w.-]+)\$", source))
    assert whole - keys == set()
    assert [key for key in keys - whole if not key.startswith(starts)] == []
