package print

import (
	"cmp"
	"strconv"

	"golang.org/x/text/unicode/norm"

	"example.com/ninefold/solver/grid"
)

// A sheet is the drawing of one page or image, which the PDF, SVG and PNG
// writers each put into their format. Its origin is at the top left.
type sheet struct {
	tints  []box // light grey, under the rest
	lines  []line
	labels []label
	err    error // the first text that cannot be printed
}

type point struct{ x, y float64 }

type box struct{ x, y, width, height float64 }

func (b box) right() float64  { return b.x + b.width }
func (b box) bottom() float64 { return b.y + b.height }
func (b box) centre() float64 { return b.x + b.width/2 }

// A line is black, runs across or down, and has square ends.
type line struct {
	from, to point
	weight   float64
}

// capAt returns the square that a line covers around one of its ends.
func (l line) capAt(end point) box {
	return box{x: end.x - l.weight/2, y: end.y - l.weight/2, width: l.weight, height: l.weight}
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

// A square is where a grid goes. The grid's ink stays inside it.
type square struct{ x, y, side float64 }

func (q square) thinLine() float64  { return max(thinnestLine, q.side/420) }
func (q square) thickLine() float64 { return q.thinLine() * min(3, 1.5+q.side/180) }
func (q square) cellSide() float64  { return (q.side - q.thickLine()) / 9 }
func (q square) digitSize() float64 { return 0.7 * q.cellSide() }

// cells returns the area of some cells, by the middle of the lines around them.
func (q square) cells(row, column, rows, columns int) box {
	cell, inset := q.cellSide(), q.thickLine()/2
	return box{
		x: q.x + inset + float64(column)*cell, width: float64(columns) * cell,
		y: q.y + inset + float64(row)*cell, height: float64(rows) * cell,
	}
}

// frame draws an empty grid.
func (s *sheet) frame(q square) {
	all := q.cells(0, 0, 9, 9)
	for i := range 10 {
		weight := q.thinLine()
		if i%3 == 0 {
			weight = q.thickLine()
		}
		corner := q.cells(i, i, 0, 0)
		s.lines = append(s.lines,
			line{from: point{corner.x, all.y}, to: point{corner.x, all.bottom()}, weight: weight},
			line{from: point{all.x, corner.y}, to: point{all.right(), corner.y}, weight: weight})
	}
}

func (s *sheet) digit(q square, f *face, c int, d grid.Digit) {
	cell, style := q.cells(c/9, c%9, 1, 1), style{face: f, size: q.digitSize()}
	s.text(style, cell.centre(), cell.y+(cell.height+f.digitHeight*style.size)/2, centre, strconv.Itoa(int(d)))
}

func (p *Press) drawPuzzle(s *sheet, q square, givens *grid.Grid) {
	s.frame(q)
	for c, d := range givens {
		if d != 0 {
			s.digit(q, p.regular, c, d)
		}
	}
}

// drawSolution marks the givens, so that the puzzle can be told from it: in
// bold, or on grey if the font has no bold.
func (p *Press) drawSolution(s *sheet, q square, puzzle *Puzzle) {
	s.frame(q)
	for c, d := range puzzle.Solution {
		if puzzle.Givens[c] == 0 {
			s.digit(q, p.regular, c, d)
			continue
		}
		s.digit(q, p.bold, c, d)
		if p.bold == p.regular {
			s.tints = append(s.tints, q.cells(c/9, c%9, 1, 1))
		}
	}
}
