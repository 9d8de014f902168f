-- A saved game keeps all its house rules: these two, and `tier`.
ALTER TABLE game ADD COLUMN lenient INTEGER NOT NULL DEFAULT 0; -- 1 if any reading of a character links
ALTER TABLE game ADD COLUMN length INTEGER; -- how many characters an idiom must have

DROP VIEW games;
CREATE VIEW games AS
SELECT g.id, d.name AS dict, g.rule, g.first_player, g.second_player,
       iif(g.winner IS NULL, 'paused', 'finished') AS status, g.winner,
       (SELECT count(*) FROM game_move WHERE game_id = g.id) AS idioms,
       datetime(g.created_at, 'unixepoch') AS created, g.tier, g.lenient, g.length
FROM game g
JOIN dictionary d ON d.id = g.dictionary_id;
