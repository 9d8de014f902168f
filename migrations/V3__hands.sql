-- Every way to hold tiles of one suit. `counts` has a decimal digit for each rank, and `shape`
-- has a bit for each part that the tiles can play in a hand. Filled on first use.
CREATE TABLE suit_pattern (
    shape   INTEGER NOT NULL,
    honours INTEGER NOT NULL,
    counts  INTEGER NOT NULL,
    PRIMARY KEY (shape, honours, counts)
) STRICT, WITHOUT ROWID;

-- The hands that a job has tested: from `first` up to but not including `last`.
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
