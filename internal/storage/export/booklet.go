package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"example.com/ninefold/internal/storage/print"
	"example.com/ninefold/internal/storage/schema"
)

// A bookletSink gathers the puzzles, to print them from the easiest.
type bookletSink struct {
	ctx     context.Context
	file    io.Writer
	layout  print.Layout
	puzzles []schema.Puzzle
}

func (s *bookletSink) add(e *entry) error {
	if len(s.puzzles) == print.MaxPuzzles {
		return fmt.Errorf("a booklet holds at most %d puzzles: choose fewer with a count or other filters", print.MaxPuzzles)
	}
	s.puzzles = append(s.puzzles, e.Puzzle)
	return nil
}

func (s *bookletSink) finish() error {
	if len(s.puzzles) == 0 {
		return errors.New("no puzzle matches, and a booklet needs at least one")
	}
	slices.SortStableFunc(s.puzzles, func(a, b schema.Puzzle) int { return cmp.Compare(a.Rating.ER, b.Rating.ER) })
	return print.Write(s.ctx, s.file, s.puzzles, s.layout)
}

func (s *bookletSink) close() {}
