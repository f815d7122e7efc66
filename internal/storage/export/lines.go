package export

import (
	"encoding/json"
	"io"
	"strings"

	"example.com/ninefold/internal/puzzlefile/records"
	"example.com/ninefold/internal/storage/schema"
)

// A lineSink writes one line for each puzzle: CSV, JSON Lines or the bare puzzle.
type lineSink struct {
	w       io.Writer
	out     *records.Encoder
	options Options
	scratch []byte
}

const flushSize = 64 << 10

func newLineSink(w io.Writer, o Options) *lineSink {
	columns := strings.Fields("id puzzle solution clues symmetry er ep ed er_exact band technique effort rater_version run source techniques")
	if o.Steps {
		columns = append(columns, "steps")
	}
	format := map[Format]records.Format{CSV: records.CSV, JSONL: records.JSONL, Text: records.Text}[o.Format]
	s := &lineSink{w: w, out: records.NewEncoder(format, columns...), options: o}
	s.out.Header()
	return s
}

func (s *lineSink) add(e *entry) error {
	if s.options.Format == Text {
		s.out.Grid(&e.Puzzle.Puzzle)
	} else if err := s.addRecord(e); err != nil {
		return err
	}
	if s.out.End(); s.out.Len() < flushSize {
		return nil
	}
	return s.out.Flush(s.w)
}

func (s *lineSink) addRecord(e *entry) error {
	r := &e.Rating
	if s.options.Spreadsheet {
		s.out.String(asText(e.ID.String())).String(asText(e.Puzzle.Puzzle.String())).String(asText(e.Solution.String()))
	} else {
		s.out.String(e.ID.String()).Grid(&e.Puzzle.Puzzle).Grid(&e.Solution)
	}
	s.out.Int(e.Puzzle.Puzzle.Clues()).String(e.Symmetry.String())
	s.out.Number(r.ER.String()).Number(r.EP.String()).Number(r.ED.String()).Bool(r.Exact)
	s.out.String(r.Band().String()).String(r.Technique.String()).Int(r.Effort).Int(e.RaterVersion)
	s.out.Int(int(e.Run)).String(e.source)
	s.scratch = schema.AppendCounts(s.scratch[:0], r)
	s.addJSON(s.scratch)
	if !s.options.Steps {
		return nil
	}
	steps, err := json.Marshal(e.steps)
	s.addJSON(steps)
	return err
}

// addJSON adds a nested value, which CSV holds as text.
func (s *lineSink) addJSON(value []byte) {
	if s.options.Format == JSONL {
		s.out.Number(string(value))
	} else {
		s.out.String(string(value))
	}
}

// asText puts an apostrophe before a grid or an id that a spreadsheet would
// round to 15 figures: every solution, a puzzle whose one blank passes for a
// decimal point, and the rare id whose one letter passes for an exponent.
func asText(field string) string {
	if rest := strings.Trim(field, "0123456789"); rest == "" || rest == "." || rest == "e" {
		return "'" + field
	}
	return field
}

func (s *lineSink) finish() error { return s.out.Flush(s.w) }
func (s *lineSink) close()        {}
