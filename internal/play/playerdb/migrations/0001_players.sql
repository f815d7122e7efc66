-- Times are Unix milliseconds by the server's clock. Grids are 81 characters.

-- A guest is a user with no name and no password.
CREATE TABLE users (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    name          TEXT,
    name_key      TEXT UNIQUE,
    password_hash TEXT,
    created_at    INTEGER NOT NULL
) STRICT;

CREATE TABLE logins (
    token_hash BLOB PRIMARY KEY, -- SHA-256 of the cookie's value
    user_id    INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX logins_by_user ON logins (user_id);

-- A game keeps a copy of its puzzle, so that the corpus can be replaced.
CREATE TABLE games (
    id           INTEGER PRIMARY KEY,
    public_id    TEXT NOT NULL UNIQUE,
    user_id      INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    source       TEXT NOT NULL,    -- dealt, daily or own
    day          TEXT,             -- of a daily puzzle: 2006-01-02
    puzzle_id    TEXT NOT NULL,    -- the same for equivalent puzzles
    puzzle       TEXT NOT NULL,
    solution     TEXT NOT NULL,
    band         TEXT NOT NULL,
    er           REAL NOT NULL,
    er_exact     INTEGER NOT NULL,
    board        TEXT NOT NULL,
    notes        TEXT NOT NULL,    -- JSON: 81 digit sets, bit 0 for the digit 1
    moves        INTEGER NOT NULL DEFAULT 0,
    mistakes     INTEGER NOT NULL DEFAULT 0,
    hints        INTEGER NOT NULL DEFAULT 0,
    started_at   INTEGER NOT NULL,
    touched_at   INTEGER NOT NULL, -- the last sign of the player
    played_ms    INTEGER NOT NULL DEFAULT 0, -- up to touched_at
    clock        TEXT NOT NULL,    -- running, away or paused
    completed_at INTEGER,
    revealed     INTEGER NOT NULL DEFAULT 0, -- ended by Solve
    unranked     TEXT              -- why it is left off the leaderboard
) STRICT;
CREATE INDEX games_by_puzzle ON games (user_id, puzzle_id);
CREATE INDEX games_met ON games (puzzle_id);
CREATE INDEX games_by_solution ON games (user_id, solution);
CREATE INDEX games_ranked ON games (band, completed_at) WHERE completed_at IS NOT NULL AND unranked IS NULL;

CREATE TABLE moves (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number  INTEGER NOT NULL, -- from 1
    at      INTEGER NOT NULL,
    kind    TEXT NOT NULL,
    key     TEXT,             -- the client's, so that a retry counts once
    changes TEXT NOT NULL,    -- JSON: [{cell, digit, notes, was_digit, was_notes}]
    PRIMARY KEY (game_id, number)
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX moves_by_key ON moves (game_id, key) WHERE key IS NOT NULL;

CREATE TABLE mistakes (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    cell    INTEGER NOT NULL,
    digit   INTEGER NOT NULL,
    move    INTEGER NOT NULL,
    PRIMARY KEY (game_id, cell, digit, move)
) STRICT, WITHOUT ROWID;

CREATE TABLE hints (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number  INTEGER NOT NULL, -- from 1
    at      INTEGER NOT NULL,
    subject TEXT NOT NULL,    -- a technique, mistake or reveal
    level   INTEGER NOT NULL, -- the furthest that was shown
    PRIMARY KEY (game_id, number)
) STRICT, WITHOUT ROWID;

-- The hint in progress and the eliminations shown so far, while a game lasts.
-- It can be lost without harm.
CREATE TABLE hint_states (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    state   TEXT NOT NULL -- JSON
) STRICT;

-- A day's puzzle is fixed by the first request for it.
CREATE TABLE dailies (
    day       TEXT NOT NULL,
    band      TEXT NOT NULL,
    puzzle_id TEXT NOT NULL,
    puzzle    TEXT NOT NULL,
    solution  TEXT NOT NULL,
    er        REAL NOT NULL,
    er_exact  INTEGER NOT NULL,
    PRIMARY KEY (day, band)
) STRICT, WITHOUT ROWID;
CREATE INDEX dailies_by_puzzle ON dailies (puzzle_id);

CREATE TABLE exercises (
    id         INTEGER PRIMARY KEY,
    public_id  TEXT NOT NULL UNIQUE,
    user_id    INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    technique  TEXT NOT NULL,
    puzzle_id  TEXT NOT NULL,
    position   TEXT NOT NULL, -- JSON
    started_at INTEGER NOT NULL,
    tries      INTEGER NOT NULL DEFAULT 0,
    outcome    TEXT           -- right or shown
) STRICT;
CREATE INDEX exercises_by_puzzle ON exercises (user_id, puzzle_id);
CREATE INDEX exercises_met ON exercises (puzzle_id);
