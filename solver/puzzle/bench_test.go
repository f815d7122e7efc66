package puzzle_test

import (
	"strings"
	"testing"

	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/solver/puzzle"
)

func BenchmarkText(b *testing.B) {
	texts := map[string]string{}
	for _, row := range testenv.Lines(b, "testdata/solo.tsv") {
		fields := strings.Split(row, "\t")
		texts[fields[0]] = fields[3]
	}
	for _, kind := range []string{"4x4", "16x16", "diagonal", "jigsaw", "killer"} {
		p, _ := puzzle.Parse(texts[kind])
		b.Run("Parse/"+kind, func(b *testing.B) {
			for b.Loop() {
				_, _ = puzzle.Parse(texts[kind])
			}
		})
		b.Run("ID/"+kind, func(b *testing.B) {
			for b.Loop() {
				p.ID()
			}
		})
	}
}
