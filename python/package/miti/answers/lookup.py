"""Answers about words, dictionaries and imports."""

from collections.abc import Sequence

from .. import names
from .base import Answer


class Entry(Answer):
    """All that a dictionary has on an idiom."""

    word: str
    """Its characters."""
    pinyin: str
    """The audited reading."""
    frequency: int
    """How often it is used; 0 if that is not known."""
    origin: names.Origin
    """Where the reading comes from."""
    source_pinyin: str | None
    """The reading as its source wrote it."""
    explanation: str | None
    """Its meaning."""
    english: str | None
    """Its meaning in English. The explanation repeats it if there is no other."""
    derivation: str | None
    """Where it comes from."""
    example: str | None
    """A sentence that uses it."""
    tier: names.Tier
    """How widely it is known."""
    traditional: str
    """The word in traditional characters."""
    zhuyin: str
    """The reading in zhuyin."""
    list: names.List | None
    """The built-in list that it is from, in the default dictionary."""
    misspelling_of: str | None
    """The right form, if this one is misspelt. It is then accepted, but never suggested."""


class Idiom(Answer):
    """An idiom's entry."""

    word: str
    """Its characters, without punctuation."""
    pinyin: str
    """The audited reading, with tone marks and spaces."""
    frequency: int
    """How often it is used; 0 if that is not known."""
    explanation: str | None
    """Its meaning, if one has been imported."""


class Gloss(Answer):
    """A word with just enough to show it in a game."""

    word: str
    """As the dictionary writes it, or else simplified."""
    pinyin: str
    """Its listed reading, or else a derived one."""
    explanation: str | None
    """Its meaning, from any dictionary that has one."""


class Finding(Answer):
    """Something that the audit changed in a reading, or thinks worth a look."""

    position: int
    """From 1; 0 for the reading as a whole, or for a text."""
    kind: str
    """What was found."""
    written: str
    """What the source wrote."""
    chosen: str
    """What is used instead."""
    reason: str
    """Why, in English."""


class WordFinding(Finding):
    """A finding of the audit, with its idiom."""

    word: str
    """The idiom."""


class CharacterReading(Answer):
    """One way to read a character."""

    pinyin: str
    """The syllable, with its tone mark."""
    idioms: int
    """How many idioms of the dictionary read it so."""
    examples: list[str]
    """The commonest of those."""


class Definition(Answer):
    """An imported definition of a character, or of a word that is no idiom."""

    pinyin: str | None
    """How it is read in this sense."""
    explanation: str | None
    """What it means."""


class Page(Answer):
    """All that is known of a word. The fields of an `Entry` are None unless it has one."""

    word: str | None = None
    pinyin: str | None = None
    frequency: int | None = None
    origin: names.Origin | None = None
    source_pinyin: str | None = None
    explanation: str | None = None
    english: str | None = None
    derivation: str | None = None
    example: str | None = None
    tier: names.Tier | None = None
    traditional: str | None = None
    zhuyin: str | None = None
    misspelling_of: str | None = None
    from_phrases: bool
    """Whether the entry is from the built-in phrases, which solitaire and `find` do not know."""
    has_meanings: bool
    """Whether the dictionary has any meanings at all."""
    similar: list[str]
    """Imported idioms that mean much the same."""
    opposite: list[str]
    """Imported idioms that mean the opposite."""
    findings: list[WordFinding]
    """What the audit found in its reading and its texts."""
    readings: list[CharacterReading]
    """If it is one character, the ways to read it."""
    definitions: list[Definition]
    """Its imported definitions as a character or an ordinary word."""
    suggestions: list[str]
    """If nothing is known of it, the idioms that may have been meant."""
    # Last, because from here on it hides the type `list`.
    list: names.List | None = None


class DictionarySummary(Answer):
    """How much a dictionary holds."""

    dict: str
    """Its name."""
    idioms: int
    """Its idioms."""
    meanings: int
    """Those of them that have a meaning."""
    characters: int
    """Its entries for single characters."""
    words: int
    """Its words that are no idioms."""
    xiehouyu: int
    """Its 歇后语."""


class ColumnReading(Answer):
    """How one column was read."""

    number: int
    """From 1."""
    name: str | None
    """What the file calls it."""
    field: str | None
    """What it was taken for; None if it was ignored."""


class TableReading(Answer):
    """How one file, or one sheet or table of it, was read. It displays as two lines."""

    file: str
    """The file, as the caller named it."""
    table: str | None
    """The sheet or table, or the path to a list within JSON."""
    format: str
    """The file's format."""
    encoding: str | None
    """The file's encoding, if it is text."""
    passed_over: bool
    """Whether it was left out, as no word list."""
    columns: list[ColumnReading]
    """Its columns, in order."""


class SampleRecord(Answer):
    """A record as it would be stored."""

    word: str
    """Its word, character or riddle."""
    pinyin: str | None
    """The reading that an idiom would have."""
    frequency: int | None
    """How often an idiom is used."""
    meaning: str | None
    """The meaning that it brings."""
    effect: names.Effect
    """What it would do."""


class ImportReport(Answer):
    """What an import did."""

    imported: int
    """Records taken, whether or not they were new."""
    repaired: int
    """Records whose reading had to be repaired."""
    skipped: int
    """Bad records, which were left out."""
    added: int
    """Entries that the dictionary did not have."""
    updated: int
    """Entries that it had, and that changed."""
    duplicates: int
    """Records that repeat an earlier one of the same file, which stands."""
    restored: int
    """Records of a damaged file whose text was put right."""
    tables: list[TableReading]
    """How each file, or each sheet or table of it, was read."""
    columns: list[ColumnReading]
    """The columns of all of those that were not passed over."""
    samples: Sequence[SampleRecord] = ()
    """In a dry run, the first records, and the first that would change an entry."""
