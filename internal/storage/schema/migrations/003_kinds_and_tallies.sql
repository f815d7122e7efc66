-- The size and rules, such as 6x6+jigsaw; NULL for a classic puzzle. The column
-- puzzle holds the whole one-line text, rules included.
ALTER TABLE puzzle_rows ADD kind TEXT;

-- A variant has no rating. Its band comes from its simple path.
ALTER TABLE puzzle_rows ALTER er_tenths     DROP NOT NULL;
ALTER TABLE puzzle_rows ALTER ep_tenths     DROP NOT NULL;
ALTER TABLE puzzle_rows ALTER ed_tenths     DROP NOT NULL;
ALTER TABLE puzzle_rows ALTER er_exact      DROP NOT NULL;
ALTER TABLE puzzle_rows ALTER technique     DROP NOT NULL;
ALTER TABLE puzzle_rows ALTER effort        DROP NOT NULL;
ALTER TABLE puzzle_rows ALTER rater_version DROP NOT NULL;
ALTER TABLE puzzle_rows ALTER techniques    DROP NOT NULL;

-- Most rows are in neither of these.
CREATE INDEX variant_rows  ON puzzle_rows (kind)   WHERE kind IS NOT NULL;
CREATE INDEX relative_rows ON puzzle_rows (family) WHERE family IS NOT NULL;

CREATE VIEW all_puzzles AS
SELECT CAST(lower(hex(id)) AS TEXT) AS id, puzzle, solution, clues, symmetry,
       CAST(er_tenths / 10.0 AS REAL) AS er,
       CAST(ep_tenths / 10.0 AS REAL) AS ep,
       CAST(ed_tenths / 10.0 AS REAL) AS ed,
       er_exact, band, technique, effort, rater_version, run, seq,
       simple_technique, simple_techniques, catalog_version,
       CAST(lower(hex(coalesce(family, id))) AS TEXT) AS family,
       extra,
       CAST(coalesce(kind, 'classic') AS TEXT) AS kind
FROM puzzle_rows;

-- The other views stay classic. technique_counts does so by itself.
DROP VIEW puzzles;
CREATE VIEW puzzles AS SELECT * FROM all_puzzles WHERE kind = 'classic';

DROP VIEW simple_technique_counts;
CREATE VIEW simple_technique_counts AS
SELECT CAST(lower(hex(p.id)) AS TEXT) AS id,
       CAST(t.key AS TEXT) AS technique,
       CAST(t.value AS INTEGER) AS count,
       p.seq
FROM puzzle_rows AS p, json_each(p.simple_techniques) AS t
WHERE p.kind IS NULL;

-- A block is the rows whose seqs differ only in their last 16 bits. A tally sums
-- up those of one run, kind and band in one block.
CREATE TABLE tallies (
    first   INTEGER PRIMARY KEY,        -- the seq of its first row
    last    INTEGER NOT NULL,
    run     INTEGER NOT NULL,
    kind    TEXT,
    band    TEXT NOT NULL,
    puzzles INTEGER NOT NULL,
    digest  INTEGER NOT NULL,           -- the sum of a hash of each row
    layout  INTEGER NOT NULL,           -- names the way in which traits is written
    traits  BLOB NOT NULL               -- the puzzles of each rating, technique and so on
) STRICT;

-- Whoever changes a row takes its block's tallies with it. Readers then count
-- those rows themselves, until the next writer has tallied them again.
CREATE TRIGGER untally_deleted AFTER DELETE ON puzzle_rows BEGIN
    DELETE FROM tallies WHERE first BETWEEN old.seq & ~65535 AND old.seq | 65535;
END;
CREATE TRIGGER untally_updated AFTER UPDATE ON puzzle_rows BEGIN
    DELETE FROM tallies WHERE first BETWEEN old.seq & ~65535 AND old.seq | 65535;
    DELETE FROM tallies WHERE first BETWEEN new.seq & ~65535 AND new.seq | 65535;
END;
