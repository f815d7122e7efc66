-- Times are Unix milliseconds. A seed is text, because it may not fit in a
-- signed integer.
CREATE TABLE runs (
    id                INTEGER PRIMARY KEY,
    kind              TEXT NOT NULL,    -- generate or import
    seed              TEXT,             -- NULL for an import
    plan              TEXT NOT NULL,
    source            TEXT NOT NULL,    -- where an import came from
    generator_version INTEGER NOT NULL,
    rater_version     INTEGER NOT NULL,
    started_at        INTEGER NOT NULL,
    ended_at          INTEGER,
    outcome           TEXT NOT NULL     -- running, done, short, interrupted or failed
) STRICT;

-- Rows are only appended, so the id is the one index written at random.
CREATE TABLE puzzle_rows (
    seq           INTEGER PRIMARY KEY,
    id            BLOB NOT NULL UNIQUE,
    puzzle        TEXT NOT NULL,
    solution      TEXT NOT NULL,
    clues         INTEGER NOT NULL,
    symmetry      TEXT NOT NULL,
    er_tenths     INTEGER NOT NULL,
    ep_tenths     INTEGER NOT NULL,
    ed_tenths     INTEGER NOT NULL,
    er_exact      INTEGER NOT NULL,
    band          TEXT NOT NULL,
    technique     TEXT NOT NULL,
    effort        INTEGER NOT NULL,     -- seconds
    rater_version INTEGER NOT NULL,
    techniques    TEXT NOT NULL,        -- steps by technique: {"hidden-single":52,"x-wing":1}
    run           INTEGER NOT NULL
) STRICT;

CREATE VIEW puzzles AS
SELECT CAST(lower(hex(id)) AS TEXT) AS id, puzzle, solution, clues, symmetry,
       CAST(er_tenths / 10.0 AS REAL) AS er,
       CAST(ep_tenths / 10.0 AS REAL) AS ep,
       CAST(ed_tenths / 10.0 AS REAL) AS ed,
       er_exact, band, technique, effort, rater_version, run, seq
FROM puzzle_rows;

CREATE VIEW technique_counts AS
SELECT CAST(lower(hex(p.id)) AS TEXT) AS id,
       CAST(t.key AS TEXT) AS technique,
       CAST(t.value AS INTEGER) AS count,
       p.seq
FROM puzzle_rows AS p, json_each(p.techniques) AS t;

-- A shelf lists the puzzles of a band, or those that use a technique, and
-- numbers them without gaps. One row holds places first to first+size-1.
CREATE TABLE shelves (
    name    TEXT NOT NULL,
    first   INTEGER NOT NULL,
    size    INTEGER NOT NULL,
    members BLOB NOT NULL,              -- seqs as varints, each less the one before
    PRIMARY KEY (name, first)
) STRICT, WITHOUT ROWID;

-- Where the stream of shards of a seed and a quota goes on.
CREATE TABLE ledger (
    seed       TEXT NOT NULL,
    quota      TEXT NOT NULL,
    next_shard INTEGER NOT NULL,
    taken      INTEGER NOT NULL,        -- puzzles of next_shard already dealt with
    PRIMARY KEY (seed, quota)
) STRICT, WITHOUT ROWID;

CREATE TABLE run_quotas (
    run       INTEGER NOT NULL REFERENCES runs,
    quota     TEXT NOT NULL,
    delivered INTEGER NOT NULL,
    repeats   INTEGER NOT NULL,
    work      INTEGER NOT NULL,
    idle      INTEGER NOT NULL,         -- work since the last new puzzle
    PRIMARY KEY (run, quota)
) STRICT, WITHOUT ROWID;

CREATE TABLE benchmarks (
    id             INTEGER PRIMARY KEY,
    measured_at    INTEGER NOT NULL,
    run            INTEGER,             -- whose puzzles were the set, if any
    puzzle_set     TEXT NOT NULL,
    mode           TEXT NOT NULL,
    solver         TEXT NOT NULL,
    solver_version TEXT NOT NULL,
    puzzles        INTEGER NOT NULL,
    rate           REAL,                -- median puzzles a second
    rate_low       REAL,
    rate_high      REAL,
    guesses        REAL,                -- a puzzle
    status         TEXT NOT NULL,
    cpu            TEXT NOT NULL,
    version        TEXT NOT NULL
) STRICT;
