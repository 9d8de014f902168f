-- Lemmas of a job, or of a move that proved a verdict. `outline` is the game that they are about,
-- so they cannot go stale.
CREATE TABLE lemma_set (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    job_id  INTEGER UNIQUE REFERENCES job ON DELETE CASCADE,
    steps   INTEGER NOT NULL, -- of the outline
    outline BLOB NOT NULL,
    lemmas  BLOB NOT NULL
) STRICT;

-- What a `solve` job is about. Its verdicts show while the dictionary has this fingerprint.
CREATE TABLE solved_game (
    job_id      INTEGER PRIMARY KEY REFERENCES job ON DELETE CASCADE,
    dict        TEXT NOT NULL,
    rule        TEXT NOT NULL,
    tier        INTEGER NOT NULL,
    fingerprint INTEGER NOT NULL
) STRICT;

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

-- Shards may overlap. They agree on a verdict, and any of their idioms wins.
CREATE VIEW solutions AS
SELECT g.dict, g.rule, g.tier, n.node, max(n.verdict) AS verdict, max(n.word) AS idiom
FROM solved_game g
JOIN dictionary d ON d.name = g.dict AND d.fingerprint = g.fingerprint AND NOT d.stale
JOIN solved_node n ON n.job_id = g.job_id
GROUP BY g.dict, g.rule, g.tier, n.node;

DROP VIEW nodes;
CREATE VIEW nodes AS
SELECT d.name AS dict, l.rule, l.node, l.label,
       CASE l.label WHEN 'won' THEN 'win' WHEN 'lost' THEN 'loss' ELSE s.verdict END AS verdict, s.idiom
FROM node_label l
JOIN dictionary d ON d.id = l.dictionary_id
LEFT JOIN solutions s ON s.dict = d.name AND s.rule = l.rule AND s.tier = 4 AND s.node = l.node;
