-- Each source of a dictionary is kept as a layer of its own, and the built-in entries arrive.

-- A later layer lies above an earlier one, but the built-in list lies beneath all.
CREATE TABLE layer (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    dictionary_id INTEGER NOT NULL REFERENCES dictionary ON DELETE CASCADE,
    kind          TEXT NOT NULL, -- built-in, files, or earlier: what was there before layers
    name          TEXT NOT NULL,
    digests       TEXT NOT NULL DEFAULT '[]', -- of what each of its files says
    entries       INTEGER NOT NULL DEFAULT 0,
    created_at    INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;

-- What one layer says of one idiom, in the order of its files. The built-in list's claims are in miti itself.
CREATE TABLE layer_claim (
    id            INTEGER PRIMARY KEY,
    layer_id      INTEGER NOT NULL REFERENCES layer ON DELETE CASCADE,
    dictionary_id INTEGER NOT NULL,
    word          TEXT NOT NULL, -- as the dictionary spells it
    spelt         TEXT,          -- as the file does, if that is the other script
    presence      TEXT NOT NULL, -- lists, updates or hides
    source_word   TEXT,
    source_pinyin TEXT,
    frequency     INTEGER,
    given_head    TEXT,
    given_tail    TEXT,
    kept_pinyin   TEXT,          -- to be taken unaudited
    kept_origin   TEXT,
    tier          INTEGER,
    sentiment     TEXT,
    explanation   TEXT,
    english       TEXT,
    derivation    TEXT,
    example       TEXT,
    restored      TEXT           -- an array of {field, source, repairs}
) STRICT;
CREATE INDEX layer_claim_by_word ON layer_claim (word, dictionary_id);

CREATE TABLE layer_tag (
    claim_id INTEGER NOT NULL REFERENCES layer_claim ON DELETE CASCADE,
    kind     TEXT NOT NULL, -- similar, opposite, theme or label
    name     TEXT NOT NULL, -- of the column, for a theme or a label
    value    TEXT NOT NULL,
    UNIQUE (claim_id, kind, name, value)
) STRICT;

-- A layer's characters, words and riddles, from which `hanzi`, `term` and `riddle` can be filled again.
CREATE TABLE layer_entry (
    id       INTEGER PRIMARY KEY,
    layer_id INTEGER NOT NULL REFERENCES layer ON DELETE CASCADE,
    word     TEXT NOT NULL,
    entry    TEXT NOT NULL, -- JSON
    damaged  TEXT,          -- the same, before it was restored
    restored TEXT
) STRICT;
CREATE INDEX layer_entry_restored ON layer_entry (word) WHERE restored NOT NULL;

CREATE TABLE builtin_entry (
    word       TEXT PRIMARY KEY,
    meaning    TEXT,
    english    TEXT,
    sentiment  TEXT,
    example    TEXT,
    derivation TEXT
) STRICT, WITHOUT ROWID;

CREATE TABLE builtin_tag (
    word  TEXT NOT NULL,
    kind  TEXT NOT NULL,
    place INTEGER NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (word, kind, place)
) STRICT, WITHOUT ROWID;

-- The edition of the built-in lists that its idioms follow. Null until miti has looked at what is moved below.
ALTER TABLE dictionary ADD COLUMN edition INTEGER;
DELETE FROM property WHERE name = 'known_edition';

-- What plain SQL does to an idiom is kept as its user's change.
ALTER TABLE override ADD COLUMN frequency INTEGER;
ALTER TABLE override ADD COLUMN tier INTEGER;

CREATE TABLE vanished_idiom (
    dictionary_id INTEGER NOT NULL,
    word          TEXT NOT NULL
) STRICT;

CREATE TRIGGER idiom_rename_noted AFTER UPDATE OF word, dictionary_id ON idiom BEGIN
    INSERT INTO vanished_idiom VALUES (old.dictionary_id, old.word);
END;

-- All that a dictionary holds becomes one layer. The counts of the built-in dictionaries get another, as nothing
-- tells an imported count from one of an older list.
INSERT INTO layer (id, dictionary_id, kind, name)
SELECT 2 * id, id, 'earlier', 'earlier imports' FROM dictionary
UNION ALL
SELECT 2 * id + 1, id, 'earlier', 'earlier counts' FROM dictionary WHERE name IN ('xinhua', 'phrases');

INSERT INTO layer_claim (layer_id, dictionary_id, word, presence, source_word, source_pinyin, frequency, given_head,
                         given_tail, kept_pinyin, kept_origin, explanation, english, derivation, example)
SELECT 2 * d.id, d.id, i.word, iif(o.action = 'add' AND g.word IS NULL, 'updates', 'lists'), i.source_word,
       i.source_pinyin, iif(i.frequency > 0, i.frequency, NULL), i.given_head, i.given_tail,
       CASE WHEN o.pinyin IS NULL THEN iif(i.origin = 'user', i.pinyin, NULL) WHEN g.is_trusted THEN g.source_pinyin END,
       'user', iif(o.explanation IS NULL, m.explanation, g.explanation), m.english, m.derivation, m.example
FROM idiom i
JOIN dictionary d ON d.id = i.dictionary_id
LEFT JOIN meaning m ON m.idiom_id = i.id
LEFT JOIN override o ON o.dictionary_id = d.id AND o.word = i.word
LEFT JOIN original g ON g.dictionary_id = d.id AND g.word = i.word
ORDER BY i.id;

INSERT INTO layer_claim (layer_id, dictionary_id, word, presence, source_word, source_pinyin, frequency, given_head,
                         given_tail, kept_pinyin, kept_origin, explanation, english, derivation, example)
SELECT 2 * d.id, d.id, g.word, 'lists', g.source_word, g.source_pinyin, nullif(g.frequency, 0), g.given_head,
       g.given_tail, iif(g.is_trusted, g.source_pinyin, NULL), 'user', g.explanation, g.english, g.derivation, g.example
FROM original g
JOIN dictionary d ON d.id = g.dictionary_id
WHERE NOT EXISTS (SELECT 1 FROM idiom i WHERE i.dictionary_id = d.id AND i.word = g.word);

UPDATE layer_claim SET restored = r.restored
FROM (SELECT dictionary_id, word,
             json_group_array(json_object('field', field, 'source', source, 'repairs', json(repairs))) AS restored
      FROM restoration WHERE digest = 0 GROUP BY 1, 2) r
WHERE r.dictionary_id = layer_claim.dictionary_id AND r.word = layer_claim.word;

INSERT INTO layer_tag (claim_id, kind, name, value)
SELECT c.id, r.kind, '', r.other
FROM relation r
JOIN layer_claim c ON c.word = r.word AND c.dictionary_id = r.dictionary_id
ORDER BY r.rowid;

INSERT INTO layer_claim (layer_id, dictionary_id, word, presence, frequency)
SELECT layer_id + 1, dictionary_id, word, 'updates', coalesce(frequency, 0)
FROM layer_claim WHERE layer_id + 1 IN (SELECT id FROM layer) AND (presence = 'lists' OR frequency NOT NULL);
UPDATE layer_claim SET frequency = NULL WHERE layer_id % 2 = 0 AND layer_id + 1 IN (SELECT id FROM layer);

INSERT INTO layer_entry (layer_id, word, entry, restored)
SELECT 2 * d.id, e.word, e.entry,
       (SELECT json_group_array(json_object('field', field, 'source', source, 'repairs', json(repairs)))
        FROM restoration r WHERE r.dictionary_id = d.id AND r.word = e.word AND r.digest = e.digest GROUP BY r.word)
FROM (SELECT dictionary_id, char AS word, digest,
             json_object('character', json_object(
                 'character', char, 'pinyin', source_pinyin, 'traditional', traditional, 'strokes', strokes,
                 'radical', radical, 'explanation', explanation, 'more', more)) AS entry
      FROM hanzi
      UNION ALL
      SELECT dictionary_id, word, digest,
             json_object('term', json_object('word', word, 'pinyin', pinyin, 'explanation', explanation))
      FROM term
      UNION ALL
      SELECT dictionary_id, riddle, digest, json_object('riddle', json_object('riddle', riddle, 'answer', answer))
      FROM riddle) e
JOIN dictionary d ON d.id = e.dictionary_id;

DROP VIEW audit;
DROP VIEW dictionaries;
DROP VIEW idioms;
DROP VIEW related;
DROP VIEW restorations;
DROP TRIGGER dictionary_cascade;
DROP TRIGGER idiom_cascade;
DROP TRIGGER relation_cascade;
DROP TRIGGER restoration_cascade;
DROP TABLE meaning;
DROP TABLE original;
DROP TABLE relation;
DROP TABLE restoration;

CREATE TRIGGER idiom_cascade AFTER DELETE ON idiom BEGIN
    DELETE FROM finding WHERE idiom_id = old.id;
    DELETE FROM idiom_char WHERE idiom_id = old.id;
    DELETE FROM edge WHERE idiom_id = old.id;
    INSERT INTO vanished_idiom VALUES (old.dictionary_id, old.word);
END;

CREATE TRIGGER layer_cascade AFTER DELETE ON layer BEGIN
    DELETE FROM layer_tag WHERE claim_id IN (SELECT id FROM layer_claim WHERE layer_id = old.id);
    DELETE FROM layer_claim WHERE layer_id = old.id;
    DELETE FROM layer_entry WHERE layer_id = old.id;
END;

CREATE TRIGGER dictionary_cascade AFTER DELETE ON dictionary BEGIN
    DELETE FROM idiom WHERE dictionary_id = old.id;
    DELETE FROM override WHERE dictionary_id = old.id;
    DELETE FROM layer WHERE dictionary_id = old.id;
    DELETE FROM hanzi WHERE dictionary_id = old.id;
    DELETE FROM term WHERE dictionary_id = old.id;
    DELETE FROM riddle WHERE dictionary_id = old.id;
    DELETE FROM node_label WHERE dictionary_id = old.id;
    DELETE FROM opener WHERE dictionary_id = old.id;
    DELETE FROM game WHERE dictionary_id = old.id;
END;

CREATE VIEW idioms AS
SELECT dict, word, length(word) AS length, pinyin, abbreviation, frequency,
       coalesce(edited, imported, iif(dict = 'xinhua', plain_meaning, NULL), imported_english, plain_meaning) AS explanation,
       derivation, example, origin, source_word, source_pinyin, tier, traditional, zhuyin, list, simplified, misspelling_of,
       coalesce(edited, imported, iif(dict = 'xinhua', plain_meaning, NULL), imported_english, plain_meaning) AS meaning,
       coalesce(imported_english, plain_english) AS english, plain_meaning, plain_example, sentiment
FROM (
    -- This is the one rule for whose text a word shows: its user's, else the latest import's, else the built-in one.
    SELECT d.name AS dict, i.word, i.pinyin, i.abbreviation, i.frequency, i.origin, i.source_word, i.source_pinyin,
           i.tier, coalesce(i.traditional, i.word) AS traditional, i.list, coalesce(i.simplified, i.word) AS simplified,
           i.misspelling_of, e.meaning AS plain_meaning, e.example AS plain_example, e.english AS plain_english,
           (SELECT group_concat(zhuyin, ' ') FROM (
                SELECT s.zhuyin FROM idiom_char c JOIN syllable s ON s.id = c.syllable_id
                WHERE c.idiom_id = i.id AND c.rank = 0 ORDER BY c.position)) AS zhuyin,
           (SELECT explanation FROM override o WHERE o.dictionary_id = d.id AND o.word = i.word) AS edited,
           (SELECT explanation FROM layer_claim c WHERE c.word = i.word AND c.dictionary_id = d.id
                AND explanation NOT NULL ORDER BY c.id DESC) AS imported,
           (SELECT english FROM layer_claim c WHERE c.word = i.word AND c.dictionary_id = d.id
                AND english NOT NULL ORDER BY c.id DESC) AS imported_english,
           coalesce((SELECT derivation FROM layer_claim c WHERE c.word = i.word AND c.dictionary_id = d.id
                AND derivation NOT NULL ORDER BY c.id DESC), e.derivation) AS derivation,
           coalesce((SELECT example FROM layer_claim c WHERE c.word = i.word AND c.dictionary_id = d.id
                AND example NOT NULL ORDER BY c.id DESC), e.example) AS example,
           coalesce((SELECT sentiment FROM layer_claim c WHERE c.word = i.word AND c.dictionary_id = d.id
                AND sentiment NOT NULL ORDER BY c.id DESC), e.sentiment) AS sentiment
    FROM idiom i
    JOIN dictionary d ON d.id = i.dictionary_id
    LEFT JOIN builtin_entry e ON e.word = coalesce(i.misspelling_of, i.simplified, i.word)
);

CREATE VIEW dictionaries AS
SELECT d.name AS dict,
       (SELECT count(*) FROM idiom WHERE dictionary_id = d.id) AS idioms,
       (SELECT count(explanation) FROM idioms WHERE dict = d.name) AS meanings,
       (SELECT count(*) FROM hanzi WHERE dictionary_id = d.id) AS characters,
       (SELECT count(*) FROM term WHERE dictionary_id = d.id) AS words,
       (SELECT count(*) FROM riddle WHERE dictionary_id = d.id) AS xiehouyu
FROM dictionary d;

CREATE VIEW imports AS
SELECT l.id AS import, d.name AS dict, l.kind, l.name, l.entries, datetime(l.created_at, 'unixepoch') AS created
FROM layer l
JOIN dictionary d ON d.id = l.dictionary_id;

CREATE VIEW imported AS
SELECT c.layer_id AS import, d.name AS dict, c.word, c.id AS position, c.source_pinyin, c.frequency, c.explanation,
       c.explanation AS meaning, c.english, c.derivation, c.example, c.sentiment
FROM layer_claim c
JOIN dictionary d ON d.id = c.dictionary_id
WHERE c.presence != 'hides';

CREATE VIEW word_labels AS
SELECT DISTINCT d.name AS dict, i.word, t.name AS label, t.value
FROM layer_tag t
JOIN layer_claim c ON c.id = t.claim_id
JOIN idiom i ON i.dictionary_id = c.dictionary_id AND i.word = c.word
JOIN dictionary d ON d.id = i.dictionary_id
WHERE t.kind IN ('label', 'theme');

CREATE VIEW related AS
SELECT d.name AS dict, i.word, t.kind AS relation, t.value AS other
FROM layer_tag t
JOIN layer_claim c ON c.id = t.claim_id
JOIN idiom i ON i.dictionary_id = c.dictionary_id AND i.word = c.word
JOIN dictionary d ON d.id = i.dictionary_id
WHERE t.kind IN ('similar', 'opposite')
UNION
SELECT d.name, i.word, t.kind, t.value
FROM idiom i
JOIN dictionary d ON d.id = i.dictionary_id
JOIN builtin_tag t ON t.word = coalesce(i.simplified, i.word) AND t.kind IN ('similar', 'opposite');

CREATE VIEW themes AS
SELECT d.name AS dict, i.word, t.value AS theme
FROM layer_tag t
JOIN layer_claim c ON c.id = t.claim_id
JOIN idiom i ON i.dictionary_id = c.dictionary_id AND i.word = c.word
JOIN dictionary d ON d.id = i.dictionary_id
WHERE t.kind = 'theme'
UNION
SELECT d.name, i.word, t.value
FROM idiom i
JOIN dictionary d ON d.id = i.dictionary_id
JOIN builtin_tag t ON t.word = coalesce(i.simplified, i.word) AND t.kind = 'theme';

-- A text that a later import covers is left out.
CREATE VIEW restorations AS
SELECT d.name AS dict, i.word, i.frequency, r.value ->> 'field' AS field, r.value ->> 'source' AS source,
       r.value -> 'repairs' AS repairs
FROM layer_claim c
JOIN idiom i ON i.dictionary_id = c.dictionary_id AND i.word = c.word
JOIN dictionary d ON d.id = i.dictionary_id
JOIN json_each(c.restored) r
WHERE NOT EXISTS (
    SELECT 1 FROM layer_claim later
    WHERE later.word = c.word AND later.dictionary_id = c.dictionary_id AND later.id > c.id
      AND CASE r.value ->> 'field' WHEN 'explanation' THEN later.explanation WHEN 'derivation' THEN later.derivation
          WHEN 'example' THEN later.example ELSE later.restored END NOT NULL)
UNION ALL
SELECT d.name, e.word, NULL, r.value ->> 'field', r.value ->> 'source', r.value -> 'repairs'
FROM layer_entry e
JOIN layer l ON l.id = e.layer_id
JOIN dictionary d ON d.id = l.dictionary_id
JOIN json_each(e.restored) r
WHERE e.restored NOT NULL;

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

INSERT INTO sqlite_stat1 (tbl, idx, stat) VALUES
    ('layer', NULL, '4'),
    ('layer_claim', 'layer_claim_by_word', '30000 1 1'),
    ('layer_tag', 'sqlite_autoindex_layer_tag_1', '30000 4 2 2 1'),
    ('layer_entry', 'layer_entry_restored', '30000 1'),
    ('builtin_entry', 'builtin_entry', '26000 1'),
    ('builtin_tag', 'builtin_tag', '50000 5 2 1');
ANALYZE sqlite_schema; -- makes this connection read that
