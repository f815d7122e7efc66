package rate

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/puzzlefile/records"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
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
		if err := p.printOne(j.puzzles.Place(i), &j.puzzles.Grids[i], &j.results[i]); err != nil {
			return err
		}
	}
	return p.finish()
}

func (p *printer) printOne(place puzzlefile.Place, puzzle *grid.Grid, r *result) error {
	switch {
	case r.fault != nil:
		p.refused++
		return p.note("%v: %v\n", place, r.fault)
	case p.forum:
		p.forumLine(puzzle, &r.rating)
	case r.rating.Exact:
		p.exact(puzzle, &r.rating)
	default:
		p.bound(puzzle, &r.rating)
	}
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

func (p *printer) exact(puzzle *grid.Grid, r *rating.Rating) {
	p.out.Grid(puzzle).Number(r.ER.String()).Number(r.EP.String()).Number(r.ED.String()).
		String(r.Band().String()).String(r.Technique.String()).Int(r.Effort).Bool(true).End()
}

func (p *printer) forumLine(puzzle *grid.Grid, r *rating.Rating) {
	var scores []string
	for _, score := range []rating.Score{r.ER, r.EP, r.ED} {
		if r.Exact || score < r.ER {
			scores = append(scores, score.String())
		} else {
			scores = append(scores, atLeast+score.String())
		}
	}
	p.out.Grid(puzzle).String("ED=" + strings.Join(scores, "/")).End()
}

// bound prints a rating that was cut short. EP and ED are settled if they are
// below ER, and the band is if there is none above it.
func (p *printer) bound(puzzle *grid.Grid, r *rating.Rating) {
	p.out.Grid(puzzle)
	for _, score := range []rating.Score{r.ER, r.EP, r.ED} {
		if score < r.ER {
			p.out.Number(score.String())
		} else {
			p.out.String(atLeast + score.String())
		}
	}
	band := r.Band().String()
	if r.Band() < rating.Extreme {
		band = atLeast + band
	}
	p.out.String(band).String(r.Technique.String()).String(atLeast + strconv.Itoa(r.Effort)).Bool(false).End()
}
