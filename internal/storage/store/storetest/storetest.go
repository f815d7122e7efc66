// Package storetest makes corpora for tests and benchmarks.
package storetest

import (
	"encoding/binary"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// Night is when the runs of [Add] start.
var Night = time.Date(2026, time.March, 1, 2, 0, 0, 0, time.UTC)

// Must fails the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Real returns perBand true rows for each band, from the rater's test puzzles.
func Real(t testing.TB, perBand int) []schema.Row {
	t.Helper()
	var puzzles []schema.Row
	rater, simple, taken := rating.New(), new(paths.Solver), map[rating.Band]int{}
	for _, line := range testenv.Lines(t, filepath.Join(testenv.Root(t), "rating", "testdata", "ladder.tsv"))[1:] {
		fields := strings.Split(line, "\t")
		er, err := rating.ParseScore(fields[1])
		Must(t, err)
		taken[er.Band()]++
		if taken[er.Band()] > perBand {
			continue
		}
		var p schema.Row
		p.Puzzle, err = puzzle.Parse(fields[0])
		Must(t, err)
		*p.Solution.Classic(), err = solver.Unique(*p.Puzzle.Givens.Classic())
		Must(t, err)
		p.Rating, err = rater.Rate(t.Context(), *p.Puzzle.Givens.Classic(), rating.Options{})
		Must(t, err)
		Must(t, p.Tag(t.Context(), simple))
		p.ID, p.Symmetry = p.Puzzle.ID(), p.Puzzle.Symmetry()
		puzzles = append(puzzles, p)
	}
	return puzzles
}

// Synthetic returns rows first to first+n-1 of an endless list. They have the
// size and variety of real rows, but are no Sudoku. Row i is of band i%5, and
// uses a jellyfish if i%1000 is 3. Its simple path uses a skyscraper if it is hard.
func Synthetic(first, n int) []schema.Row {
	hardest := [...]rating.Technique{
		rating.HiddenSingle, rating.NakedSingle, rating.XWing, rating.UniqueRectangle, rating.ForcingChain,
	}
	puzzles := make([]schema.Row, n)
	for i := range puzzles {
		p, number := &puzzles[i], first+i
		p.Puzzle.Rules = puzzle.Classic
		random := rand.New(rand.NewPCG(uint64(number), 1))
		binary.BigEndian.PutUint64(p.ID[:], random.Uint64())
		binary.BigEndian.PutUint64(p.ID[8:], random.Uint64())
		for c := range *p.Solution.Classic() {
			p.Solution[c] = grid.Digit(1 + random.IntN(9))
			if random.IntN(3) == 0 {
				p.Puzzle.Givens[c] = p.Solution[c]
			}
		}
		r := &p.Rating
		r.Counts[rating.HiddenSingle] = 50
		for _, r.Technique = range hardest[:1+number%5] {
			r.Counts[r.Technique]++
		}
		if number%1000 == 3 {
			r.Technique, r.Counts[rating.Jellyfish] = rating.Jellyfish, 1
		}
		r.ER, _ = r.Technique.Range()
		r.EP, r.ED, r.Exact, r.Effort = 12, 12, true, 100+random.IntN(900)

		p.CatalogVersion, p.Tags.Hardest = catalog.Version, catalog.HiddenSingle
		p.Tags.Counts[catalog.HiddenSingle] = 50
		if r.Band() == rating.Hard {
			p.Tags.Hardest, p.Tags.Counts[catalog.Skyscraper] = catalog.Skyscraper, 1
		}
	}
	return puzzles
}

// Create makes a corpus of one run in a temporary folder, and returns its path.
func Create(t testing.TB, puzzles []schema.Row) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "corpus.db")
	Add(t, path, store.Run{Seed: 1<<64 - 1, Plan: "a plan", GeneratorVersion: 1}, puzzles)
	return path
}

// Add adds a finished run to the corpus at path, which it creates if need be.
func Add(t testing.TB, path string, run store.Run, puzzles []schema.Row) {
	t.Helper()
	w, err := store.OpenWriter(t.Context(), path)
	Must(t, err)
	defer func() { Must(t, w.Close()) }()
	run.RaterVersion = rating.Version
	if run.Started.IsZero() {
		run.Started = Night
	}
	run, err = w.StartRun(t.Context(), run)
	Must(t, err)
	for some := range slices.Chunk(puzzles, 50_000) {
		Commit(t, w, run, some)
	}
	Must(t, w.EndRun(run, store.Done, run.Started.Add(time.Minute)))
}

// Commit adds puzzles in one batch.
func Commit(t testing.TB, w *store.Writer, run store.Run, puzzles []schema.Row) {
	t.Helper()
	b, err := w.Begin(run)
	Must(t, err)
	defer b.Rollback()
	for i := range puzzles {
		if _, err := b.Add(&puzzles[i]); err != nil {
			t.Fatal(err)
		}
	}
	Must(t, b.Commit())
}

// Fixture copies a released file of corpus/testdata, such as "v1.db", to a
// temporary folder, and returns the path of the copy.
func Fixture(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(testenv.Root(t), "corpus", "testdata", name))
	Must(t, err)
	path := filepath.Join(t.TempDir(), name)
	Must(t, os.WriteFile(path, data, 0o666))
	return path
}

// Open opens a corpus for reading until the test ends.
func Open(t testing.TB, path string) *store.Store {
	t.Helper()
	s, err := store.Open(t.Context(), path)
	Must(t, err)
	t.Cleanup(func() { Must(t, s.Close()) })
	return s
}

// All returns the puzzles that a filter selects.
func All(t testing.TB, s *store.Store, f store.Filter) []schema.Row {
	t.Helper()
	var puzzles []schema.Row
	for p, err := range s.Puzzles(t.Context(), f) {
		Must(t, err)
		puzzles = append(puzzles, p)
	}
	return puzzles
}
