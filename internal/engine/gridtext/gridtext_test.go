package gridtext

import (
	"testing"

	"example.com/ninefold/solver/grid"
)

func TestEveryByteInEveryCellIsReadAsParseReadsIt(t *testing.T) {
	base := [grid.Cells]byte([]byte("..6.42.51..56.....91...5...79.8342.....29...........8..4.3.............26.7..1..4"))
	for cell := range base {
		for char := range 256 {
			line := base
			line[cell] = byte(char)
			want, err := grid.Parse(string(line[:]))
			for _, decode := range []func(*grid.Grid, *[grid.Cells]byte) bool{Decode, decodePortable} {
				var got grid.Grid
				if ok := decode(&got, &line); ok != (err == nil) || ok && got != want {
					t.Fatalf("%q: got %v, %v", line, got, ok)
				}
			}
			encodePortable(&line, &want)
			if got := string(Append([]byte("x"), &want)); got != "x"+want.String() || string(line[:]) != want.String() {
				t.Fatalf("%v was written as %q and %q", want, got, line)
			}
		}
	}
}
