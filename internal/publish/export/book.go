package export

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/ninefold/internal/publish/print"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/internal/teach/words"
	"example.com/ninefold/rating"
)

// A bookSink gathers the puzzles, and prints them at the end. A plan gives a
// book with a chapter for each quota. Without one, or with dates, it is a booklet.
type bookSink struct {
	x     *exporter
	out   *outputFile
	press *print.Press
	book  print.Book
}

func openBook(_ context.Context, x *exporter, out *outputFile) (sink, error) {
	press, err := print.NewPress(x.Book)
	s := &bookSink{x: x, out: out, press: press}
	if len(x.chapters) == 0 || x.dated {
		s.book = print.Book{Booklet: true, Chapters: make([]print.Chapter, 1)}
		return s, err
	}
	for _, c := range x.chapters {
		s.book.Chapters = append(s.book.Chapters, print.Chapter{Name: c.printedName()})
	}
	return s, err
}

// printedName returns "" for a quota that a book should call by its band.
func (c chapter) printedName() string {
	if !c.named {
		return ""
	}
	return c.name
}

func (s *bookSink) add(e *entry) error {
	item, chapter := print.Item{Graded: e.Graded, Date: e.date, Hint: e.hint}, &s.book.Chapters[0]
	if len(s.x.chapters) > 0 {
		item.Label = s.x.chapters[e.quota].printedName()
	}
	if !s.book.Booklet {
		chapter = &s.book.Chapters[e.quota]
	}
	chapter.Items = append(chapter.Items, item)
	return nil
}

func (s *bookSink) finish(ctx context.Context) error {
	pages, err := s.press.PDF(ctx, s.out, s.book)
	if err != nil {
		return err
	}
	s.x.notef("note: the PDF has %s", humanize.Plural(pages, "page"))
	if fewest, most := s.press.PageRange(); pages < fewest && !s.book.Booklet || pages > most {
		s.x.notef("warning: that is outside the %d to %d pages that Amazon KDP prints at this size", fewest, most)
	}
	return nil
}

func (s *bookSink) prepare(ctx context.Context, t *tracer, e *entry) error {
	if s.press.WantsTags() && !e.Tagged() {
		if err := e.Tag(ctx, &t.solver); err != nil {
			return err
		}
	}
	if !s.press.WantsHint(e.Band()) {
		return nil
	}
	start := catalog.Start(e.Puzzle, &e.Solution)
	path, err := t.humanPath(ctx, start, paths.Simple)
	if err != nil {
		return fmt.Errorf("the hint for puzzle %d: %w", e.number, err)
	}
	e.hint = hintFor(start, path)
	return nil
}

// longestHint is about a page of a book, in characters.
const longestHint = 3000

// hintFor returns the way to the key step, which is the first of the path's hardest
// technique. If that way is too long to print, the key is the last step before it
// whose way is not, and at least the first that takes any telling.
func hintFor(start catalog.Position, path []catalog.Step) (hint []print.HintStep) {
	key := 0
	for i := range path {
		if path[i].Technique > path[key].Technique {
			key = i
		}
	}
	for i := range path[:min(key+1, len(path))] {
		if i < key && goesWithoutSaying(&path[i]) {
			continue
		}
		way, length := wayTo(start, path[:i+1]), 0
		for _, step := range way {
			length += len(step.Sentence)
		}
		if length > longestHint && hint != nil {
			break
		}
		hint = way
	}
	return hint
}

// goesWithoutSaying reports whether a step is a single, or else easy.
func goesWithoutSaying(s *catalog.Step) bool {
	return s.Technique == catalog.NakedSingle || s.Technique.Band() == rating.Easy
}

// wayTo tells all that a reader needs to follow the last step of a path. It leaves
// out only the steps that go without saying, unless one removed a candidate that
// a later argument relies on.
func wayTo(position catalog.Position, path []catalog.Step) (hint []print.HintStep) {
	positions := make([]catalog.Position, len(path))
	for i := range path {
		positions[i] = position
		position.Apply(&path[i])
	}
	relied := map[catalog.Candidate]bool{}
	for i := range slices.Backward(path) {
		s, before := &path[i], &positions[i]
		isNeeded := slices.ContainsFunc(s.Eliminations, func(x catalog.Candidate) bool { return relied[x] })
		if i < len(path)-1 && goesWithoutSaying(s) && !isNeeded {
			continue
		}
		account := words.Plain(before, s)
		for _, x := range account.Recalled {
			relied[x] = true
		}
		placement, moves := s.Moves(before.Rules)
		if placement != "" {
			moves = append([]string{placement}, moves...)
		}
		hint = append(hint, print.HintStep{
			Technique: s.Technique, Name: account.Name, Filled: before.Filled(&before.Grid),
			Sentence: strings.Join(slices.Concat(account.Why, account.Then), " "), Moves: strings.Join(moves, ", "),
		})
	}
	slices.Reverse(hint)
	return hint
}
