package print

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/ninefold/internal/support/lazy"
)

// Lengths in this package are in points.
const (
	inch       = 72.0
	millimetre = inch / 25.4
)

// A Paper is the size of a page once it is trimmed.
type Paper struct{ width, height float64 }

var namedPapers = map[string]Paper{
	"a4":     {width: 210 * millimetre, height: 297 * millimetre},
	"a5":     {width: 148 * millimetre, height: 210 * millimetre},
	"letter": {width: 8.5 * inch, height: 11 * inch},
}

const (
	shortestEdge = 3 * inch
	longestEdge  = 40 * inch
)

var trimSize = lazy.Regexp(`^(\d*\.?\d+) *(in|mm)? *[x×] *(\d*\.?\d+) *(in|mm)?$`)

// parsePaper reads a name such as "a4", or a size such as "6x9" or "148x210mm".
func parsePaper(text string) (Paper, error) {
	name := strings.ToLower(strings.TrimSpace(text))
	if paper, ok := namedPapers[name]; ok {
		return paper, nil
	}
	match := trimSize().FindStringSubmatch(name)
	if match == nil || match[2] != "" && match[2] != match[4] {
		return Paper{}, fmt.Errorf("unknown paper %.40q: choose a4, a5, letter, or a size such as 6x9 or 148x210mm", text)
	}
	unit := inch
	if match[4] == "mm" {
		unit = millimetre
	}
	// The pattern lets only numbers through, and one that overflows is too long.
	width, _ := strconv.ParseFloat(match[1], 64)
	height, _ := strconv.ParseFloat(match[3], 64)
	paper := Paper{width: width * unit, height: height * unit}
	if min(paper.width, paper.height) < shortestEdge || max(paper.width, paper.height) > longestEdge {
		return Paper{}, fmt.Errorf("paper %.40q: an edge is 3 to 40 inches, or 77 to 1016 with mm after it", text)
	}
	return paper, nil
}

// margin is the white space at the top, the bottom and the outer edge. Lulu
// asks for half an inch, and Amazon KDP for a quarter.
func (p Paper) margin() float64 { return max(inch/2, 0.07*min(p.width, p.height)) }

// A binding is the width that the spine takes from each page of a book.
type binding struct {
	mostPages int
	gutter    float64 // added to the inner margin
}

// bindings has the steps of Amazon KDP's table, from the thinnest book. Each
// inner margin is at least 0.3 inch above its minimum, and meets the 0.2 inch
// of gutter that Lulu asks for.
var bindings = []binding{
	{mostPages: 150, gutter: 0.2 * inch},
	{mostPages: 300, gutter: 0.35 * inch},
	{mostPages: 500, gutter: 0.5 * inch},
	{mostPages: 700, gutter: 0.625 * inch},
	{mostPages: 828, gutter: 0.75 * inch},
}

// PageRange returns the fewest and the most pages that Amazon KDP binds, in black ink on white paper.
func (p *Press) PageRange() (fewest, most int) {
	const slack = 0.05 * inch
	switch {
	case p.paper.width > 8.5*inch-slack:
		most = 590
	case p.paper.width <= 8.25*inch-slack:
		most = 828
	case p.paper.height > 11*inch+slack:
		most = 780
	default:
		most = 800
	}
	return 24, most
}
