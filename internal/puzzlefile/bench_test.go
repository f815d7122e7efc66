package puzzlefile

import (
	"bufio"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/ninefold/solver/grid"
)

func benchmarkFile(b *testing.B, text string) string {
	path := filepath.Join(b.TempDir(), "puzzles")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		b.Fatal(err)
	}
	return path
}

func perPuzzle(b *testing.B, puzzles int) {
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*puzzles), "ns/puzzle")
}

// BenchmarkRead reads files from the page cache, as solve does. The peer is the
// usual way to read plain lines in Go.
func BenchmarkRead(b *testing.B) {
	const puzzles = 20_000
	for _, stream := range streams {
		b.Run(stream.name, func(b *testing.B) {
			path := benchmarkFile(b, stream.head+strings.Repeat(stream.text, puzzles)+stream.tail)
			for b.Loop() {
				n := 0
				in := Input{Files: []string{path}, Stderr: os.Stderr, SkipRules: true}
				err := in.Batches(b.Context(), 512, func(batch *Batch) error {
					n += len(batch.Grids)
					return nil
				})
				if err != nil || n != puzzles {
					b.Fatal(n, err)
				}
			}
			perPuzzle(b, puzzles)
		})
	}
	b.Run("peer-bufio", func(b *testing.B) {
		path := benchmarkFile(b, strings.Repeat(p2+"\n", puzzles))
		for b.Loop() {
			file, err := os.Open(path)
			for lines := bufio.NewScanner(file); err == nil && lines.Scan(); {
				_, err = grid.Parse(lines.Text())
			}
			file.Close()
			if err != nil {
				b.Fatal(err)
			}
		}
		perPuzzle(b, puzzles)
	})
}
