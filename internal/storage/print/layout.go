package print

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/sfnt"
)

// A Paper is a size of page.
type Paper string

// The papers.
const (
	A4     Paper = "a4"
	Letter Paper = "letter"
)

// ParsePaper returns the paper of that name.
func ParsePaper(name string) (Paper, error) {
	if paper := Paper(strings.ToLower(name)); paper == A4 || paper == Letter {
		return paper, nil
	}
	return "", fmt.Errorf("unknown paper %q: choose a4 or letter", name)
}

var errPerPage = errors.New("a page holds 1, 2, 4 or 6 puzzles")

// ParsePerPage reads a number of puzzles that a page can hold.
func ParsePerPage(text string) (int, error) {
	n, _ := strconv.Atoi(text) // No page holds 0.
	if _, ok := puzzlePages[n]; !ok {
		return 0, errPerPage
	}
	return n, nil
}

// A Layout says how a booklet looks. Each zero field has a default.
type Layout struct {
	Paper   Paper  // A4
	PerPage int    // 1, 2, 4 or 6 puzzles; 4
	Title   string // at the head of each page; "Sudoku"
}

const maxTitle = 80

func (l Layout) withDefaults() Layout {
	return Layout{cmp.Or(l.Paper, A4), cmp.Or(l.PerPage, 4), cmp.Or(l.Title, "Sudoku")}
}

// Check reports what cannot be printed.
func (l Layout) Check() error {
	l = l.withDefaults()
	if _, err := ParsePaper(string(l.Paper)); err != nil {
		return err
	}
	if _, ok := puzzlePages[l.PerPage]; !ok {
		return errPerPage
	}
	if n := utf8.RuneCountInString(l.Title); n > maxTitle {
		return fmt.Errorf("the title has %d characters, and may have %d", n, maxTitle)
	}
	font, err := sfnt.Parse(gobold.TTF)
	if err != nil {
		return err
	}
	for _, r := range l.Title {
		if glyph, _ := font.GlyphIndex(nil, r); glyph == 0 || r == utf8.RuneError || unicode.IsControl(r) {
			return fmt.Errorf("the title has %q, which the booklet's font lacks: it has Latin, Greek and Cyrillic letters", r)
		}
	}
	return nil
}

// An arrangement is the rows and columns of grids on a page.
type arrangement struct{ columns, rows int }

var (
	puzzlePages  = map[int]arrangement{1: {1, 1}, 2: {1, 2}, 4: {2, 2}, 6: {2, 3}}
	solutionPage = arrangement{3, 4}
)

// Lengths are in millimetres.
const (
	margin       = 16.0
	headHeight   = 12.0 // from the top margin to the first caption
	footHeight   = 4.0
	gutter       = 9.0
	captionSpace = 6.0 // above a grid
	idSpace      = 4.5 // below it
)

// A square is where a grid goes.
type square struct{ x, y, side float64 }

// squares centres the largest grids that fit on a page, in reading order.
func (a arrangement) squares(pageWidth, pageHeight float64) []square {
	top := margin + headHeight
	width := (pageWidth - 2*margin + gutter) / float64(a.columns)
	height := (pageHeight - top - margin - footHeight + gutter/2) / float64(a.rows)
	side := min(width-gutter, height-gutter/2-captionSpace-idSpace)

	var squares []square
	for row := range a.rows {
		for column := range a.columns {
			squares = append(squares, square{
				x:    margin + float64(column)*width + (width-gutter-side)/2,
				y:    top + float64(row)*height + captionSpace + (height-gutter/2-captionSpace-idSpace-side)/2,
				side: side,
			})
		}
	}
	return squares
}
