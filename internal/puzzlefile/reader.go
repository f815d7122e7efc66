package puzzlefile

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"example.com/ninefold/internal/engine/gridtext"
	"example.com/ninefold/internal/puzzlefile/form"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// A reader reads one stream. It takes the findings in order, drops the solution
// that follows a puzzle, checks the rules, and numbers what is left.
type reader struct {
	*walk
	file string
	in   *buffer
	// paused, if not nil, is called when the input has been silent for longWait.
	paused func()
	// stopped is set when the rest of the stream is not to be read.
	stopped bool

	started bool // there has been a puzzle or a fault
	puzzles int  // so far, damaged ones included
	offset  int  // what the indexes of a numbered file add to puzzles
	// previous is the last puzzle while its solution may still follow, or has no rules.
	previous puzzle.Puzzle
	// held are the records that wait for what comes next: the last for rules that
	// may follow it, and short lines to show whether the file is one of 9x9 puzzles.
	held []Record
	// hasClassic is set once it is, and hasSmall once it is not.
	hasClassic, hasSmall bool

	// stated are the rules that a title or a statement has given the puzzles to come.
	stated []Column

	roles      map[string]role // of the names seen
	decoder    *json.Decoder   // of decoded
	decoded    strings.Reader
	kinds      func(puzzle.Kind) bool
	leftOut    int
	notedMarks bool
}

// mostHeld is how many lines of 16, 36 or 64 cells, with no 9x9 puzzle among them,
// make a file one of small puzzles.
const mostHeld = 100

// errEmpty is behind the fault of a file with nothing in it.
var errEmpty = errors.New("empty file")

func newReader(w *walk, file string) *reader {
	return &reader{walk: w, file: file, roles: map[string]role{}, kinds: w.Kinds}
}

func (r *reader) read(s stream) {
	fault := s.fault
	if fault == nil {
		fault = r.readStream(s)
	}
	switch {
	case fault != nil:
		r.fault(0, fault)
	case !r.started && r.Format != Auto:
		r.fault(0, form.Faultf(form.NoPuzzles, "no puzzles found in the format %s", r.Format))
	case !r.started:
		r.fault(0, form.Faultf(form.NoPuzzles, "no puzzles found"))
	}
	r.release()
	r.flush()
	r.noteLeftOut()
}

// going reports whether to read on. Input that was interrupted only seems to end,
// and may end anywhere.
func (r *reader) going() bool { return !r.stopped && r.ctx.Err() == nil }

// waiting answers the puzzles so far, when the input keeps the reader waiting.
func (r *reader) waiting(long bool) {
	if long && r.paused != nil {
		r.paused()
	}
	if long || len(r.held) == 1 && !r.held[0].Short && len(r.in.unread()) == 0 {
		r.release()
	}
	r.flush()
	if r.Idle != nil && r.going() {
		r.fail(r.Idle())
	}
}

func (r *reader) fault(line int, fault *Fault) { r.add(recordAt(line, form.Finding{Fault: fault})) }

// abandon reports a fault past which the reader cannot find its way.
func (r *reader) abandon(line int, fault *Fault) {
	r.fault(line, form.Faultf(fault.Cause, "%s; the rest of the file is not read", fault.Text))
	r.stopped = true
}

// add numbers a puzzle or a fault and holds it, unless it is the solution of the puzzle
// before. It releases those that no longer need to wait.
func (r *reader) add(record *Record) {
	if record.Fault == nil && r.Answers != "" && record.Columns == nil && !r.stopped {
		r.stopped = true
		record.Line, record.Fault = 0, form.Faultf(form.BadValue, "this is no table with a column named %s", r.Answers)
	} else if r.stopped && record.Fault == nil {
		return
	}
	isFull := record.IsFull()
	if isFull && !record.Certain && r.previous.Rules != nil && record.Puzzle.Rules.Side() == r.previous.Rules.Side() &&
		r.previous.SolvedBy(&record.Puzzle.Givens) {
		r.previous.Rules = nil
		return
	}
	r.previous.Rules = nil
	if record.Fault == nil && !isFull {
		r.previous = record.Puzzle
	}
	r.hasClassic = r.hasClassic || record.Fault == nil && record.Puzzle.IsClassic()
	if len(r.held) > 0 && (r.hasClassic || !r.held[0].Short || len(r.held) == mostHeld) {
		r.release()
	}
	record.Short = record.Short && (!r.hasSmall || r.hasClassic)
	record.File, record.Number, r.started = r.file, r.puzzles+r.offset, true
	if record.IsPuzzle() {
		r.puzzles++
	}
	if record.Fault == nil && !record.Puzzle.Rules.IsPlain() {
		r.stated = nil // The file gives each puzzle its own.
	}
	record.stated = r.stated
	r.held = append(r.held, *record)
}

