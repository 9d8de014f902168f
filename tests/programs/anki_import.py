"""Imports miti's Anki export with Anki's own importer, under its defaults.

usage: python tests/programs/anki_import.py MITI_BINARY
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from anki.collection import Collection, ImportCsvRequest

MEANING = '#1 <b>"a"</b>\tb\n多余'


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        miti = [sys.argv[1], "--db", folder / "miti.db"]
        notes = str(folder / "notes.txt")
        subprocess.run(
            [*miti, "word", "set", "画蛇添足", "--meaning", MEANING], check=True
        )
        subprocess.run(
            [*miti, "find", "蛇", "--format", "anki", "-o", notes], check=True
        )

        collection = Collection(str(folder / "collection.anki2"))
        defaults = collection.get_csv_metadata(notes, delimiter=None)
        collection.import_csv(ImportCsvRequest(path=notes, metadata=defaults))
        cards = [collection.get_note(number) for number in collection.find_notes("")]
        assert len(cards) == len(Path(notes).read_text("utf-8").splitlines()) - 2
        assert all(card["Back"] and not card.tags for card in cards)
        [back] = [card["Back"] for card in cards if card["Front"] == "画蛇添足"]
        assert "huà shé tiān zú" in back and '&lt;b&gt;"a"&lt;/b&gt;' in back, back
        collection.close()


if __name__ == "__main__":
    main()
