// Package print prints puzzles as a PDF, with their solutions at the back. It
// is in black and grey, with its fonts embedded, as printers want it.
package print

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"example.com/ninefold/internal/storage/schema"
)

// MaxPuzzles bounds a booklet, which is built in memory.
const MaxPuzzles = 5000

const (
	regular = "regular"
	bold    = "bold"
	mono    = "mono"

	black = 0
	grey  = 95
)

// Write prints the puzzles in order, numbered from 1.
func Write(ctx context.Context, w io.Writer, puzzles []schema.Puzzle, layout Layout) error {
	if err := layout.Check(); err != nil {
		return err
	}
	b := newBook(layout.withDefaults())
	if err := b.section(ctx, "Puzzles", puzzles, puzzlePages[b.layout.PerPage], b.puzzle); err != nil {
		return err
	}
	if err := b.section(ctx, "Solutions", puzzles, solutionPage, b.solution); err != nil {
		return err
	}
	return b.pdf.Output(w)
}

type book struct {
	pdf           *fpdf.Fpdf
	layout        Layout
	width, height float64
}

func newBook(layout Layout) *book {
	pdf := fpdf.New("P", "mm", string(layout.Paper), "")
	pdf.SetAutoPageBreak(false, 0)
	pdf.SetCatalogSort(true)
	pdf.SetTitle(layout.Title, true)
	pdf.SetCreator("Ninefold", true)
	pdf.AddUTF8FontFromBytes(regular, "", slices.Clone(goregular.TTF))
	pdf.AddUTF8FontFromBytes(bold, "", slices.Clone(gobold.TTF))
	pdf.AddUTF8FontFromBytes(mono, "", slices.Clone(gomono.TTF))
	b := &book{pdf: pdf, layout: layout}
	b.width, b.height = pdf.GetPageSize()
	return b
}

// section starts a new page, and draws each puzzle in the next free square.
func (b *book) section(ctx context.Context, name string, puzzles []schema.Puzzle, a arrangement, draw func(square, int, *schema.Puzzle)) error {
	squares := a.squares(b.width, b.height)
	for i := range puzzles {
		if i%len(squares) == 0 {
			if err := ctx.Err(); err != nil {
				return err
			}
			b.page(name)
		}
		if i == 0 {
			b.pdf.Bookmark(name, 0, 0)
		}
		draw(squares[i%len(squares)], i+1, &puzzles[i])
	}
	return b.pdf.Error()
}

// page starts a page, with the title, the name of the section and the number.
func (b *book) page(section string) {
	b.pdf.AddPage()
	baseline := margin + 4
	b.font(regular, 4, grey)
	b.text(b.width-margin, baseline, right, section)
	room := b.width - 2*margin - b.pdf.GetStringWidth(section) - gutter

	const titleSize = 5.5
	b.font(bold, titleSize, black)
	b.font(bold, titleSize*min(1, room/b.pdf.GetStringWidth(b.layout.Title)), black)
	b.text(margin, baseline, left, b.layout.Title)
	b.pdf.SetLineWidth(0.2)
	b.pdf.Line(margin, baseline+2.5, b.width-margin, baseline+2.5)

	b.font(regular, 3.2, grey)
	b.text(b.width/2, b.height-margin+3, centre, strconv.Itoa(b.pdf.PageNo()))
}

func (b *book) puzzle(s square, number int, p *schema.Puzzle) {
	b.frame(s, number, p)
	b.font(regular, s.side/9*0.66, black)
	b.digits(s, p, true)
}

// solution sets the givens in bold, so that the puzzle can be told from it.
func (b *book) solution(s square, number int, p *schema.Puzzle) {
	b.frame(s, number, p)
	b.font(bold, s.side/9*0.66, black)
	b.digits(s, p, true)
	b.font(regular, s.side/9*0.66, grey)
	b.digits(s, p, false)
}

// frame draws an empty grid, with the number, band and rating above it and the
// id below.
func (b *book) frame(s square, number int, p *schema.Puzzle) {
	size, band := min(2.2+s.side/50, 5), p.Rating.Band().String()
	b.font(bold, size, black)
	b.text(s.x, s.y-2, left, fmt.Sprintf("%d. %s%s", number, strings.ToUpper(band[:1]), band[1:]))

	score := "rating "
	if !p.Rating.Exact {
		score += "at least "
	}
	b.font(regular, size*0.8, grey)
	b.text(s.x+s.side, s.y-2, right, score+p.Rating.ER.String())
	b.font(mono, size*0.65, grey)
	b.text(s.x, s.y+s.side+0.8+size*0.7, left, p.ID.String())

	b.pdf.SetLineCapStyle("square")
	for line := range 10 {
		weight := 0.08 + s.side/1600
		if line%3 == 0 {
			weight *= 5
		}
		b.pdf.SetLineWidth(weight)
		at := s.side * float64(line) / 9
		b.pdf.Line(s.x+at, s.y, s.x+at, s.y+s.side)
		b.pdf.Line(s.x, s.y+at, s.x+s.side, s.y+at)
	}
}

// digitHeight is the height of a digit of the Go fonts, as a share of their size.
const digitHeight = 0.72

// digits draws the givens, or else the rest of the solution.
func (b *book) digits(s square, p *schema.Puzzle, givens bool) {
	_, size := b.pdf.GetFontSize()
	cell := s.side / 9
	for c, digit := range p.Solution {
		if (p.Puzzle[c] != 0) == givens {
			x, y := s.x+(float64(c%9)+0.5)*cell, s.y+(float64(c/9)+0.5)*cell
			b.text(x, y+size*digitHeight/2, centre, strconv.Itoa(int(digit)))
		}
	}
}

func (b *book) font(name string, size float64, shade int) {
	b.pdf.SetFont(name, "", size*b.pdf.GetConversionRatio())
	b.pdf.SetTextColor(shade, shade, shade)
}

// An alignment is the share of a text's width that lies left of its anchor.
type alignment float64

const (
	left   alignment = 0
	centre alignment = 0.5
	right  alignment = 1
)

func (b *book) text(x, baseline float64, align alignment, text string) {
	b.pdf.Text(x-float64(align)*b.pdf.GetStringWidth(text), baseline, text)
}
