package rate

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/puzzlefile/records"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// atLeast goes before a value that is only a lower bound, so that neither a
// person nor a script can take it for a rating.
const atLeast = ">="

type printer struct {
	stdout, stderr io.Writer
	out            *records.Encoder
	forum          bool
	refused        int
}

func newPrinter(stdout, stderr io.Writer, format records.Format) *printer {
	if format == Forum {
		return &printer{stdout: stdout, stderr: stderr, forum: true, out: records.NewEncoder(records.Text)}
	}
	out := records.NewEncoder(format, "puzzle", "er", "ep", "ed", "band", "technique", "effort", "er_exact")
	out.Header()
	return &printer{stdout: stdout, stderr: stderr, out: out}
}

// print writes out a finished job.
func (p *printer) print(j *job) error {
	if j.message != nil {
		return p.note("%s", j.message)
	}
	for i := range j.results {
		if err := p.printOne(j.puzzles.Place(i), j.puzzles.Puzzle(i), &j.results[i]); err != nil {
			return err
		}
	}
	return p.finish()
}

func (p *printer) printOne(place puzzlefile.Place, z puzzle.Puzzle, r *result) error {
	if r.fault == nil && p.forum && !z.IsClassic() {
		r.fault = fmt.Errorf("a puzzle of the kind %v has a band but no ER, so it needs another --format", z.Kind())
	}
	switch {
	case r.fault != nil:
		p.refused++
		return p.note("%v: %v\n", place, r.fault)
	case !z.IsClassic():
		return p.variant(place, z, &r.tags)
	}
	p.classic(z.Givens.Classic(), &r.rating)
	if !r.rating.Exact {
		return p.note("%v: rated at least %v: the budget ran out; a larger --budget goes further\n", place, r.rating.ER)
	}
	return nil
}

// finish writes what is pending, which for an empty input is the header.
func (p *printer) finish() error { return p.out.Flush(p.stdout) }

// note writes to stderr, after the records that came before it.
func (p *printer) note(format string, args ...any) error {
	err := p.finish()
	fmt.Fprintf(p.stderr, format, args...)
	return err
}

// variant prints a puzzle for which the scales of ER and effort are not defined.
func (p *printer) variant(place puzzlefile.Place, z puzzle.Puzzle, tags *paths.Tags) error {
	p.out.Puzzle(&z).Null().Null().Null().String(tags.Band().String()).String(tags.Hardest.String()).Null().Null().End()
	if tags.StopsShort() {
		return p.note("%v: the simple path stops short of the solution, which makes it extreme\n", place)
	}
	return nil
}

// classic prints a rating. If that was cut short, EP and ED are settled if they are
// below ER, and the band is if there is none above it.
func (p *printer) classic(g *grid.Grid, r *rating.Rating) {
	value := func(text string, isSettled bool) string {
		if r.Exact || isSettled {
			return text
		}
		return atLeast + text
	}
	er, ep, ed := value(r.ER.String(), false), value(r.EP.String(), r.EP < r.ER), value(r.ED.String(), r.ED < r.ER)
	p.out.Grid(g)
	if p.forum {
		p.out.String("ED=" + er + "/" + ep + "/" + ed).End()
		return
	}
	number := func(text string) {
		if strings.HasPrefix(text, atLeast) {
			p.out.String(text)
		} else {
			p.out.Number(text)
		}
	}
	number(er)
	number(ep)
	number(ed)
	p.out.String(value(r.Band().String(), r.Band() == rating.Extreme)).String(r.Technique.String())
	number(value(strconv.Itoa(r.Effort), false))
	p.out.Bool(r.Exact).End()
}
