-- Rounds of 汉兜 that miti hosts, quizzes that remember, and the rooms that groups play in.

ALTER TABLE game ADD COLUMN room TEXT;
CREATE INDEX game_by_room ON game (room) WHERE room NOT NULL;

INSERT INTO property (name, value) VALUES ('last_round', 0);

-- It names its dictionary, so that a streak outlasts that.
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

-- What a room started last. One of the three is set.
CREATE TABLE room (
    label    TEXT PRIMARY KEY,
    game_id  INTEGER,
    round_id INTEGER,
    quiz     TEXT -- JSON
) STRICT, WITHOUT ROWID;

-- Each thing that someone has scored with. It outlasts its game.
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

-- An idiom that was once missed, with what FSRS believes of its learner's memory.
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

DROP VIEW games;
CREATE VIEW games AS
SELECT g.id, d.name AS dict, g.rule, g.first_player, g.second_player,
       iif(g.winner IS NULL, 'paused', 'finished') AS status, g.winner,
       (SELECT count(*) FROM game_move WHERE game_id = g.id) AS idioms,
       datetime(g.created_at, 'unixepoch') AS created, g.tier, g.lenient, g.length, g.ending, g.room
FROM game g
JOIN dictionary d ON d.id = g.dictionary_id;

DROP VIEW game_moves;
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
