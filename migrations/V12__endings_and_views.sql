-- Why a game ended, numbers for games that nobody can guess, and more for analysts in the views.

ALTER TABLE game ADD COLUMN ending TEXT; -- no-move, resigned or gave-up

-- A server's games have long random numbers, so the owner's are counted here instead of by SQLite.
INSERT INTO property (name, value)
VALUES ('last_game', coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'game'), 0));

DROP VIEW games;
CREATE VIEW games AS
SELECT g.id, d.name AS dict, g.rule, g.first_player, g.second_player,
       iif(g.winner IS NULL, 'paused', 'finished') AS status, g.winner,
       (SELECT count(*) FROM game_move WHERE game_id = g.id) AS idioms,
       datetime(g.created_at, 'unixepoch') AS created, g.tier, g.lenient, g.length, g.ending
FROM game g
JOIN dictionary d ON d.id = g.dictionary_id;

-- After j, q, x and y, pinyin writes ü as u.
ALTER TABLE syllable ADD COLUMN spoken_final TEXT
    AS (iif(initial IN ('j', 'q', 'x', 'y') AND final GLOB 'u*', 'v' || substr(final, 2), final));
CREATE INDEX syllable_by_spoken_final ON syllable (spoken_final);
INSERT INTO sqlite_stat1 (tbl, idx, stat) VALUES ('syllable', 'syllable_by_spoken_final', '2100 57');
ANALYZE sqlite_schema; -- makes this connection read that

DROP VIEW syllables;
CREATE VIEW syllables AS
SELECT d.name AS dict, i.word, c.position, c.char, s.toneless AS syllable, s.initial, s.final, s.tone,
       s.zhuyin, substr(coalesce(i.traditional, i.word), c.position, 1) AS traditional, s.spoken_final, i.tier
FROM idiom_char c
JOIN syllable s ON s.id = c.syllable_id
JOIN idiom i ON i.id = c.idiom_id
JOIN dictionary d ON d.id = i.dictionary_id
WHERE c.rank = 0;

-- A game takes a misspelt idiom for the right one, so it is no edge of its own.
DROP VIEW edges;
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
