package print

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"example.com/ninefold/internal/teach/catalog"
)

// A page is planned first and drawn later, when every page has its number.
type page struct {
	section string // for the running head, which a page with none lacks
	folio   bool   // it shows its number
	draw    []func(s *sheet, body box)
}

// An entry is a puzzle and its places in the book.
type entry struct {
	*Item
	number                 int
	hintPage, solutionPage int
}

// A heading is a line of the table of contents.
type heading struct {
	name string
	page int
}

// A composition is a book that is broken into pages.
type composition struct {
	*Press
	gutter   float64
	booklet  bool
	pages    []*page
	entries  []*entry
	contents []heading
	taught   map[catalog.Technique]bool // by the lessons so far
}

// compose breaks a book into pages. The gutter depends on their number, and
// their number on the gutter, so it tries each binding from the thinnest.
func (p *Press) compose(book Book) (c *composition, err error) {
	for _, binding := range bindings {
		c = &composition{Press: p, gutter: binding.gutter, booklet: book.Booklet || p.noFrontMatter}
		if err := c.addBook(book.Chapters); err != nil {
			return nil, err
		}
		if len(c.pages) <= binding.mostPages {
			break
		}
	}
	return c, nil
}

func (c *composition) addBook(chapters []Chapter) error {
	var parts [][]*entry
	for _, chapter := range chapters {
		first := len(c.entries)
		for i := range chapter.Items {
			c.entries = append(c.entries, &entry{Item: &chapter.Items[i], number: len(c.entries) + 1})
		}
		parts = append(parts, c.entries[first:])
	}
	if len(c.entries) == 0 {
		return errors.New("no puzzle matches, and a book needs at least one")
	}
	if !c.booklet {
		if err := c.addFrontMatter(len(chapters)); err != nil {
			return err
		}
	}
	c.taught = map[catalog.Technique]bool{}
	for i, entries := range parts {
		puzzles, err := c.arrangePuzzles(entries)
		if err != nil {
			return err
		}
		name := cmp.Or(chapters[i].Name, c.sharedName(entries))
		f := c.openSection(name, c.numbers(entries), i+1)
		if slices.ContainsFunc(c.entries, isVariant) {
			f.addRulesOf(entries)
		}
		if c.lessons {
			f.addLessons(entries)
		}
		c.addGrids(name, entries, puzzles, c.drawPuzzleEntry)
	}
	c.addHints()
	if err := c.addSolutions(parts); err != nil {
		return err
	}
	if !c.booklet {
		c.finishLeaf()
	}
	return nil
}

func isVariant(e *entry) bool { return !e.Puzzle.IsClassic() }

// addSolutions lets chapters whose solutions are arranged alike share pages.
func (c *composition) addSolutions(chapters [][]*entry) error {
	var waiting []*entry
	var current arrangement
	flush := func() {
		for i, e := range waiting {
			e.solutionPage = len(c.pages) + 1 + i/current.count()
		}
		if len(waiting) > 0 {
			c.addGrids(c.say(wordSolutions), waiting, current, c.drawSolutionEntry)
		}
		waiting = nil
	}
	c.openSection(c.say(wordSolutions), "", 0)
	for _, entries := range chapters {
		a, err := c.arrangeSolutions(entries)
		if err != nil {
			return err
		}
		if a != current {
			flush()
		}
		current, waiting = a, append(waiting, entries...)
	}
	flush()
	return nil
}

// sharedName names a chapter by what its puzzles have in common.
func (c *composition) sharedName(entries []*entry) string {
	if c.booklet || len(entries) == 0 {
		return c.say(wordPuzzles)
	}
	kind := func(e *entry) string { return c.kindName(e.Puzzle.Kind()) }
	shares := func(trait func(*entry) string) bool {
		return !slices.ContainsFunc(entries, func(e *entry) bool { return trait(e) != trait(entries[0]) })
	}
	switch {
	case shares(c.grade):
		return c.grade(entries[0])
	case shares(kind) && slices.ContainsFunc(c.entries, isVariant):
		return kind(entries[0])
	}
	return c.say(wordPuzzles)
}

// numbers returns the range of a chapter: "Puzzles 1–40".
func (c *composition) numbers(entries []*entry) string {
	if len(entries) < 2 {
		return ""
	}
	first, last := entries[0].number, entries[len(entries)-1].number
	return c.say(wordPuzzles) + " " + strconv.Itoa(first) + c.dash() + strconv.Itoa(last)
}

