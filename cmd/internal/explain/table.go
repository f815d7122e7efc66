package explain

import (
	"io"
	"strings"

	"example.com/ninefold/internal/puzzlefile/records"
	"example.com/ninefold/internal/teach/words"
	"example.com/ninefold/rating"
)

var columns = []string{"puzzle", "step", "rating", "technique", "placement", "eliminations", "pattern"}

func header(out io.Writer, format records.Format) error {
	e := records.NewEncoder(format, columns...)
	e.Header()
	return e.Flush(out)
}

// table writes TSV or CSV. A path that stops short ends with a record of the
// step that is missing, so that it cannot be taken for a whole one.
func (w *path) table(out io.Writer, format records.Format) error {
	e := records.NewEncoder(format, columns...)
	w.each(func(number int, p *rating.Position, s *rating.Step) {
		placement, eliminations := words.Moves(s)
		e.Grid(&w.puzzle).Int(number).Number(s.Score.String()).String(s.Technique.String()).
			String(placement).String(strings.Join(eliminations, " ")).String(words.PatternOf(p, s)).End()
	})
	if w.shortfall() != "" {
		e.Grid(&w.puzzle).Int(len(w.steps) + 1).String("").String(rating.Unknown.String()).String("").String("").String("").End()
	}
	return e.Flush(out)
}
