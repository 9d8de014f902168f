-- An English gloss. Where an idiom has no other explanation, `explanation` repeats it.
ALTER TABLE meaning ADD COLUMN english TEXT;
ALTER TABLE original ADD COLUMN english TEXT;

CREATE TABLE relation (
    dictionary_id INTEGER NOT NULL REFERENCES dictionary ON DELETE CASCADE,
    word          TEXT NOT NULL,
    kind          TEXT NOT NULL, -- similar or opposite
    other         TEXT NOT NULL,
    UNIQUE (dictionary_id, word, kind, other)
) STRICT;

INSERT INTO sqlite_stat1 (tbl, idx, stat) VALUES ('relation', 'sqlite_autoindex_relation_1', '60000 30000 4 2 1');
ANALYZE sqlite_schema;

CREATE TRIGGER relation_cascade AFTER DELETE ON dictionary BEGIN
    DELETE FROM relation WHERE dictionary_id = old.id;
END;

CREATE VIEW related AS
SELECT d.name AS dict, r.word, r.kind AS relation, r.other
FROM relation r
JOIN idiom i ON i.dictionary_id = r.dictionary_id AND i.word = r.word
JOIN dictionary d ON d.id = r.dictionary_id;

DROP VIEW idioms;
CREATE VIEW idioms AS
SELECT d.name AS dict, i.word, length(i.word) AS length, i.pinyin, i.abbreviation, i.frequency,
       m.explanation, m.derivation, m.example, i.origin, i.source_word, i.source_pinyin,
       i.tier, coalesce(i.traditional, i.word) AS traditional,
       (SELECT group_concat(zhuyin, ' ') FROM (
            SELECT s.zhuyin FROM idiom_char c JOIN syllable s ON s.id = c.syllable_id
            WHERE c.idiom_id = i.id AND c.rank = 0 ORDER BY c.position)) AS zhuyin,
       i.list, coalesce(i.simplified, i.word) AS simplified, i.misspelling_of, m.explanation AS meaning, m.english
FROM idiom i
JOIN dictionary d ON d.id = i.dictionary_id
LEFT JOIN meaning m ON m.idiom_id = i.id;
