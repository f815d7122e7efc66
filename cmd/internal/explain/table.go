package explain

import (
	"io"
	"strings"

	"example.com/ninefold/internal/puzzlefile/records"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/words"
)

var columns = []string{"puzzle", "step", "rating", "technique", "placement", "eliminations", "pattern"}

func header(out io.Writer, format records.Format) error {
	e := records.NewEncoder(format, columns...)
	e.Header()
	return e.Flush(out)
}

// table writes TSV or CSV. A path that stops short ends with a record of the
// step that is missing, so that it cannot be taken for a whole one.
func (l *listing) table(out io.Writer, format records.Format) error {
	e, text := records.NewEncoder(format, columns...), l.start.Puzzle().String()
	l.each(func(number int, p *catalog.Position, s *catalog.Step) {
		placement, eliminations := s.Moves(p.Rules)
		score := ""
		if s.Score != 0 {
			score = s.Score.String()
		}
		e.String(text).Int(number).Number(score).String(s.Technique.String()).
			String(placement).String(strings.Join(eliminations, " ")).String(words.PatternOf(p, s)).End()
	})
	if l.shortfall != "" {
		e.String(text).Int(len(l.steps) + 1).String("").String(catalog.Unknown.String()).
			String("").String("").String("").End()
	}
	return e.Flush(out)
}
