-- The simple path. These three are NULL together, until the row is tagged.
ALTER TABLE puzzle_rows ADD simple_technique  TEXT;     -- the hardest
ALTER TABLE puzzle_rows ADD simple_techniques TEXT;     -- steps by technique: {"hidden-single":52,"skyscraper":1}
ALTER TABLE puzzle_rows ADD catalog_version   INTEGER;

ALTER TABLE puzzle_rows ADD family BLOB;                -- the id of the first ancestor; NULL if there is none
ALTER TABLE puzzle_rows ADD extra  TEXT;                -- an imported table's other columns: {"rating":"18"}

DROP VIEW puzzles;
CREATE VIEW puzzles AS
SELECT CAST(lower(hex(id)) AS TEXT) AS id, puzzle, solution, clues, symmetry,
       CAST(er_tenths / 10.0 AS REAL) AS er,
       CAST(ep_tenths / 10.0 AS REAL) AS ep,
       CAST(ed_tenths / 10.0 AS REAL) AS ed,
       er_exact, band, technique, effort, rater_version, run, seq,
       simple_technique, simple_techniques, catalog_version,
       CAST(lower(hex(coalesce(family, id))) AS TEXT) AS family,
       extra
FROM puzzle_rows;

CREATE VIEW simple_technique_counts AS
SELECT CAST(lower(hex(p.id)) AS TEXT) AS id,
       CAST(t.key AS TEXT) AS technique,
       CAST(t.value AS INTEGER) AS count,
       p.seq
FROM puzzle_rows AS p, json_each(p.simple_techniques) AS t;

-- What a run read from files, so that it resumes alike when they have changed.
CREATE TABLE run_inputs (
    run  INTEGER NOT NULL REFERENCES runs,
    name TEXT NOT NULL,
    keep INTEGER NOT NULL,              -- 0 if it goes when the run is done
    data BLOB NOT NULL,
    PRIMARY KEY (run, name)
) STRICT;
