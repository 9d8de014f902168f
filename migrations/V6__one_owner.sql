-- A hash of the dictionary's idioms. With `revision` it names one state of the dictionary, even
-- after a backup has been restored.
ALTER TABLE dictionary ADD COLUMN fingerprint INTEGER NOT NULL DEFAULT 0;

-- Format 5 could leave orphans and wrong derived rows in a dictionary that it called fresh.
UPDATE dictionary SET stale = 1;

-- The sqlite3 shell has foreign keys off, so these do what ON DELETE CASCADE would.
CREATE TRIGGER idiom_cascade AFTER DELETE ON idiom BEGIN
    DELETE FROM meaning WHERE idiom_id = old.id;
    DELETE FROM finding WHERE idiom_id = old.id;
    DELETE FROM idiom_char WHERE idiom_id = old.id;
    DELETE FROM edge WHERE idiom_id = old.id;
END;

CREATE TRIGGER game_cascade AFTER DELETE ON game BEGIN
    DELETE FROM game_move WHERE game_id = old.id;
END;

CREATE TRIGGER job_cascade AFTER DELETE ON job BEGIN
    DELETE FROM hand_range WHERE job_id = old.id;
    DELETE FROM hand_match WHERE job_id = old.id;
    DELETE FROM proof_checkpoint WHERE job_id = old.id;
END;

-- What the imports say of a word that the user has overridden, to go back to on a reset.
CREATE TABLE original (
    dictionary_id INTEGER NOT NULL REFERENCES dictionary ON DELETE CASCADE,
    word          TEXT NOT NULL,
    frequency     INTEGER,
    source_word   TEXT,
    source_pinyin TEXT,
    given_head    TEXT,
    given_tail    TEXT,
    is_trusted    INTEGER NOT NULL, -- `source_pinyin` is to be taken unaudited
    explanation   TEXT,
    derivation    TEXT,
    example       TEXT,
    PRIMARY KEY (dictionary_id, word)
) STRICT, WITHOUT ROWID;

INSERT INTO original
SELECT i.dictionary_id, i.word, max(i.frequency, 0), i.source_word, i.source_pinyin, i.given_head, i.given_tail,
       i.origin = 'user' AND o.pinyin IS NULL, nullif(m.explanation, o.explanation), m.derivation, m.example
FROM override o
JOIN dictionary d ON d.id = o.dictionary_id
JOIN idiom i ON i.dictionary_id = o.dictionary_id AND i.word = o.word
LEFT JOIN meaning m ON m.idiom_id = i.id
WHERE o.action != 'add' OR i.frequency > 0 OR coalesce(i.source_word, i.source_pinyin, i.given_head) IS NOT NULL;

CREATE TRIGGER dictionary_cascade AFTER DELETE ON dictionary BEGIN
    DELETE FROM idiom WHERE dictionary_id = old.id;
    DELETE FROM override WHERE dictionary_id = old.id;
    DELETE FROM original WHERE dictionary_id = old.id;
    DELETE FROM hanzi WHERE dictionary_id = old.id;
    DELETE FROM term WHERE dictionary_id = old.id;
    DELETE FROM riddle WHERE dictionary_id = old.id;
    DELETE FROM node_label WHERE dictionary_id = old.id;
    DELETE FROM opener WHERE dictionary_id = old.id;
    DELETE FROM game WHERE dictionary_id = old.id;
END;

-- What makes two searches the same job. A job of format 5 gets its key at its next checkpoint.
ALTER TABLE job ADD COLUMN key TEXT;
CREATE UNIQUE INDEX job_by_key ON job (kind, key);

-- For the first of a ranking: whether no other opener can do better. Null if that is not known.
ALTER TABLE opener ADD COLUMN is_proven INTEGER;

-- A lone opener does not show whether it was proven, and takes a second to find again.
DELETE FROM opener WHERE ranking LIKE '% best';
