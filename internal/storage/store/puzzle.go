package store

import (
	"database/sql"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"example.com/ninefold/internal/engine/gridtext"
	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/sqlitefile"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// parseCounts reads exactly what AppendCounts writes, which filters rely on.
func parseCounts(text string, r *rating.Rating) error {
	for entry := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == '{' || c == ',' || c == '}' }) {
		name, number, _ := strings.Cut(entry, ":")
		technique, err := rating.ParseTechnique(strings.Trim(name, `"`))
		if err != nil {
			return err
		}
		steps, _ := strconv.ParseUint(number, 10, 16) // A bad number fails the comparison below.
		r.Counts[technique] = uint16(steps)
	}
	var buffer [256]byte
	if string(schema.AppendCounts(buffer[:0], r)) != text {
		return fmt.Errorf("%.60q is not a list of counts", text)
	}
	return nil
}

const (
	ratingColumns = "er_tenths, ep_tenths, ed_tenths, er_exact, band, technique, effort, rater_version, techniques"
	puzzleColumns = "id, puzzle, solution, clues, symmetry, run, " + ratingColumns
)

// appendRating appends the values of ratingColumns.
func appendRating(args []any, r *rating.Rating, version int) []any {
	var buffer [256]byte
	return append(args, int64(r.ER), int64(r.EP), int64(r.ED), r.Exact, r.Band().String(), r.Technique.String(),
		int64(r.Effort), int64(version), string(schema.AppendCounts(buffer[:0], r)))
}

// A RowError reports a row that cannot be read, or that contradicts itself.
type RowError struct {
	Seq int64
	ID  []byte // as stored
	Err error
}

func (e *RowError) Error() string { return fmt.Sprintf("row %d (id %.16x): %v", e.Seq, e.ID, e.Err) }

// Is makes a RowError match sqlitefile.ErrDamaged.
func (e *RowError) Is(target error) bool { return target == sqlitefile.ErrDamaged }

// A row is a Puzzle as it is stored.
type row struct {
	seq, run, clues, er, ep, ed, exact, effort, version int64
	id                                                  []byte
	puzzle, solution, symmetry, band, technique, counts string
}

func scanRow(rows *sql.Rows) (r row, err error) {
	err = rows.Scan(&r.seq, &r.id, &r.puzzle, &r.solution, &r.clues, &r.symmetry, &r.run,
		&r.er, &r.ep, &r.ed, &r.exact, &r.band, &r.technique, &r.effort, &r.version, &r.counts)
	return r, err
}

// decode returns the row's puzzle, or a *RowError.
func (r *row) decode() (schema.Puzzle, error) {
	p := schema.Puzzle{Seq: r.seq, Run: r.run, RaterVersion: int(r.version)}
	err := r.decodeGrids(&p)
	if err == nil {
		err = r.decodeRating(&p.Rating)
	}
	if err != nil {
		return schema.Puzzle{}, &RowError{Seq: r.seq, ID: r.id, Err: err}
	}
	return p, nil
}

func (r *row) decodeGrids(p *schema.Puzzle) (err error) {
	if copy(p.ID[:], r.id); len(r.id) != len(p.ID) {
		return fmt.Errorf("the id has %d bytes, not %d", len(r.id), len(p.ID))
	}
	if err := decodeGrid(&p.Puzzle, r.puzzle); err != nil {
		return fmt.Errorf("puzzle: %w", err)
	}
	if err := decodeGrid(&p.Solution, r.solution); err != nil {
		return fmt.Errorf("solution: %w", err)
	}
	if clues := countClues(r.puzzle); r.clues != clues {
		return fmt.Errorf("clues is %d, but the puzzle has %d", r.clues, clues)
	}
	if p.Symmetry, err = grid.ParseSymmetry(r.symmetry); err != nil || p.Symmetry.String() != r.symmetry {
		return fmt.Errorf("unknown symmetry %.20q", r.symmetry)
	}
	return nil
}

func countClues(puzzle string) int64 { return int64(grid.Cells - strings.Count(puzzle, ".")) }

func decodeGrid(g *grid.Grid, text string) error {
	var line [grid.Cells]byte
	if copy(line[:], text); len(text) == len(line) && !strings.Contains(text, "0") && gridtext.Decode(g, &line) {
		return nil
	}
	if _, err := grid.Parse(text); err != nil {
		return err
	}
	return errors.New("a blank is written as 0")
}

func (r *row) decodeRating(into *rating.Rating) (err error) {
	if min(r.er, r.ep, r.ed) < 0 || max(r.er, r.ep, r.ed) > int64(rating.MaxScore) {
		return errors.New("er, ep or ed is off the scale")
	}
	if r.exact&^1 != 0 || r.effort < 0 || r.effort > math.MaxInt32 {
		return errors.New("er_exact or effort is out of range")
	}
	into.ER, into.EP, into.ED = rating.Score(r.er), rating.Score(r.ep), rating.Score(r.ed)
	into.Exact, into.Effort = r.exact == 1, int(r.effort)
	if band := into.Band(); r.band != band.String() {
		return fmt.Errorf("band is %.20q, but an er of %v is %v", r.band, into.ER, band)
	}
	if into.Technique, err = rating.ParseTechnique(r.technique); err != nil {
		return err
	}
	if err := parseCounts(r.counts, into); err != nil {
		return fmt.Errorf("technique counts: %w", err)
	}
	return nil
}