func (c *composition) dash() string {
	if c.regular.letter('–').glyph == 0 {
		return "-"
	}
	return "–"
}

func (c *composition) addPage(p page) *page {
	c.pages = append(c.pages, &p)
	return &p
}

// finishLeaf adds a blank page if need be, so that the next is a right-hand one.
func (c *composition) finishLeaf() {
	if len(c.pages)%2 == 1 {
		c.addPage(page{})
	}
}

// listNextPage puts the next page into the table of contents.
func (c *composition) listNextPage(name string) {
	c.contents = append(c.contents, heading{name: name, page: len(c.pages) + 1})
}

// openSection starts a chapter, or the solutions as chapter 0. In a book, it
// opens on a right-hand page. Text in the flow comes before its grids.
func (c *composition) openSection(name, note string, chapter int) *flow {
	f := &flow{composition: c, section: name}
	if c.booklet {
		c.listNextPage(name)
		return f
	}
	c.finishLeaf()
	c.listNextPage(name)
	f.page = c.addPage(page{folio: true})
	f.page.add(func(s *sheet, body box) { c.drawOpening(s, body, name, note, chapter) })
	f.used = c.drawOpening(&sheet{}, c.body(1), name, note, chapter) - c.body(1).y
	return f
}

func (p *page) add(draw func(s *sheet, body box)) { p.draw = append(p.draw, draw) }

func (c *composition) addGrids(section string, entries []*entry, a arrangement, draw func(*sheet, square, *entry)) {
	for some := range slices.Chunk(entries, a.count()) {
		c.addPage(page{section: section, folio: true}).add(func(s *sheet, body box) {
			for i, e := range some {
				draw(s, a.square(body, i, e.Puzzle.Rules), e)
			}
		})
	}
}

func (c *composition) headStyle() style { return c.styled(c.regular, 9) }

// typeArea is the part of a page inside the margins. Page 1 is a right-hand
// page, with the spine on its left.
func (c *composition) typeArea(number int) box {
	margin := c.paper.margin()
	area := box{x: margin, y: margin, width: c.paper.width - 2*margin - c.gutter, height: c.paper.height - 2*margin}
	if number%2 == 1 {
		area.x += c.gutter
	}
	return area
}

// body is the part of the type area between the running head and the page number.
func (c *composition) body(number int) box {
	area, size := c.typeArea(number), c.headStyle().size
	head, foot := 1.5*size+12, size+10
	area.y += head
	area.height -= head + foot
	return area
}

// drawPage draws the page of that number.
func (c *composition) drawPage(number int) *sheet {
	s, p := &sheet{}, c.pages[number-1]
	area, style := c.typeArea(number), c.headStyle()
	outerX, outer, innerX, inner := area.right(), right, area.x, left
	if number%2 == 0 {
		outerX, outer, innerX, inner = innerX, inner, outerX, outer
	}
	if p.section != "" {
		baseline, bold := area.y+style.size, c.styled(c.bold, 9)
		section := bold.clip(p.section, area.width)
		s.text(bold, outerX, baseline, outer, section)
		// A book leaves out a title that does not fit. A booklet cuts it short,
		// having no title page.
		room := area.width - bold.width(section) - 2*style.size
		title := style.shrunk(c.title, room, c.leastType())
		if title.fits(c.title, room) || c.booklet && room > area.width/3 {
			s.text(title, innerX, baseline, inner, title.clip(c.title, room))
		}
		s.rule(area.x, baseline+style.size/2, area.width, thinnestLine)
	}
	for _, draw := range p.draw {
		draw(s, c.body(number))
	}
	if p.folio {
		s.text(style, outerX, area.bottom()-style.size/4, outer, strconv.Itoa(number))
	}
	return s
}

// grade returns a puzzle's band, and its kind unless that is classic.
func (c *composition) grade(e *entry) string {
	if isVariant(e) {
		return c.kindName(e.Puzzle.Kind()) + ", " + c.say(word(e.Band().String()))
	}
	return c.say(word(e.Band().String()))
}

// level returns what a puzzle's heading calls it. A series has no chapters to
// tell its kinds apart.
func (c *composition) level(e *entry) string {
	if e.Label != "" && isVariant(e) && !e.Date.IsZero() {
		return e.Label + ", " + c.kindName(e.Puzzle.Kind())
	}
	return cmp.Or(e.Label, c.grade(e))
}
