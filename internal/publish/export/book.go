package export

import (
	"context"
	"fmt"
	"strings"

	"example.com/ninefold/internal/publish/print"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
)

// A bookSink gathers the puzzles, and prints them at the end. A plan gives a
// book with a chapter for each quota. Without one, or with dates, it is a booklet.
type bookSink struct {
	out    *outputFile
	press  *print.Press
	quotas []Quota
	book   print.Book
}

func openBook(_ context.Context, x *exporter, out *outputFile) (sink, error) {
	press, err := print.NewPress(x.Book)
	s := &bookSink{out: out, press: press, quotas: x.Quotas}
	if len(x.Quotas) == 0 || !x.Start.IsZero() {
		s.book = print.Book{Booklet: true, Chapters: make([]print.Chapter, 1)}
		return s, err
	}
	for _, quota := range x.Quotas {
		s.book.Chapters = append(s.book.Chapters, print.Chapter{Name: quota.printedName()})
	}
	return s, err
}

// printedName returns "" for a quota that a book should call by its band.
func (q *Quota) printedName() string {
	if !q.Named {
		return ""
	}
	return q.Name
}

func (e *entry) printed() print.Puzzle {
	return print.Puzzle{
		Givens: *e.Puzzle.Givens.Classic(), Solution: *e.Solution.Classic(), ID: e.ID, Rating: e.Rating, Date: e.date, Hint: e.hint,
	}
}

func (s *bookSink) add(e *entry) error {
	puzzle, chapter := e.printed(), &s.book.Chapters[0]
	if len(s.quotas) > 0 {
		puzzle.Label = s.quotas[e.quota].printedName()
	}
	if !s.book.Booklet {
		chapter = &s.book.Chapters[e.quota]
	}
	chapter.Puzzles = append(chapter.Puzzles, puzzle)
	return nil
}

func (s *bookSink) finish(ctx context.Context) (err error) {
	s.out.Pages, err = s.press.PDF(ctx, s.out, s.book)
	return err
}

// prepare finds the key step: the first of the hardest technique on the simple path.
func (s *bookSink) prepare(ctx context.Context, t *tracer, e *entry) error {
	if !s.press.WantsHint(&e.Rating) {
		return nil
	}
	position := catalog.Start(*e.Puzzle.Givens.Classic(), *e.Solution.Classic())
	path, err := t.humanPath(ctx, position, paths.Simple)
	if err != nil {
		return fmt.Errorf("the hint for puzzle %d: %w", e.number, err)
	}
	key := 0
	for i := range path {
		if path[i].Technique > path[key].Technique {
			key = i
		}
	}
	for i := range path[:key] {
		position.Apply(&path[i])
	}
	if len(path) > 0 {
		e.hint = hintFor(&position, &path[key])
	}
	return nil
}

// longestArgument is about eight lines of a book. A longer one gives way to
// where to look, and the move.
const longestArgument = 600

func hintFor(position *catalog.Position, s *catalog.Step) *print.Hint {
	account := catalog.Words(position, s)
	sentence := strings.Join(account.Why, " ") + " " + strings.Join(account.Then, " ")
	if len(sentence) > longestArgument {
		sentence = account.Look + " " + account.Then[len(account.Then)-1]
	}
	placement, moves := s.Moves()
	if placement != "" {
		moves = append([]string{placement}, moves...)
	}
	return &print.Hint{
		Technique: s.Technique, Name: account.Name, Filled: position.Grid.Clues(),
		Sentence: sentence, Moves: strings.Join(moves, ", "),
	}
}