func (r *reader) release() {
	for i := range r.held {
		r.deliver(&r.held[i])
	}
	r.held = r.held[:0]
}

func (r *reader) deliver(record *Record) {
	if r.ctx.Err() != nil {
		return
	}
	if record.Fault == nil && record.Short {
		r.hasSmall = !r.hasClassic
		if r.hasClassic {
			record.Fault = form.Faultf(form.Length, "%d cells found, 81 needed; among 9x9 puzzles, a small one needs its .Shape",
				len(record.Puzzle.Rules.Cells()))
		}
	}
	if record.stated != nil && record.Fault == nil && record.Puzzle.Rules.IsPlain() {
		record.AddRules(record.stated)
	}
	record.HasGrid = record.Fault == nil
	var clash error
	if record.HasGrid && !record.Puzzle.IsClassic() {
		clash = record.Puzzle.Check()
	} else if record.HasGrid && !r.SkipRules && !record.Solved {
		clash = record.Puzzle.Givens.Classic().Check()
	}
	if clash != nil {
		record.Fault = &Fault{Cause: form.Duplicate, Text: clash.Error()}
	}
	r.hand(record)
}

// takePlainLines is the fast path. It takes the lines at hand that are exactly 81
// cells with '.' or '0' blanks straight into the batch, and never reads or
// allocates. It leaves the last, which a map of regions may follow.
func (r *reader) takePlainLines() {
	const size = grid.Cells + 1
	var next grid.Grid
	if !r.isPlainLine(r.in.unread(), &next) || r.use == nil || r.kinds != nil && !r.kinds(puzzle.Kind{}) ||
		r.stated != nil && form.AreRules(r.stated) {
		return
	}
	r.hasClassic = true
	r.release()
	for b, goesOn := &r.batch, true; goesOn && r.going(); {
		if b.Len() == r.size || b.Variants != nil || b.File != r.file {
			r.flush()
			b.File = r.file
		}
		first, rest := b.Len(), r.in.unread()
		grids, n := b.Grids[first:r.size], 0
		for n < len(grids) && r.isPlainLine(rest[n*size:], &grids[n]) {
			n++
		}
		goesOn = r.isPlainLine(rest[n*size:], &next)
		if !goesOn {
			n--
		}
		b.Grids, b.Lines = b.Grids[:first+n], b.Lines[:first+n]
		for i := range n {
			b.Lines[first+i] = r.in.line + i
		}
		r.in.pos, r.in.line, r.puzzles = r.in.pos+n*size, r.in.line+n, r.puzzles+n
	}
}

// isPlainLine decodes the plain line that text starts with, if it does.
func (r *reader) isPlainLine(text []byte, g *grid.Grid) bool {
	if len(text) <= grid.Cells || text[grid.Cells] != '\n' ||
		!gridtext.Decode(g, (*[grid.Cells]byte)(text)) || !r.SkipRules && g.Check() != nil {
		return false
	}
	// A blank in the first row and one in the last show that this is neither a
	// solution nor a map of regions, in which 0 would name one region.
	return hasBlank(text) && hasBlank(text[grid.Cells-8:]) ||
		slices.Contains(g[:], 0) && !form.IsRegions(string(text[:grid.Cells]))
}

// hasBlank tests eight cells at once. Both blanks come before '1'.
func hasBlank(cells []byte) bool {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	return (binary.LittleEndian.Uint64(cells)-'1'*ones)&tops != 0
}
