-- Every first guess, ranked under one set of rules and one way of judging.
CREATE TABLE opener (
    dictionary_id INTEGER NOT NULL REFERENCES dictionary ON DELETE CASCADE,
    ranking       TEXT NOT NULL,    -- such as `handle optimal frequency`
    rank          INTEGER NOT NULL,
    word          TEXT NOT NULL,
    feedbacks     INTEGER NOT NULL, -- how many different ones it can get
    lower_bound   REAL NOT NULL,    -- on the mean number of guesses
    mean          REAL,             -- where the game under it was searched
    entropy       REAL,
    PRIMARY KEY (dictionary_id, ranking, rank)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER opener_outdated AFTER UPDATE OF revision ON dictionary BEGIN
    DELETE FROM opener WHERE dictionary_id = new.id;
END;

CREATE VIEW openers AS
SELECT d.name AS dict, o.ranking, o.rank, o.word, o.feedbacks, o.lower_bound, o.mean, o.entropy
FROM opener o
JOIN dictionary d ON d.id = o.dictionary_id;
