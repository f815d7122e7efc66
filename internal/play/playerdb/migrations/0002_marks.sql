-- The pencil marks that were written but are not on show: those that a digit
-- rules out for now, and those that the player struck out. The sets are JSON, as
-- notes are, and null stands for 81 empty ones.
ALTER TABLE games ADD COLUMN covered TEXT NOT NULL DEFAULT 'null';
ALTER TABLE games ADD COLUMN struck TEXT NOT NULL DEFAULT 'null';
ALTER TABLE games ADD COLUMN auto_fill INTEGER NOT NULL DEFAULT 0;

-- A move's changes now also hold covered, struck, was_covered and was_struck.
ALTER TABLE moves ADD COLUMN switched INTEGER NOT NULL DEFAULT 0; -- it turned Auto-fill on or off

-- A leaderboard is read from this index alone.
DROP INDEX games_ranked;
CREATE INDEX games_ranked ON games (band, user_id, completed_at, started_at, mistakes, day, unranked)
    WHERE completed_at IS NOT NULL AND unranked IS NULL;

CREATE INDEX games_by_touch ON games (user_id, touched_at);

-- A band's number rises whenever its leaderboards may have changed, so that the
-- server can keep them in memory until then.
CREATE TABLE leaderboard_editions (
    band    TEXT PRIMARY KEY,
    edition INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
INSERT INTO leaderboard_editions VALUES ('easy', 0), ('medium', 0), ('hard', 0), ('expert', 0), ('extreme', 0);

CREATE TRIGGER ranked_game_added AFTER INSERT ON games
WHEN new.completed_at IS NOT NULL AND new.unranked IS NULL
BEGIN UPDATE leaderboard_editions SET edition = edition + 1 WHERE band = new.band; END;

CREATE TRIGGER ranked_game_changed AFTER UPDATE ON games
WHEN new.completed_at IS NOT NULL AND (old.unranked IS NULL OR new.unranked IS NULL)
BEGIN UPDATE leaderboard_editions SET edition = edition + 1 WHERE band = new.band; END;

CREATE TRIGGER ranked_game_removed AFTER DELETE ON games
WHEN old.completed_at IS NOT NULL AND old.unranked IS NULL
BEGIN UPDATE leaderboard_editions SET edition = edition + 1 WHERE band = old.band; END;

CREATE TRIGGER ranked_player_named AFTER UPDATE OF name ON users
BEGIN
    UPDATE leaderboard_editions SET edition = edition + 1
    WHERE band IN (SELECT band FROM games WHERE user_id = new.id AND completed_at IS NOT NULL AND unranked IS NULL);
END;

-- What the health check writes, to learn whether a move could be saved.
CREATE TABLE probes (
    id      INTEGER PRIMARY KEY CHECK (id = 1),
    padding BLOB NOT NULL
) STRICT;
