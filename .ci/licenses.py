"""Writes python/LICENSES.txt: every licence that the binary, the wheel and the site owe.

usage: python3 .ci/licenses.py [--check]

It lies in python/ because a wheel can take a licence only from there. Of a choice of licences it takes the first of PREFERRED.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[1]
OUTPUT = ROOT / "python" / "LICENSES.txt"
OWN = {
    "miti": "LICENSE",
    "The built-in lists, and what is compiled in": "import/NOTICE",
    "Preact": "src/web/page/vendor/preact.LICENSE.txt",
    "The Apache License, for all that is said to be under it": "import/LICENSE-APACHE",
}
TARGETS = [
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "x86_64-pc-windows-msvc",
    "x86_64-pc-windows-gnu",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "wasm32-unknown-unknown",
]
PREFERRED = [
    "MIT",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "ISC",
    "Zlib",
    "Unicode-3.0",
    "CDLA-Permissive-2.0",
    "BSL-1.0",
    "MPL-2.0",
    "CC0-1.0",
]
COPYRIGHT = re.compile(
    r"^\W*(Copyright (\(|©|\d|[A-Z])|©|All rights reserved).*\n?", re.MULTILINE
)
TITLE = re.compile(r"\A\W*(The )?MIT Licen[cs]e( \(MIT\))?\W*", re.IGNORECASE)
RULE = "=" * 78


def cargo(*arguments: str) -> str:
    return subprocess.check_output(
        ["cargo", *arguments, "--locked"], cwd=ROOT, text=True, encoding="utf-8"
    )


def linked_crates() -> list[dict[str, Any]]:
    """Those that end up in a product, as a build script or a macro does not."""
    targets = [f"--target={target}" for target in TARGETS]
    tree = cargo(
        "tree", "--workspace", "--edges=normal,no-proc-macro", "--prefix=none", *targets
    )
    linked = set(re.findall(r"^(\S+) v(\S+)", tree, re.MULTILINE))
    packages = json.loads(cargo("metadata", "--format-version=1"))["packages"]
    return [
        crate
        for crate in packages
        if crate["source"] and (crate["name"], crate["version"]) in linked
    ]


def chosen_licences(crate: dict[str, Any]) -> list[str]:
    """It fails on a licence that nobody has looked at."""
    choices = [re.findall(r"[\w.-]+", part) for part in crate["license"].split(" AND ")]
    return [
        min(set(choice) & set(PREFERRED), key=PREFERRED.index) for choice in choices
    ]


def licence_texts(crate: dict[str, Any], chosen: list[str]) -> list[str]:
    """Those of the C code that it bundles too, and without the alternatives that were not chosen."""
    folder = Path(crate["manifest_path"]).parent
    is_licence = re.compile(
        r"(licen[cs]e|copying|copyright|notice)(?!.*\.(rs|toml|yml)$)", re.IGNORECASE
    ).match
    files = sorted(
        path for path in folder.rglob("*") if path.is_file() and is_licence(path.name)
    )
    passed_over = {"tests", "examples", "benches", "sqlcipher", "doc", "docs"}
    texts = [
        path.read_text("utf-8", "replace")
        for path in files
        if not passed_over & set(path.relative_to(folder).parts)
    ]
    is_apache = re.compile(r"\s*Apache License\s+Version 2\.0").match
    return [
        text
        for text in texts
        if not is_apache(text) and ("MIT" not in chosen or "unlicense.org" not in text)
    ]


def section(title: str, text: str) -> str:
    return f"{RULE}\n{title}\n{RULE}\n\n{text.strip()}\n"


def notices() -> str:
    credits = set()
    # Each text once, by its words alone, with the crates that have it.
    shared: dict[str, tuple[str, set[str]]] = {}
    for crate in linked_crates():
        chosen = chosen_licences(crate)
        texts = licence_texts(crate, chosen)
        holders = [
            match.group().strip()
            for text in texts
            for match in COPYRIGHT.finditer(text)
        ]
        authors = [re.sub(r" <.*", "", author) for author in crate["authors"]]
        lines = dict.fromkeys(
            holders or [f"By {', '.join(authors) or 'its contributors'}"]
        )
        credits.add("\n    ".join([f"{crate['name']}: {' and '.join(chosen)}", *lines]))
        for text in texts:
            terms = TITLE.sub("", COPYRIGHT.sub("", text).strip())
            shared.setdefault(re.sub(r"\W", "", terms).lower(), (terms, set()))[1].add(
                crate["name"]
            )
    sections = [
        section(title, (ROOT / path).read_text("utf-8")) for title, path in OWN.items()
    ]
    sections.append(
        section(
            "Rust crates. The source of each is published under its name.",
            "\n".join(sorted(credits)),
        )
    )
    sections += sorted(
        section(f"Terms of {', '.join(sorted(names))}", terms)
        for terms, names in shared.values()
        if terms
    )
    return re.sub(r"[ \t\r]+\n", "\n", "\n".join(sections))


if __name__ == "__main__":
    if sys.argv[1:] != ["--check"]:
        OUTPUT.write_text(notices(), "utf-8")
    elif OUTPUT.read_text("utf-8") != notices():
        sys.exit("python/LICENSES.txt is out of date: run python3 .ci/licenses.py")
