package print

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// The numbers of grids that a page can hold.
var (
	puzzleChoices   = []int{1, 2, 4, 6}
	solutionChoices = []int{1, 2, 4, 6, 9, 12}
)

// With no number set, a page holds as many grids as have digits of these sizes.
const (
	comfortablePuzzleDigit   = 15.0 // a cell of 7.5 mm, with room for pencil marks
	comfortableLargeDigit    = 26.0
	comfortableSolutionDigit = 9.5
	mostPuzzlesUnasked       = 4
)

// gridGap is the least space between two grids and their captions.
const gridGap = 18.0

// An arrangement is the rows and columns of grids on a page.
type arrangement struct {
	columns, rows int
	side          float64
	above, below  float64 // the height of the captions
}

func (a arrangement) count() int { return a.columns * a.rows }

// square returns the place of the i-th grid of a page, in reading order. The
// room to spare is shared out around the grids.
func (a arrangement) square(body box, i int, rules *puzzle.Rules) square {
	width := (body.width + gridGap) / float64(a.columns)
	height := (body.height + gridGap) / float64(a.rows)
	return square{
		x:    body.x + float64(i%a.columns)*width + (width-gridGap-a.side)/2,
		y:    body.y + float64(i/a.columns)*height + a.above + (height-gridGap-a.above-a.side-a.below)/2,
		side: a.side, rules: rules,
	}
}

// arrange finds the largest grids of which a page holds count. Below gives the
// height of the captions under a grid, which grows as the grid narrows.
func (c *composition) arrange(count int, above float64, below func(side float64) float64) arrangement {
	body := c.body(1)
	var best arrangement
	for columns := 1; columns <= count; columns++ {
		if count%columns != 0 {
			continue
		}
		a := arrangement{columns: columns, rows: count / columns, above: above}
		width := (body.width+gridGap)/float64(a.columns) - gridGap
		height := (body.height+gridGap)/float64(a.rows) - gridGap
		for {
			a.side = min(width, height-a.above-a.below)
			if a.side < gridGap || below(a.side) <= a.below {
				break
			}
			a.below = below(a.side)
		}
		if best.columns == 0 || a.side > best.side {
			best = a
		}
	}
	return best
}

// A demand is the least that some grids need of a page.
type demand struct {
	what        string
	entries     []*entry
	marks       bool    // they are drawn with their marks
	comfortable float64 // the size of digits, if no number a page is set
}

// smallest returns the sizes of the smallest digits and the smallest marks.
func (d demand) smallest(a arrangement) (digit, mark float64) {
	digit, mark = math.Inf(1), math.Inf(1)
	for _, e := range d.entries {
		q := square{side: a.side, rules: e.Puzzle.Rules}
		digit = min(digit, q.digitSize())
		if d.marks && q.largestMark() < mark && hasMarks(q.rules) {
			digit, mark = min(digit, markedDigitShare*q.cellSide()), q.largestMark()
		}
	}
	return digit, mark
}

// choose returns the arrangement of the number that was set, or else the fullest
// whose digits are comfortable. No type may be below the least: variants that
// need more room than was set get it, and what still does not fit is refused.
func (c *composition) choose(d demand, set int, choices []int, try func(int) arrangement) (a arrangement, err error) {
	switch {
	case set != 0 && slices.ContainsFunc(d.entries, isVariant):
		d.comfortable, choices = 0, solutionChoices[:slices.Index(solutionChoices, set)+1]
	case set != 0:
		choices = []int{set}
	}
	var digit, mark float64
	for _, count := range slices.Backward(choices) {
		a = try(count)
		digit, mark = d.smallest(a)
		if digit >= d.comfortable && min(digit, mark) >= c.leastType() {
			break
		}
	}
	if min(digit, mark) >= c.leastType() {
		return a, nil
	}
	tooSmall, advice := "digits", "choose a larger paper"
	if mark < digit {
		tooSmall = "sums"
	}
	if a.count() > 1 {
		advice = "put fewer on a page, or " + advice
	}
	return a, fmt.Errorf("with %s at %d to a page, the %s would be %.1f pt, and must be %.0f: %s",
		d.what, a.count(), tooSmall, max(0, min(digit, mark)), c.leastType(), advice)
}

func (c *composition) puzzleHeading() style   { return c.styled(c.bold, 12) }
func (c *composition) solutionHeading() style { return c.styled(c.bold, 9) }
func (c *composition) captionStyle() style    { return c.styled(c.regular, 7.5) }

