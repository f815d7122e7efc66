-- Games and dailies of every kind. A puzzle is its one line of text, a grid has a
-- character for each cell, and a list of marks has a set for each. A variant has
-- no rating, and its er is 0.
ALTER TABLE games ADD COLUMN kind TEXT NOT NULL DEFAULT 'classic';

DROP INDEX games_ranked;
CREATE INDEX games_ranked ON games (kind, band, user_id, completed_at, started_at, mistakes, day, unranked)
    WHERE completed_at IS NOT NULL AND unranked IS NULL;

-- Each kind has its own dailies.
ALTER TABLE dailies RENAME TO classic_dailies;
CREATE TABLE dailies (
    day       TEXT NOT NULL,
    kind      TEXT NOT NULL,
    band      TEXT NOT NULL,
    puzzle_id TEXT NOT NULL,
    puzzle    TEXT NOT NULL,
    solution  TEXT NOT NULL,
    er        REAL NOT NULL,
    er_exact  INTEGER NOT NULL,
    PRIMARY KEY (day, kind, band)
) STRICT, WITHOUT ROWID;
INSERT INTO dailies SELECT day, 'classic', band, puzzle_id, puzzle, solution, er, er_exact FROM classic_dailies;
DROP TABLE classic_dailies;
CREATE INDEX dailies_by_puzzle ON dailies (puzzle_id);

-- JSON: the answer that was right, so that its proof can be shown again.
ALTER TABLE exercises ADD COLUMN answer TEXT;
