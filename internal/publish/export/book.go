package export

import (
	"context"
	"fmt"

	"example.com/ninefold/internal/publish/print"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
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
