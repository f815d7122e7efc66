package print

import (
	"errors"
	"strconv"
	"strings"

	"example.com/ninefold/solver/puzzle"
)

// example is the puzzle of the title page and the rules.
var example, _ = puzzle.Parse("96.7..4.8.1.6.9.733...5.....2.8.5.64..3...2..64.3.1.9.....1...215.2.7.3.2.9..8.47")

func (c *composition) proseStyle() style { return c.styled(c.regular, 10.5) }

// titleStyle is for the headings of pages, which stand out in large print too.
func (c *composition) titleStyle(size float64) style {
	style := c.styled(c.bold, size)
	style.size = max(style.size, 1.4*c.proseStyle().size)
	return style
}

// A flow sets blocks of text down a page, and adds a page when one is full.
type flow struct {
	*composition
	section string
	page    *page   // nil before the first text
	used    float64 // of the body's height
}

// startFlow opens a page with a heading.
func (c *composition) startFlow(name string) *flow {
	f := &flow{composition: c, section: name, page: c.addPage(page{folio: true})}
	style := c.titleStyle(20)
	f.paragraph(style, 0, name)
	f.used += style.size / 2
	return f
}

func (f *flow) room() float64 { return f.body(1).height - f.used }

// need turns the page unless it has that much room left, or is empty.
func (f *flow) need(height float64) {
	if f.page == nil || height > f.room() && f.used > 0 {
		f.page, f.used = f.addPage(page{section: f.section, folio: true}), 0
	}
}

// block takes the next so much height, and draws in it.
func (f *flow) block(height float64, draw func(s *sheet, place box)) {
	f.need(height)
	top := f.used
	f.used += height
	f.page.add(func(s *sheet, body box) {
		draw(s, box{x: body.x, y: body.y + top, width: body.width, height: height})
	})
}

// paragraph sets text, with a new paragraph at each line end.
func (f *flow) paragraph(style style, indent float64, text string) {
	for paragraph := range strings.Lines(text) {
		lines := style.wrap(paragraph, f.body(1).width-indent)
		for _, line := range lines {
			f.block(style.leading(), func(s *sheet, place box) {
				s.text(style, place.x+indent, place.y+style.size, left, line)
			})
		}
		if len(lines) > 0 {
			f.used += style.leading() / 2
		}
	}
}

// addFrontMatter adds the title page, its back, the contents and the rules.
func (c *composition) addFrontMatter(chapters int) error {
	c.addPage(page{}).add(c.drawTitlePage)
	if err := c.addCopyright(); err != nil {
		return err
	}
	c.addContents(chapters)
	if c.opensClassic() {
		c.addRules()
	}
	return nil
}

// opensClassic reports whether the front matter shows the classic puzzle and its
// rules. Otherwise it shows the first puzzle, and leaves rules to the chapters.
func (c *composition) opensClassic() bool { return !isVariant(c.entries[0]) }

// centred sets text in centred lines from y down, and returns where they end.
func centred(s *sheet, style style, body box, y float64, text string) float64 {
	for _, line := range style.wrapEvenly(text, body.width) {
		s.text(style, body.centre(), y+style.size, centre, line)
		y += 1.2 * style.size
	}
	return y
}

// display returns the largest style, up to the one given, in which text breaks
// no word and takes at most that height.
func (c *composition) display(style style, text string, width, height float64) style {
	for word := range strings.FieldsSeq(text) {
		style = style.shrunk(word, width, max(c.leastType(), style.size/2))
	}
	for style.size-1 >= c.leastType() && float64(len(style.wrap(text, width)))*1.2*style.size > height {
		style.size--
	}
	return style
}

func (c *composition) drawTitlePage(s *sheet, body box) {
	title := c.display(c.titleStyle(38), c.title, body.width, body.height/4)
	y := centred(s, title, body, body.y+body.height/10, c.title) + title.size/2
	s.rule(body.x+body.width/3, y, body.width/3, 2)
	subtitle := c.display(c.styled(c.regular, 15), c.subtitle, body.width, body.height/7)
	y = centred(s, subtitle, body, y+subtitle.size, c.subtitle)

	author := c.display(c.styled(c.bold, 14), c.author, body.width, body.height/10)
	authorTop := body.bottom() - float64(len(author.wrap(c.author, body.width)))*author.leading()
	centred(s, author, body, authorTop, c.author)
	if y > authorTop {
		s.err = errors.New("the title, the subtitle and the author do not fit on the title page")
	}

	side := min(0.62*body.width, 0.8*(authorTop-y))
	picture := c.entries[0].Puzzle
	q := square{x: body.centre() - side/2, y: y + (authorTop-y-side)/2, side: side, rules: picture.Rules}
	if c.opensClassic() || hasMarks(q.rules) && q.largestMark() < c.leastType() {
		picture, q.rules = example, example.Rules
	}
	if side <= gridGap {
		return
	}
	for b := 0; b < 9 && picture.IsClassic(); b += 2 {
		s.tints = append(s.tints, q.cells(b/3*3, b%3*3, 3, 3))
	}
	if q.digitSize() >= c.leastType() {
		c.drawGrid(s, q, &picture.Givens, nil, c.leastType())
	} else {
		s.frame(q)
	}
}

