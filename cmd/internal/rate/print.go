package rate

import (
	"fmt"
	"io"
	"strconv"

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
	refused        int
}

func newPrinter(stdout, stderr io.Writer, format records.Format) *printer {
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
		var err error
		switch r := &j.results[i]; {
		case r.fault != nil:
			p.refused++
			err = p.note("%v: %v\n", j.puzzles.Place(i), r.fault)
		case r.rating.Exact:
			p.exact(&j.puzzles.Grids[i], &r.rating)
		default:
			p.bound(&j.puzzles.Grids[i], &r.rating)
			err = p.note("%v: rated at least %v: the budget ran out; a larger --budget goes further\n", j.puzzles.Place(i), r.rating.ER)
		}
		if err != nil {
			return err
		}
	}
	return p.finish()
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
