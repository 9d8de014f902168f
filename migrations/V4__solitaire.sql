-- What the reductions say of each node before any idiom is played.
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

-- Positions proven lost for the mover. A key covers the whole graph, so it cannot go stale.
CREATE TABLE lost_position (
    key BLOB PRIMARY KEY
) STRICT, WITHOUT ROWID;

-- The most costly entries of a proof search's table.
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
) STRICT;

CREATE TABLE game_move (
    game_id INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    ply     INTEGER NOT NULL, -- 0 is the opening
    word    TEXT NOT NULL,
    PRIMARY KEY (game_id, ply)
) STRICT, WITHOUT ROWID;

CREATE VIEW nodes AS
SELECT d.name AS dict, l.rule, l.node, l.label
FROM node_label l
JOIN dictionary d ON d.id = l.dictionary_id;

CREATE VIEW games AS
SELECT g.id, d.name AS dict, g.rule, g.first_player, g.second_player,
       iif(g.winner IS NULL, 'paused', 'finished') AS status, g.winner,
       (SELECT count(*) FROM game_move WHERE game_id = g.id) AS idioms,
       datetime(g.created_at, 'unixepoch') AS created
FROM game g
JOIN dictionary d ON d.id = g.dictionary_id;

CREATE VIEW game_moves AS
SELECT game_id AS game, ply, iif(ply = 0, NULL, 2 - ply % 2) AS player, word
FROM game_move;
