package print

import (
	"cmp"
	"math"

	"golang.org/x/text/unicode/norm"
)

// A sheet is the drawing of one page or image, which the PDF, SVG and PNG
// writers each put into their format. Its origin is at the top left.
type sheet struct {
	tints  []box  // light grey, under the rest
	slants []line // grey, with flat ends, under the lines
	lines  []line
	labels []label
	err    error // the first text that cannot be printed
}

type point struct{ x, y float64 }

type box struct{ x, y, width, height float64 }

func (b box) right() float64  { return b.x + b.width }
func (b box) bottom() float64 { return b.y + b.height }
func (b box) centre() float64 { return b.x + b.width/2 }

func (b box) grown(by float64) box {
	return box{x: b.x - by, y: b.y - by, width: b.width + 2*by, height: b.height + 2*by}
}

func overlap(a, b box) bool {
	return a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom()
}

// A line is black, runs to the right or down, and has square ends.
type line struct {
	from, to point
	weight   float64
}

// capAt returns the square that a line covers around one of its ends.
func (l line) capAt(end point) box {
	return box{x: end.x - l.weight/2, y: end.y - l.weight/2, width: l.weight, height: l.weight}
}

// ink returns the area that a line covers.
func (l line) ink() box {
	return box{x: l.from.x, y: l.from.y, width: l.to.x - l.from.x, height: l.to.y - l.from.y}.grown(l.weight / 2)
}

// corners returns those of a slant, in turn.
func (l line) corners() []point {
	dx, dy := l.to.x-l.from.x, l.to.y-l.from.y
	scale := l.weight / 2 / math.Hypot(dx, dy)
	x, y := -dy*scale, dx*scale
	return []point{
		{x: l.from.x + x, y: l.from.y + y}, {x: l.to.x + x, y: l.to.y + y},
		{x: l.to.x - x, y: l.to.y - y}, {x: l.from.x - x, y: l.from.y - y},
	}
}

// A label is one line of black text, from the left end of its baseline.
type label struct {
	style
	at   point
	text string
}

// The limits of print on demand, from Amazon KDP's guidelines.
const (
	thinnestLine = 0.75
	smallestType = 7.0
	// tintGrey is 15% black, where KDP advises 10% at least.
	tintGrey = 217
	// slantGrey shows on a tint, and a digit shows on it.
	slantGrey = 170
)

// largeType is the least size of all text in large print.
const largeType = 16.0

// An alignment is the share of a text's width that lies left of its anchor.
type alignment float64

const (
	left   alignment = 0
	centre alignment = 0.5
	right  alignment = 1
)

func (s *sheet) text(style style, x, baseline float64, align alignment, text string) {
	if text == "" {
		return
	}
	text = norm.NFC.String(text)
	s.err = cmp.Or(s.err, style.face.check(text))
	at := point{x: x - float64(align)*style.width(text), y: baseline}
	s.labels = append(s.labels, label{style: style, at: at, text: text})
}

// rule draws a line across, with its ink from x to x+width.
func (s *sheet) rule(x, y, width, weight float64) {
	s.lines = append(s.lines, line{from: point{x + weight/2, y}, to: point{x + width - weight/2, y}, weight: weight})
}
