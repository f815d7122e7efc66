package print

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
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

func (a arrangement) digitSize() float64 { return square{side: a.side}.digitSize() }

// square returns the place of the i-th grid of a page, in reading order. The
// room to spare is shared out around the grids.
func (a arrangement) square(body box, i int) square {
	width := (body.width + gridGap) / float64(a.columns)
	height := (body.height + gridGap) / float64(a.rows)
	return square{
		x:    body.x + float64(i%a.columns)*width + (width-gridGap-a.side)/2,
		y:    body.y + float64(i/a.columns)*height + a.above + (height-gridGap-a.above-a.side-a.below)/2,
		side: a.side,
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
			if a.digitSize() < 1 || below(a.side) <= a.below {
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

// choose returns the arrangement of the number that was set, or else the
// fullest whose digits are comfortable. It refuses digits below the least type.
func (c *composition) choose(kind string, set int, choices []int, comfortable float64, try func(int) arrangement) (
	arrangement, error,
) {
	if set != 0 {
		choices = []int{set}
	}
	var a arrangement
	for _, count := range slices.Backward(choices) {
		a = try(count)
		if a.digitSize() >= max(comfortable, c.leastType()) {
			break
		}
	}
	if a.digitSize() < c.leastType() {
		advice := "choose a larger paper"
		if a.count() > 1 {
			advice = "put fewer on a page, or " + advice
		}
		return a, fmt.Errorf("with %s at %d to a page, the digits would be %.1f pt, and must be %.0f: %s",
			kind, a.count(), max(0, a.digitSize()), c.leastType(), advice)
	}
	return a, nil
}

func (c *composition) puzzleHeading() style   { return c.styled(c.bold, 12) }
func (c *composition) solutionHeading() style { return c.styled(c.bold, 9) }
func (c *composition) captionStyle() style    { return c.styled(c.regular, 7.5) }

func (c *composition) arrangePuzzles() (arrangement, error) {
	comfortable := comfortablePuzzleDigit
	if c.largePrint {
		comfortable = comfortableLargeDigit
	}
	// No caption is longer than that of a puzzle with everything, and wide digits.
	longest := entry{Puzzle: &Puzzle{}, solutionPage: 8888}
	if len(c.entries) < 250 {
		longest.solutionPage = 888
	}
	if c.hasHints() {
		longest.hintPage = longest.solutionPage
	}
	longest.Rating.ER = 118
	longest.Rating.Exact = !slices.ContainsFunc(c.entries, func(e *entry) bool { return !e.Rating.Exact })
	below := func(side float64) float64 {
		return (float64(len(c.captions(&longest, side))) + 0.3) * c.captionStyle().leading()
	}
	choices := puzzleChoices[:slices.Index(puzzleChoices, mostPuzzlesUnasked)+1]
	return c.choose("puzzles", c.perPage, choices, comfortable, func(count int) arrangement {
		return c.arrange(count, c.puzzleHeading().leading(), below)
	})
}

func (c *composition) arrangeSolutions() (arrangement, error) {
	noCaptions := func(float64) float64 { return 0 }
	try := func(count int) arrangement { return c.arrange(count, c.solutionHeading().leading(), noCaptions) }
	return c.choose("solutions", c.solutionsPerPage, solutionChoices, comfortableSolutionDigit, try)
}

// A caption is a line under a puzzle, with text at either end.
type caption struct{ left, right string }

// captions returns the lines under a puzzle. Two notes share a line if they fit.
func (c *composition) captions(e *entry, width float64) []caption {
	var notes []string
	if e.hintPage != 0 {
		notes = append(notes, c.say(wordHintPage, e.hintPage))
	}
	notes = append(notes, c.say(wordSolutionPage, e.solutionPage))
	if !c.noRatings {
		wording := wordRating
		if !e.Rating.Exact {
			wording = wordRatingAtLeast
		}
		notes = append(notes, c.say(wording, e.Rating.ER))
	}
	if !c.noIDs {
		notes = append(notes, e.ID.String())
	}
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
	c.drawPuzzle(s, q, &e.Givens)
	style := c.captionStyle()
	for i, line := range c.captions(e, q.side) {
		baseline := q.y + q.side + float64(i+1)*style.leading()
		s.text(style, q.x, baseline, left, line.left)
		s.text(style, q.x+q.side, baseline, right, line.right)
	}
}

func (c *composition) drawSolutionEntry(s *sheet, q square, e *entry) {
	c.drawHeading(s, q, c.solutionHeading(), e)
	c.drawSolution(s, q, e.Puzzle)
}
