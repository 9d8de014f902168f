-- What the built-in lists say of a word. An older database gets these at its next `miti import`.
ALTER TABLE idiom ADD COLUMN labelled_tier INTEGER;
ALTER TABLE idiom ADD COLUMN list TEXT;
ALTER TABLE idiom ADD COLUMN misspelling_of TEXT;

-- Derived: the label, or else by the rank of the frequency.
ALTER TABLE idiom ADD COLUMN tier INTEGER NOT NULL DEFAULT 4;

-- Derived: the word in each script, where that differs from it.
ALTER TABLE idiom ADD COLUMN simplified TEXT;
ALTER TABLE idiom ADD COLUMN traditional TEXT;

CREATE INDEX idiom_by_simplified ON idiom (dictionary_id, simplified) WHERE simplified NOT NULL;

CREATE INDEX idiom_misspelt ON idiom (id) WHERE misspelling_of NOT NULL;

ALTER TABLE syllable ADD COLUMN zhuyin TEXT NOT NULL DEFAULT '';

-- The rarest tier that may be played; null for any.
ALTER TABLE game ADD COLUMN tier INTEGER;

-- A text that came from a damaged file, as the file had it.
CREATE TABLE restoration (
    dictionary_id INTEGER NOT NULL REFERENCES dictionary ON DELETE CASCADE,
    word          TEXT NOT NULL,
    digest        INTEGER NOT NULL, -- of a character, word or riddle; 0 for an idiom
    field         TEXT NOT NULL,
    source        TEXT NOT NULL,
    repairs       TEXT NOT NULL CHECK (json_valid(repairs)), -- an array of [kind, written, chosen]
    PRIMARY KEY (dictionary_id, word, digest, field)
) STRICT;

CREATE TRIGGER restoration_cascade AFTER DELETE ON dictionary BEGIN
    DELETE FROM restoration WHERE dictionary_id = old.id;
END;

CREATE VIEW restorations AS
SELECT d.name AS dict, r.word, i.frequency, r.field, r.source, r.repairs
FROM restoration r
JOIN dictionary d ON d.id = r.dictionary_id
LEFT JOIN idiom i ON i.dictionary_id = r.dictionary_id AND i.word = r.word AND r.digest = 0
WHERE r.digest != 0 OR i.id NOT NULL;

DROP VIEW audit;
CREATE VIEW audit AS
SELECT d.name AS dict, i.word, i.frequency, nullif(f.position, 0) AS position,
       nullif(substr(i.word, f.position, 1), '') AS char, f.kind, f.written, f.chosen, f.reason
FROM finding f
JOIN idiom i ON i.id = f.idiom_id
JOIN dictionary d ON d.id = i.dictionary_id
UNION ALL
SELECT r.dict, r.word, r.frequency, NULL, NULL, json_extract(repair.value, '$[0]'),
       json_extract(repair.value, '$[1]'), json_extract(repair.value, '$[2]'), 'in the ' || r.field
FROM restorations r, json_each(r.repairs) repair;

DROP VIEW idioms;
CREATE VIEW idioms AS
SELECT d.name AS dict, i.word, length(i.word) AS length, i.pinyin, i.abbreviation, i.frequency,
       m.explanation, m.derivation, m.example, i.origin, i.source_word, i.source_pinyin,
       i.tier, coalesce(i.traditional, i.word) AS traditional,
       (SELECT group_concat(zhuyin, ' ') FROM (
            SELECT s.zhuyin FROM idiom_char c JOIN syllable s ON s.id = c.syllable_id
            WHERE c.idiom_id = i.id AND c.rank = 0 ORDER BY c.position)) AS zhuyin,
       i.list, coalesce(i.simplified, i.word) AS simplified, i.misspelling_of
FROM idiom i
JOIN dictionary d ON d.id = i.dictionary_id
LEFT JOIN meaning m ON m.idiom_id = i.id;

DROP VIEW syllables;
CREATE VIEW syllables AS
SELECT d.name AS dict, i.word, c.position, c.char, s.toneless AS syllable, s.initial, s.final, s.tone,
       s.zhuyin, substr(coalesce(i.traditional, i.word), c.position, 1) AS traditional
FROM idiom_char c
JOIN syllable s ON s.id = c.syllable_id
JOIN idiom i ON i.id = c.idiom_id
JOIN dictionary d ON d.id = i.dictionary_id
WHERE c.rank = 0;

DROP VIEW games;
CREATE VIEW games AS
SELECT g.id, d.name AS dict, g.rule, g.first_player, g.second_player,
       iif(g.winner IS NULL, 'paused', 'finished') AS status, g.winner,
       (SELECT count(*) FROM game_move WHERE game_id = g.id) AS idioms,
       datetime(g.created_at, 'unixepoch') AS created, g.tier
FROM game g
JOIN dictionary d ON d.id = g.dictionary_id;

-- The idioms written since their dictionary was last fresh. Where `stale` is 1, only these need
-- mending; where it is 2, all do.
CREATE TABLE edited_idiom (
    id INTEGER NOT NULL
) STRICT;

CREATE TRIGGER idiom_insert_noted AFTER INSERT ON idiom BEGIN
    INSERT INTO edited_idiom (id) VALUES (new.id);
END;

CREATE TRIGGER idiom_update_noted AFTER UPDATE ON idiom BEGIN
    INSERT INTO edited_idiom (id) VALUES (new.id);
END;

-- The new columns are filled when the database is next opened, and Wordle's prior now uses them.
UPDATE dictionary SET revision = revision + 1, stale = 2;
