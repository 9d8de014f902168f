-- Generated from migrations/ by `miti db schema`.

CREATE TABLE property (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE dictionary (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    name     TEXT NOT NULL UNIQUE,
    revision INTEGER NOT NULL DEFAULT 0,
    stale    INTEGER NOT NULL DEFAULT 0
, fingerprint INTEGER NOT NULL DEFAULT 0, edition INTEGER) STRICT;

CREATE TABLE idiom (
    id            INTEGER PRIMARY KEY,
    dictionary_id INTEGER NOT NULL REFERENCES dictionary ON DELETE CASCADE,
    word          TEXT NOT NULL,
    pinyin        TEXT NOT NULL,
    abbreviation  TEXT NOT NULL,
    frequency     INTEGER NOT NULL,
    origin        TEXT NOT NULL, -- of the reading: source, repaired, ruling, builtin, derived or user
    source_word   TEXT,          -- as the source wrote it, if that differs
    source_pinyin TEXT,          -- as the source wrote it, if it gave any
    given_head    TEXT,          -- the contest's `first` and `last`
    given_tail    TEXT, labelled_tier INTEGER, list TEXT, misspelling_of TEXT, tier INTEGER NOT NULL DEFAULT 4, simplified TEXT, traditional TEXT,
    UNIQUE (dictionary_id, word)
) STRICT;

CREATE TABLE syllable (
    id       INTEGER PRIMARY KEY,
    pinyin   TEXT NOT NULL,
    toneless TEXT NOT NULL,
    initial  TEXT NOT NULL,
    final    TEXT NOT NULL,
    tone     INTEGER NOT NULL
, zhuyin TEXT NOT NULL DEFAULT '', spoken_final TEXT
    AS (iif(initial IN ('j', 'q', 'x', 'y') AND final GLOB 'u*', 'v' || substr(final, 2), final))) STRICT;

CREATE INDEX syllable_by_toneless ON syllable (toneless);

CREATE INDEX syllable_by_initial ON syllable (initial);

CREATE INDEX syllable_by_final ON syllable (final);

CREATE INDEX syllable_by_tone ON syllable (tone);

CREATE TABLE idiom_char (
    idiom_id    INTEGER NOT NULL REFERENCES idiom ON DELETE CASCADE,
    position    INTEGER NOT NULL,
    rank        INTEGER NOT NULL,
    char        TEXT NOT NULL,
    syllable_id INTEGER NOT NULL REFERENCES syllable,
    basis       TEXT, -- of another syllable: source, default or repeat
    PRIMARY KEY (idiom_id, position, rank)
) STRICT, WITHOUT ROWID;

CREATE INDEX idiom_char_by_syllable ON idiom_char (syllable_id, position);

CREATE INDEX idiom_char_others ON idiom_char (idiom_id, syllable_id, basis) WHERE rank > 0;

CREATE TABLE edge (
    idiom_id      INTEGER NOT NULL REFERENCES idiom ON DELETE CASCADE,
    rule          TEXT NOT NULL, -- sound, tone or char
    dictionary_id INTEGER NOT NULL,
    head          TEXT NOT NULL,
    tail          TEXT NOT NULL,
    PRIMARY KEY (idiom_id, rule)
) STRICT, WITHOUT ROWID;

CREATE INDEX edge_by_head ON edge (dictionary_id, rule, head, tail);

CREATE TABLE finding (
    idiom_id INTEGER NOT NULL REFERENCES idiom ON DELETE CASCADE,
    position INTEGER NOT NULL, -- 0 for the reading as a whole
    kind     TEXT NOT NULL,
    written  TEXT NOT NULL,
    chosen   TEXT NOT NULL,
    reason   TEXT NOT NULL,
    PRIMARY KEY (idiom_id, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE override (
    dictionary_id INTEGER NOT NULL REFERENCES dictionary ON DELETE CASCADE,
    word          TEXT NOT NULL,
    action        TEXT NOT NULL, -- add, change or remove
    pinyin        TEXT,
    explanation   TEXT, frequency INTEGER, tier INTEGER,
    PRIMARY KEY (dictionary_id, word)
) STRICT, WITHOUT ROWID;

CREATE TABLE hanzi (
    dictionary_id INTEGER NOT NULL REFERENCES dictionary ON DELETE CASCADE,
    char          TEXT NOT NULL,
    digest        INTEGER NOT NULL,
    pinyin        TEXT,
    initial       TEXT,
    final         TEXT,
    tone          INTEGER,
    source_pinyin TEXT,
    traditional   TEXT,
    strokes       INTEGER,
    radical       TEXT,
    explanation   TEXT,
    more          TEXT,
    UNIQUE (char, dictionary_id, digest)
) STRICT;

CREATE TABLE term (
    dictionary_id INTEGER NOT NULL REFERENCES dictionary ON DELETE CASCADE,
    word          TEXT NOT NULL,
    digest        INTEGER NOT NULL,
    pinyin        TEXT,
    abbreviation  TEXT,
    head          TEXT,
    tail          TEXT,
    explanation   TEXT,
    UNIQUE (word, dictionary_id, digest)
) STRICT;

CREATE TABLE riddle (
    dictionary_id INTEGER NOT NULL REFERENCES dictionary ON DELETE CASCADE,
    riddle        TEXT NOT NULL,
    digest        INTEGER NOT NULL,
    answer        TEXT NOT NULL,
    riddle_pinyin TEXT,
    answer_pinyin TEXT,
    UNIQUE (riddle, dictionary_id, digest)
) STRICT;

CREATE TRIGGER idiom_inserted AFTER INSERT ON idiom BEGIN
    UPDATE dictionary SET revision = revision + 1, stale = 1 WHERE id = new.dictionary_id AND NOT stale;
END;

CREATE TRIGGER idiom_updated AFTER UPDATE ON idiom BEGIN
    UPDATE dictionary SET revision = revision + 1, stale = 1
    WHERE id IN (old.dictionary_id, new.dictionary_id) AND NOT stale;
END;

CREATE TRIGGER idiom_deleted AFTER DELETE ON idiom BEGIN
    UPDATE dictionary SET revision = revision + 1, stale = 1 WHERE id = old.dictionary_id AND NOT stale;
END;

CREATE VIEW other_syllables AS
SELECT d.name AS dict, i.word, c.position, c.char, s.toneless AS syllable, s.initial, s.final, s.tone,
       c.basis
FROM idiom_char c
JOIN syllable s ON s.id = c.syllable_id
JOIN idiom i ON i.id = c.idiom_id
JOIN dictionary d ON d.id = i.dictionary_id
WHERE c.rank > 0;

CREATE VIEW xiehouyu AS
SELECT d.name AS dict, r.riddle, r.answer, r.riddle_pinyin, r.answer_pinyin
FROM riddle r
JOIN dictionary d ON d.id = r.dictionary_id;

CREATE TABLE job (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    kind       TEXT NOT NULL,
    spec       TEXT NOT NULL,
    version    INTEGER NOT NULL,
    summary    TEXT NOT NULL,
    status     TEXT NOT NULL DEFAULT 'paused',
    done       INTEGER NOT NULL DEFAULT 0,
    total      INTEGER,
    seconds    REAL NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL DEFAULT (unixepoch()),
    updated_at INTEGER NOT NULL DEFAULT (unixepoch()), key TEXT,
    UNIQUE (kind, spec)
) STRICT;

CREATE VIEW jobs AS
SELECT id, kind, status, done, total, seconds, done / nullif(seconds, 0) AS rate, summary,
       datetime(created_at, 'unixepoch') AS created, datetime(updated_at, 'unixepoch') AS updated
FROM job;

CREATE TABLE suit_pattern (
    shape   INTEGER NOT NULL,
    honours INTEGER NOT NULL,
    counts  INTEGER NOT NULL,
    PRIMARY KEY (shape, honours, counts)
) STRICT, WITHOUT ROWID;

CREATE TABLE hand_range (
    job_id INTEGER NOT NULL REFERENCES job ON DELETE CASCADE,
    first  INTEGER NOT NULL,
    last   INTEGER NOT NULL,
    PRIMARY KEY (job_id, first)
) STRICT, WITHOUT ROWID;

CREATE TABLE hand_match (
    job_id INTEGER NOT NULL REFERENCES job ON DELETE CASCADE,
    md5    TEXT NOT NULL,
    hand   TEXT NOT NULL,
    PRIMARY KEY (job_id, md5)
) STRICT, WITHOUT ROWID;

CREATE VIEW hand_matches AS
SELECT job_id AS job, md5, hand FROM hand_match;

CREATE VIEW suit_patterns AS
SELECT honours, printf('%0*d', iif(honours, 7, 9), counts) AS counts,
       shape & 1 > 0 AS complete, shape & 2 > 0 AS waiting, shape & 4 > 0 AS live, shape & 8 > 0 AS pairs,
       shape & 48 > 0 AS orphans
FROM suit_pattern;

CREATE TABLE node_label (
    dictionary_id INTEGER NOT NULL REFERENCES dictionary ON DELETE CASCADE,
    rule          TEXT NOT NULL,
    node          TEXT NOT NULL,
    label         TEXT NOT NULL, -- won, lost or open, for whoever must move from the node
    PRIMARY KEY (dictionary_id, rule, node)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER node_label_outdated AFTER UPDATE OF revision ON dictionary BEGIN
    DELETE FROM node_label WHERE dictionary_id = new.id;
END;

CREATE TABLE lost_position (
    key BLOB PRIMARY KEY
) STRICT, WITHOUT ROWID;

CREATE TABLE proof_checkpoint (
    job_id  INTEGER PRIMARY KEY REFERENCES job ON DELETE CASCADE,
    buckets INTEGER NOT NULL,
    entries BLOB NOT NULL
) STRICT;

CREATE TABLE game (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    dictionary_id INTEGER NOT NULL REFERENCES dictionary ON DELETE CASCADE,
    rule          TEXT NOT NULL,
    first_player  TEXT NOT NULL, -- answers the opening
    second_player TEXT NOT NULL,
    winner        INTEGER,       -- 1 or 2, once the game is over
    created_at    INTEGER NOT NULL DEFAULT (unixepoch())
, tier INTEGER, lenient INTEGER NOT NULL DEFAULT 0, length INTEGER, ending TEXT, room TEXT, phrases INTEGER NOT NULL DEFAULT 0) STRICT;

CREATE TABLE game_move (
    game_id INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    ply     INTEGER NOT NULL, -- 0 is the opening
    word    TEXT NOT NULL,
    PRIMARY KEY (game_id, ply)
) STRICT, WITHOUT ROWID;

CREATE TABLE opener (
    dictionary_id INTEGER NOT NULL REFERENCES dictionary ON DELETE CASCADE,
    ranking       TEXT NOT NULL,    -- such as `handle optimal frequency`
    rank          INTEGER NOT NULL,
    word          TEXT NOT NULL,
    feedbacks     INTEGER NOT NULL, -- how many different ones it can get
    lower_bound   REAL NOT NULL,    -- on the mean number of guesses
    mean          REAL,             -- where the game under it was searched
    entropy       REAL, is_proven INTEGER,
    PRIMARY KEY (dictionary_id, ranking, rank)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER opener_outdated AFTER UPDATE OF revision ON dictionary BEGIN
    DELETE FROM opener WHERE dictionary_id = new.id;
END;

CREATE VIEW openers AS
SELECT d.name AS dict, o.ranking, o.rank, o.word, o.feedbacks, o.lower_bound, o.mean, o.entropy
FROM opener o
JOIN dictionary d ON d.id = o.dictionary_id;

CREATE TRIGGER game_cascade AFTER DELETE ON game BEGIN
    DELETE FROM game_move WHERE game_id = old.id;
END;

CREATE TRIGGER job_cascade AFTER DELETE ON job BEGIN
    DELETE FROM hand_range WHERE job_id = old.id;
    DELETE FROM hand_match WHERE job_id = old.id;
    DELETE FROM proof_checkpoint WHERE job_id = old.id;
END;

CREATE UNIQUE INDEX job_by_key ON job (kind, key);

CREATE INDEX idiom_by_simplified ON idiom (dictionary_id, simplified) WHERE simplified NOT NULL;

CREATE INDEX idiom_misspelt ON idiom (id) WHERE misspelling_of NOT NULL;

CREATE TABLE edited_idiom (
    id INTEGER NOT NULL
) STRICT;

CREATE TRIGGER idiom_insert_noted AFTER INSERT ON idiom BEGIN
    INSERT INTO edited_idiom (id) VALUES (new.id);
END;

CREATE TRIGGER idiom_update_noted AFTER UPDATE ON idiom BEGIN
    INSERT INTO edited_idiom (id) VALUES (new.id);
END;

CREATE INDEX edge_by_tail ON edge (tail, dictionary_id, rule);

CREATE VIEW overrides AS
SELECT d.name AS dict, o.word, o.action, o.pinyin, o.explanation, o.explanation AS meaning
FROM override o
JOIN dictionary d ON d.id = o.dictionary_id;

CREATE VIEW characters AS
SELECT d.name AS dict, h.char, h.pinyin, h.initial || h.final AS syllable, h.initial, h.final, h.tone,
       h.traditional, h.strokes, h.radical, h.explanation, h.more, h.source_pinyin, h.explanation AS meaning
FROM hanzi h
JOIN dictionary d ON d.id = h.dictionary_id;

CREATE VIEW words AS
SELECT d.name AS dict, t.word, length(t.word) AS length, t.pinyin, t.abbreviation, t.head, t.tail, t.explanation,
       t.explanation AS meaning
FROM term t
JOIN dictionary d ON d.id = t.dictionary_id;

CREATE TABLE lemma_set (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    job_id  INTEGER UNIQUE REFERENCES job ON DELETE CASCADE,
    steps   INTEGER NOT NULL, -- of the outline
    outline BLOB NOT NULL,
    lemmas  BLOB NOT NULL
) STRICT;

CREATE TABLE solved_game (
    job_id      INTEGER PRIMARY KEY REFERENCES job ON DELETE CASCADE,
    dict        TEXT NOT NULL,
    rule        TEXT NOT NULL,
    tier        INTEGER NOT NULL,
    fingerprint INTEGER NOT NULL
, length INTEGER, phrases_fingerprint INTEGER) STRICT;

CREATE TABLE solved_node (
    job_id  INTEGER NOT NULL REFERENCES job ON DELETE CASCADE,
    node    TEXT NOT NULL,
    verdict TEXT,             -- win or loss, for whoever must move from the node
    next    TEXT,             -- where the winning idiom leads
    word    TEXT,
    effort  INTEGER NOT NULL, -- the positions searched for a node that is still open
    PRIMARY KEY (job_id, node)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER solving_cascade AFTER DELETE ON job BEGIN
    DELETE FROM lemma_set WHERE job_id = old.id;
    DELETE FROM solved_game WHERE job_id = old.id;
    DELETE FROM solved_node WHERE job_id = old.id;
END;

CREATE INDEX syllable_by_spoken_final ON syllable (spoken_final);

CREATE VIEW syllables AS
SELECT d.name AS dict, i.word, c.position, c.char, s.toneless AS syllable, s.initial, s.final, s.tone,
       s.zhuyin, substr(coalesce(i.traditional, i.word), c.position, 1) AS traditional, s.spoken_final, i.tier
FROM idiom_char c
JOIN syllable s ON s.id = c.syllable_id
JOIN idiom i ON i.id = c.idiom_id
JOIN dictionary d ON d.id = i.dictionary_id
WHERE c.rank = 0;

CREATE VIEW edges AS
SELECT d.name AS dict, e.rule, e.head, e.tail, i.word, i.tier
FROM edge e
JOIN idiom i ON i.id = e.idiom_id
JOIN dictionary d ON d.id = e.dictionary_id AND d.id = i.dictionary_id
WHERE i.misspelling_of IS NULL;

CREATE VIEW hand_digests AS
SELECT j.id AS job, wanted.value AS md5, m.hand
FROM job j
JOIN json_each(j.spec, '$.digests') wanted
LEFT JOIN hand_match m ON m.job_id = j.id AND m.md5 = wanted.value
WHERE j.kind = 'hand';

CREATE TABLE layer (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    dictionary_id INTEGER NOT NULL REFERENCES dictionary ON DELETE CASCADE,
    kind          TEXT NOT NULL, -- built-in, files, or earlier: what was there before layers
    name          TEXT NOT NULL,
    digests       TEXT NOT NULL DEFAULT '[]', -- of what each of its files says
    entries       INTEGER NOT NULL DEFAULT 0,
    created_at    INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;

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

CREATE TABLE vanished_idiom (
    dictionary_id INTEGER NOT NULL,
    word          TEXT NOT NULL
) STRICT;

CREATE TRIGGER idiom_rename_noted AFTER UPDATE OF word, dictionary_id ON idiom BEGIN
    INSERT INTO vanished_idiom VALUES (old.dictionary_id, old.word);
END;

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

CREATE INDEX game_by_room ON game (room) WHERE room NOT NULL;

CREATE TABLE round (
    id               INTEGER PRIMARY KEY,
    dict             TEXT NOT NULL,
    answer           TEXT NOT NULL, -- with its pinyin after it
    daily            TEXT,          -- the date, if it is a day's round
    rules            TEXT NOT NULL,
    symbols          TEXT NOT NULL,
    strict           INTEGER NOT NULL,
    tries            INTEGER NOT NULL,
    hints_after      TEXT NOT NULL DEFAULT '[]', -- for each hint, how many guesses had been made
    ending           TEXT,          -- solved, out-of-tries or resigned
    has_shown_answer INTEGER NOT NULL DEFAULT 0, -- while it could still be guessed
    room             TEXT,
    is_replay        INTEGER NOT NULL DEFAULT 0, -- of a day that the room had played
    created_at       INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;

CREATE INDEX round_by_room ON round (room, daily) WHERE room NOT NULL;

CREATE TABLE round_guess (
    round_id INTEGER NOT NULL REFERENCES round ON DELETE CASCADE,
    turn     INTEGER NOT NULL,
    guess    TEXT NOT NULL, -- with its pinyin after it
    name     TEXT,
    PRIMARY KEY (round_id, turn)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER round_cascade AFTER DELETE ON round BEGIN
    DELETE FROM round_guess WHERE round_id = old.id;
END;

CREATE TABLE room (
    label    TEXT PRIMARY KEY,
    game_id  INTEGER,
    round_id INTEGER,
    quiz     TEXT -- JSON
) STRICT, WITHOUT ROWID;

CREATE TABLE point (
    room   TEXT NOT NULL,
    name   TEXT NOT NULL,
    kind   TEXT NOT NULL, -- idiom, round or answer
    source INTEGER,       -- the game or the round
    ply    INTEGER
) STRICT;

CREATE INDEX point_by_room ON point (room, name);

CREATE INDEX point_by_source ON point (source, ply);

CREATE TABLE quiz_answer (
    id          INTEGER PRIMARY KEY,
    room        TEXT NOT NULL,
    name        TEXT NOT NULL, -- empty if none was given
    word        TEXT NOT NULL,
    kind        TEXT NOT NULL,
    correct     INTEGER NOT NULL,
    attempt     TEXT,          -- the caller's mark, by which it is recorded once
    answered_at INTEGER NOT NULL
) STRICT;

CREATE UNIQUE INDEX quiz_answer_once ON quiz_answer (room, name, attempt);

CREATE TABLE quiz_card (
    room        TEXT NOT NULL,
    name        TEXT NOT NULL,
    word        TEXT NOT NULL,
    stability   REAL NOT NULL,
    difficulty  REAL NOT NULL,
    reviewed_at INTEGER NOT NULL,
    due_at      INTEGER NOT NULL,
    PRIMARY KEY (room, name, word)
) STRICT, WITHOUT ROWID;

CREATE VIEW game_moves AS
SELECT game_id AS game, ply, iif(ply = 0, NULL, 2 - ply % 2) AS player, word,
       (SELECT name FROM point p WHERE kind = 'idiom' AND source = game_id AND p.ply = m.ply) AS name
FROM game_move m;

CREATE VIEW rounds AS
SELECT id, dict, daily, room, ending, iif(ending IS NULL, NULL, substr(answer, 1, 4)) AS answer,
       (SELECT count(*) FROM round_guess WHERE round_id = id) AS guesses, json_array_length(hints_after) AS hints,
       tries, strict, datetime(created_at, 'unixepoch') AS created
FROM round;

CREATE VIEW round_guesses AS
SELECT round_id AS round, turn, substr(guess, 1, 4) AS guess, substr(guess, 6) AS pinyin, name FROM round_guess;

CREATE VIEW scores AS
SELECT room, name, sum(iif(kind = 'round', 3, 1)) AS points, sum(kind = 'idiom') AS idioms,
       sum(kind = 'round') AS rounds, sum(kind = 'answer') AS answers
FROM point
GROUP BY room, name;

CREATE VIEW quiz_answers AS
SELECT room, name, word, kind, correct, datetime(answered_at, 'unixepoch') AS answered FROM quiz_answer;

CREATE VIEW quiz_reviews AS
SELECT room, name, word, datetime(due_at, 'unixepoch') AS due, datetime(reviewed_at, 'unixepoch') AS reviewed,
       stability, difficulty
FROM quiz_card;

CREATE VIEW games AS
SELECT g.id, d.name AS dict, g.rule, g.first_player, g.second_player,
       iif(g.winner IS NULL, 'paused', 'finished') AS status, g.winner,
       (SELECT count(*) FROM game_move WHERE game_id = g.id) AS idioms,
       datetime(g.created_at, 'unixepoch') AS created, g.tier, g.lenient, g.length, g.ending, g.room, g.phrases
FROM game g
JOIN dictionary d ON d.id = g.dictionary_id;

CREATE VIEW solutions AS
SELECT g.dict, g.rule, g.tier, n.node, max(n.verdict) AS verdict, max(n.word) AS idiom,
       g.length, g.phrases_fingerprint NOT NULL AS phrases
FROM solved_game g
JOIN dictionary d ON d.name = g.dict AND d.fingerprint = g.fingerprint AND NOT d.stale
JOIN solved_node n ON n.job_id = g.job_id
WHERE g.phrases_fingerprint IS NULL
   OR g.phrases_fingerprint = (SELECT fingerprint FROM dictionary WHERE name = 'phrases' AND NOT stale)
GROUP BY g.dict, g.rule, g.tier, g.length, g.phrases_fingerprint, n.node;

CREATE VIEW nodes AS
SELECT d.name AS dict, l.rule, l.node, l.label,
       CASE l.label WHEN 'won' THEN 'win' WHEN 'lost' THEN 'loss' ELSE s.verdict END AS verdict, s.idiom
FROM node_label l
JOIN dictionary d ON d.id = l.dictionary_id
LEFT JOIN solutions s
    ON s.dict = d.name AND s.rule = l.rule AND s.tier = 4 AND s.length IS NULL AND NOT s.phrases AND s.node = l.node;
