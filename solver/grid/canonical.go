package grid

import (
	"crypto/sha256"
	"encoding/hex"
	"sync"
)

// An ID names a puzzle together with all its equivalents: the first half of
// the SHA-256 of the canonical form's text.
type ID [16]byte

// String returns the ID as 32 hex digits.
func (id ID) String() string { return hex.EncodeToString(id[:]) }

// ID returns the ID of g, which is the same in every corpus.
func (g Grid) ID() ID {
	text := g.Canonical().text()
	sum := sha256.Sum256(text[:])
	return ID(sum[:len(ID{})])
}

// Canonical returns the one form that g shares with all its equivalents under
// relabelling, row, column, band and stack swaps, and transposition. For a
// grid that breaks no rule it is the least of them as a string, blanks lowest
// ("minlex").
func (g Grid) Canonical() Grid {
	m := minlexes.Get().(*minlex)
	defer minlexes.Put(m)
	m.load(&g)
	var least Grid
	for row := range 9 {
		if row == 0 {
			m.firstRow()
		} else {
			m.nextRow(row%3 == 0)
		}
		for column := range 9 {
			least[9*row+column] = Digit(m.row >> (4 * (8 - column)) & mostLabel)
		}
	}
	return least
}

var minlexes = sync.Pool{New: func() any { return new(minlex) }}