// addCopyright sets the notice at the foot of the title page's back.
func (c *composition) addCopyright() error {
	style := c.styled(c.regular, 8.5)
	var lines []string
	for paragraph := range strings.Lines(c.copyright) {
		wrapped := style.wrap(paragraph, c.body(1).width)
		if len(wrapped) == 0 {
			wrapped = []string{""}
		}
		lines = append(lines, wrapped...)
	}
	height := float64(len(lines)) * style.leading()
	if height > c.body(1).height {
		return errors.New("the copyright notice does not fit on a page")
	}
	c.addPage(page{}).add(func(s *sheet, body box) {
		for i, line := range lines {
			s.text(style, body.x, body.bottom()-height+float64(i)*style.leading()+style.size, left, line)
		}
	})
	return nil
}

// addContents leaves a line for each heading, which is known when it is drawn.
func (c *composition) addContents(chapters int) {
	headings := chapters + 1 // the solutions
	if c.opensClassic() {
		headings++
	}
	if c.hasHints() {
		headings++
	}
	f, style := c.startFlow(c.say(wordContents)), c.styled(c.regular, 12)
	for i := range headings {
		f.block(2.2*style.size, func(s *sheet, place box) {
			h, baseline := c.contents[i], place.y+1.4*style.size
			s.text(style, place.x, baseline, left, style.clip(h.name, place.width-4*style.size))
			s.text(style, place.right(), baseline, right, strconv.Itoa(h.page))
			s.rule(place.x, place.bottom()-thinnestLine, place.width, thinnestLine)
		})
	}
}

func (c *composition) addRules() {
	c.listNextPage(c.say(wordRulesTitle))
	f := c.startFlow(c.say(wordRulesTitle))
	f.paragraph(c.proseStyle(), 0, c.say(wordRules))

	const gap = 12
	body := c.body(1)
	smallest := square{rules: puzzle.Classic}
	for smallest.digitSize() < max(c.leastType(), comfortableSolutionDigit) && smallest.side < body.width {
		smallest.side++
	}
	f.need(smallest.side + gap)
	side := min(max(0.8*body.width, smallest.side), body.width, f.room()-gap)
	f.block(min(side+gap, f.room()), func(s *sheet, place box) {
		q := square{x: place.centre() - side/2, y: place.y + gap, side: side, rules: puzzle.Classic}
		s.tints = append(s.tints, q.cells(1, 0, 1, 9), q.cells(0, 1, 9, 1), q.cells(6, 6, 3, 3))
		c.drawGrid(s, q, &example.Givens, nil, 0)
	})
}

// drawOpening draws the page that opens a chapter, with the chapter's number in
// the middle of a box of the grid. It returns where that ends.
func (c *composition) drawOpening(s *sheet, body box, name, note string, chapter int) float64 {
	const weight = 2
	cell := min(body.width/9, body.height/12)
	x, y := body.centre()-1.5*cell, body.y+body.height/6
	for i := range 4 {
		offset, w := float64(i)*cell, thinnestLine
		if i%3 == 0 {
			w = weight
		}
		s.lines = append(s.lines,
			line{from: point{x + offset, y}, to: point{x + offset, y + 3*cell}, weight: w},
			line{from: point{x, y + offset}, to: point{x + 3*cell, y + offset}, weight: w})
	}
	for i := range 9 {
		// The solutions' box is full, and a chapter's has its middle cell.
		if chapter == 0 || i == 4 {
			s.tints = append(s.tints, box{x: x + float64(i%3)*cell, y: y + float64(i/3)*cell, width: cell, height: cell})
			number := strconv.Itoa(chapter)
			if chapter == 0 {
				number = strconv.Itoa(i + 1)
			}
			style := style{face: c.bold, size: 0.65 * cell}.shrunk(number, 0.85*cell, c.leastType())
			baseline := y + (float64(i/3)+0.5)*cell + c.bold.digitHeight*style.size/2
			s.text(style, x+(float64(i%3)+0.5)*cell, baseline, centre, number)
		}
	}
	title := c.display(c.titleStyle(30), name, body.width, body.height/3)
	y = centred(s, title, body, y+4*cell, name)
	return centred(s, c.styled(c.regular, 13), body, y+title.size/2, note) + title.size
}
