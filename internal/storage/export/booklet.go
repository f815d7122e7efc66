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
	layout  print.Settings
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
	press, err := print.NewPress(s.layout)
	if err != nil {
		return err
	}
	var chapter print.Chapter
	for _, p := range s.puzzles {
		chapter.Puzzles = append(chapter.Puzzles, print.Puzzle{Givens: p.Puzzle, Solution: p.Solution, ID: p.ID, Rating: p.Rating})
	}
	_, err = press.PDF(s.ctx, s.file, print.Book{Chapters: []print.Chapter{chapter}, Booklet: true})
	return err
}

func (s *bookletSink) close() {}
