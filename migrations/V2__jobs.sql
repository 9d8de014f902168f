-- A long search. `spec` says what is searched, so asking again finds the same job, and
-- `version` says how its checkpoints are to be read.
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
    updated_at INTEGER NOT NULL DEFAULT (unixepoch()),
    UNIQUE (kind, spec)
) STRICT;

CREATE VIEW jobs AS
SELECT id, kind, status, done, total, seconds, done / nullif(seconds, 0) AS rate, summary,
       datetime(created_at, 'unixepoch') AS created, datetime(updated_at, 'unixepoch') AS updated
FROM job;
