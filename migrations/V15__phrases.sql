-- Set phrases are a house rule, and `solve` takes the house rules that games take.
ALTER TABLE game ADD COLUMN phrases INTEGER NOT NULL DEFAULT 0; -- 1 if set phrases may be played
ALTER TABLE solved_game ADD COLUMN length INTEGER;
ALTER TABLE solved_game ADD COLUMN phrases_fingerprint INTEGER; -- if the game has the set phrases

DROP VIEW games;
CREATE VIEW games AS
SELECT g.id, d.name AS dict, g.rule, g.first_player, g.second_player,
       iif(g.winner IS NULL, 'paused', 'finished') AS status, g.winner,
       (SELECT count(*) FROM game_move WHERE game_id = g.id) AS idioms,
       datetime(g.created_at, 'unixepoch') AS created, g.tier, g.lenient, g.length, g.ending, g.room, g.phrases
FROM game g
JOIN dictionary d ON d.id = g.dictionary_id;

DROP VIEW nodes;
DROP VIEW solutions;

-- Shards may overlap. They agree on a verdict, and any of their idioms wins.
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
