"""Imports miti's Anki exports with Anki's own importer, under its defaults.

usage: python tests/programs/anki_import.py MITI_BINARY
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from anki.collection import Collection, ImportAnkiPackageRequest, ImportCsvRequest

MEANING = '#1 <b>"a"</b>\tb\n多余'


def check_package(miti, folder):
    collection = Collection(str(folder / "packages.anki2"))
    package = str(folder / "cards.apkg")

    def export_and_import(*selection):
        subprocess.run([*miti, "find", *selection, "-o", package], check=True)
        collection.import_anki_package(ImportAnkiPackageRequest(package_path=package))
        [number] = collection.find_cards("Word:守株待兔")
        return collection.get_card(number)

    card = export_and_import("守株待兔")
    note = card.note()
    assert all(note[field] for field in ["Pinyin", "Meaning", "Example", "English"])
    assert note["Meaning"] in card.answer() and note["Meaning"] not in card.question()
    card.start_timer()
    collection.sched.answerCard(card, 4)
    learnt = collection.get_card(card.id)

    # Anki tells the newer note by the second.
    time.sleep(1)
    subprocess.run([*miti, "word", "set", "守株待兔", "--meaning", MEANING], check=True)
    again = export_and_import("兔", "--limit", "20")
    assert (again.id, again.reps, again.due) == (card.id, 1, learnt.due)
    assert "&lt;b&gt;" in again.answer() and collection.card_count() == 20
    collection.close()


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
        check_package(miti, folder)


if __name__ == "__main__":
    main()
