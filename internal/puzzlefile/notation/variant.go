package notation

import (
	"strings"

	"example.com/ninefold/solver/puzzle"
)

// FindVariant reads the one line of text of a puzzle that is not classic.
func FindVariant(text string) (Finding, bool) {
	word, _, _ := strings.Cut(strings.TrimSpace(text), " ")
	if !puzzle.IsNotation(word) && len(word) != 144 && len(word) != 256 {
		return Finding{}, false
	}
	p, candidates, err := puzzle.ParseMarked(word)
	if err != nil {
		return Faulty(BadValue, "%s", Printable(err.Error())), true
	}
	f := Finding{Variant: &p}
	if p.IsClassic() {
		f = Finding{Grid: *p.Givens.Classic()}
	}
	if candidates != nil {
		f.Marks = &Marks{Candidates: *candidates}
	}
	return f, true
}
