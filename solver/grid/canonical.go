package grid

import (
	"crypto/sha256"
	"encoding/hex"
	"math"
)

// An ID names a puzzle together with all its equivalents: the first half of
// the SHA-256 of the canonical form's text.
type ID [16]byte

// String returns the ID as 32 hex digits.
func (id ID) String() string { return hex.EncodeToString(id[:]) }

// ID returns the ID of g, which is the same in every corpus.
func (g Grid) ID() ID {
	sum := sha256.Sum256([]byte(g.Canonical().String()))
	return ID(sum[:len(ID{})])
}

// Canonical returns the one form that g shares with all its equivalents under
// relabelling, row, column, band and stack swaps, and transposition. For a
// grid that breaks no rule it is the least of them as a string, blanks lowest
// ("minlex").
func (g Grid) Canonical() Grid {
	// The form is built three cells at a time, keeping only the transformations
	// that are still tied for least.
	var lines lines
	for cell, digit := range &g {
		row, column := cell/9, cell%9
		digit = min(digit, mostLabel)
		lines[row][column], lines[transposed+column][row] = digit, digit
	}
	var scratch [2][96]transformation
	tied, spare := lines.firstRows(scratch[0][:0]), scratch[1][:0]
	var least Grid
	for at := range 27 {
		if at%3 == 0 && at > 0 {
			tied, spare = nextRows(spare[:0], tied, at%9 == 0), tied
		}
		next := leaders{tied: spare[:0], triple: math.MaxUint64}
		for i := range tied {
			next = next.arrange(&tied[i], at%3, &lines[tied[i].line&31])
		}
		tied, spare = next.tied, tied
		least[at*3] = Digit(next.triple >> 8)
		least[at*3+1] = Digit(next.triple >> 4 & mostLabel)
		least[at*3+2] = Digit(next.triple & mostLabel)
	}
	return least
}
