package bench

import (
	"bytes"
	"context"
	"fmt"
)

// isolate points the verdict of a crash or a hang at the puzzle that causes it.
// The first one without an answer may be innocent, because the answers before
// the culprit's were still in a buffer, so this halves what is left.
func (h *harness) isolate(ctx context.Context, e *entrant, mode Mode, b batch, failed verdict) (verdict, error) {
	timeout := h.Timeout
	if failed.status == TimedOut { // Each step that hangs has to be waited out.
		timeout = min(timeout, max(timeout/10, 10*e.startUp))
	}
	from, to := failed.at, len(b.puzzles)
	for end := from + 1; from < to; end = (from + to + 1) / 2 {
		v, err := h.attempt(ctx, e, mode, b.slice(from, end), timeout)
		switch {
		case err != nil:
			return failed, err
		case v.status != failed.status:
			from = end
		case end == from+1:
			v.at, v.reason = from, failed.reason
			return v, nil
		default:
			to = end
		}
	}
	failed.reason += fmt.Sprintf(" (in a run of %d puzzles; none was found to fail alone)", len(b.puzzles))
	return failed, nil
}

// failure describes a verdict on this batch.
func (b batch) failure(v verdict) *Failure {
	p := b.sources[v.at]
	f := &Failure{
		Status: v.status, Reason: v.reason, Puzzle: b.puzzles[v.at].String(),
		Source: p.place(), Original: p.puzzle.String(), Output: v.excerpt(v.offending),
	}
	if v.offending < len(v.answers) && v.status == Wrong && v.answers[v.offending].hasGrid() {
		f.Answer = b.puzzles[v.at].Rules.Format(v.answers[v.offending].grid())
	}
	if v.stderr != "" {
		f.Reason += "; stderr: " + v.stderr
	}
	return f
}

// excerpt returns the lines of an answer. For one that is missing, it returns
// those that follow the last answer.
func (t *transcript) excerpt(index int) (lines []string) {
	const mostLines = 14 // a grid with its borders, and a count
	at := span{end: len(t.text)}
	if index < len(t.answers) {
		at = t.answers[index].span
	} else if len(t.answers) > 0 {
		at.start = t.answers[len(t.answers)-1].end
	}
	for line := range bytes.Lines(t.text[at.start:at.end]) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		if len(lines) == mostLines {
			return append(lines, "...")
		}
		lines = append(lines, printable(string(line)))
	}
	return lines
}