func (c *composition) arrangePuzzles(entries []*entry) (arrangement, error) {
	d := demand{what: "puzzles", entries: entries, marks: true, comfortable: comfortablePuzzleDigit}
	if c.largePrint {
		d.comfortable = comfortableLargeDigit
	}
	// The numbers of the pages are not known yet, so the widest stand in for them.
	widestPage, hints := 8888, c.hasHints()
	if len(c.entries) < 250 {
		widestPage = 888
	}
	var longest []*entry
	for _, e := range entries {
		like := &entry{Item: &Item{Graded: e.Graded}, solutionPage: widestPage}
		like.ID, like.Rating.ER, like.Rating.Effort = grid.ID{}, rating.MaxScore, e.Rating.Effort/600*600+599
		if hints {
			like.hintPage = widestPage
		}
		if !slices.ContainsFunc(longest, func(l *entry) bool { return slices.Equal(c.notes(l), c.notes(like)) }) {
			longest = append(longest, like)
		}
	}
	below := func(side float64) float64 {
		lines := 0
		for _, e := range longest {
			lines = max(lines, len(c.captions(e, side)))
		}
		return (float64(lines) + 0.3) * c.captionStyle().leading()
	}
	choices := puzzleChoices[:slices.Index(puzzleChoices, mostPuzzlesUnasked)+1]
	return c.choose(d, c.perPage, choices, func(count int) arrangement {
		return c.arrange(count, c.puzzleHeading().leading(), below)
	})
}

func (c *composition) arrangeSolutions(entries []*entry) (arrangement, error) {
	noCaptions := func(float64) float64 { return 0 }
	try := func(count int) arrangement { return c.arrange(count, c.solutionHeading().leading(), noCaptions) }
	d := demand{what: "solutions", entries: entries, comfortable: comfortableSolutionDigit}
	return c.choose(d, c.solutionsPerPage, solutionChoices, try)
}

// A caption is a line under a puzzle, with text at either end.
type caption struct{ left, right string }

// notes returns what stands under a puzzle.
func (c *composition) notes(e *entry) []string {
	notes := c.reminders(e.Puzzle.Rules)
	if e.hintPage != 0 {
		notes = append(notes, c.say(wordHintPage, e.hintPage))
	}
	notes = append(notes, c.say(wordSolutionPage, e.solutionPage))
	if c.targets && e.Rating.Effort > 0 {
		notes = append(notes, c.say(wordTarget, (e.Rating.Effort+59)/60))
	}
	if !c.noRatings && !isVariant(e) {
		wording := wordRating
		if !e.Rating.Exact {
			wording = wordRatingAtLeast
		}
		notes = append(notes, c.say(wording, e.Rating.ER))
	}
	if !c.noIDs {
		notes = append(notes, e.ID.String())
	}
	return notes
}

// captions returns the lines under a puzzle. Two notes share a line if they fit.
func (c *composition) captions(e *entry, width float64) []caption {
	notes := c.notes(e)
	var lines []caption
	style := c.captionStyle()
	for len(notes) > 0 {
		if len(notes) > 1 && style.fits(notes[0]+"   "+notes[1], width) {
			lines, notes = append(lines, caption{left: notes[0], right: notes[1]}), notes[2:]
			continue
		}
		for _, text := range style.wrap(notes[0], width) {
			lines = append(lines, caption{left: text})
		}
		notes = notes[1:]
	}
	return lines
}

// name returns a puzzle's number, or its date.
func (c *composition) name(e *entry) string {
	if e.Date.IsZero() {
		return strconv.Itoa(e.number)
	}
	return c.say(wordDate, e.Date.Format("2006"), e.Date.Format("01"), e.Date.Format("02"))
}

// drawHeading puts a puzzle's name and level above its grid.
func (c *composition) drawHeading(s *sheet, q square, bold style, e *entry) {
	name, baseline := c.name(e), q.y-0.4*bold.size
	s.text(bold, q.x, baseline, left, bold.clip(name, q.side))
	indent := bold.width(name) + 0.7*bold.size
	if room := q.side - indent; room > 2*bold.size {
		level := strings.TrimSpace(c.level(e))
		style := style{face: c.regular, size: max(c.leastType(), 0.85*bold.size)}.shrunk(level, room, c.leastType())
		s.text(style, q.x+indent, baseline, left, style.clip(level, room))
	}
}

func (c *composition) drawPuzzleEntry(s *sheet, q square, e *entry) {
	c.drawHeading(s, q, c.puzzleHeading(), e)
	c.drawGrid(s, q, &e.Puzzle.Givens, nil, c.leastType())
	style := c.captionStyle()
	for i, line := range c.captions(e, q.side) {
		baseline := q.y + q.side + float64(i+1)*style.leading()
		s.text(style, q.x, baseline, left, line.left)
		s.text(style, q.x+q.side, baseline, right, line.right)
	}
}

func (c *composition) drawSolutionEntry(s *sheet, q square, e *entry) {
	c.drawHeading(s, q, c.solutionHeading(), e)
	c.drawGrid(s, q, &e.Puzzle.Givens, &e.Solution, c.leastType())
}
