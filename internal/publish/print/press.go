// Package print draws puzzles: as a book in PDF, with solutions at the back, and
// as SVG and PNG images. All three are written from the same drawing, a sheet.
// Books keep to the limits of print on demand.
package print

import (
	"time"

	"example.com/ninefold/internal/teach"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// MaxPuzzles bounds a book, which is built in memory.
const MaxPuzzles = 5000

// An Item is all that a book shows of one puzzle.
type Item struct {
	teach.Graded
	Label string     // shown in place of the band, if there is one
	Date  time.Time  // zero outside a dated series
	Hint  []HintStep // the key step, after those that it rests on
}

// A HintStep is one deduction of a hint.
type HintStep struct {
	Technique catalog.Technique
	Name      string // of the technique or its variety, in English
	Filled    int    // cells, when the step is taken
	Sentence  string // why it holds, or where to find it, in English
	Moves     string // what it does, in no language: "r3c4=7"
}

// A Chapter is a run of puzzles under a heading.
type Chapter struct {
	Name  string // if empty, the band that its puzzles share
	Items []Item
}

// A Book is the puzzles to print. They are numbered from 1 through all chapters.
type Book struct {
	Chapters []Chapter
	// Booklet leaves out the front matter and the pages that open chapters.
	Booklet bool
}

// A Press prints with one set of settings. It is safe for concurrent use.
type Press struct {
	Settings
	regular, bold *face
}

// NewPress loads the fonts, and reports settings that cannot be printed.
func NewPress(s Settings) (*Press, error) {
	p := &Press{Settings: s.withDefaults()}
	var err error
	p.regular, p.bold, err = loadFaces(&p.Settings)
	if err != nil {
		return nil, err
	}
	if err := p.bold.check(p.title); err != nil {
		return nil, err
	}
	sample := Item{Graded: teach.Graded{Puzzle: puzzle.Puzzle{Rules: puzzle.Classic}}}
	_, err = p.compose(Book{Chapters: []Chapter{{Items: []Item{sample}}}, Booklet: true})
	return p, err
}

// WantsHint reports whether a book gives a hint for a puzzle of that band.
func (p *Press) WantsHint(band rating.Band) bool { return p.hints && band >= rating.Hard }

// WantsTags reports whether a book shows anything of its puzzles' tags.
func (p *Press) WantsTags() bool { return p.lessons }

// leastType is the size that no text goes below.
func (p *Press) leastType() float64 {
	if p.largePrint {
		return largeType
	}
	return smallestType
}

// styled returns a face at a size that suits a page of 6 by 9 inches, and grows
// a little with the page.
func (p *Press) styled(f *face, size float64) style {
	growth := min(p.paper.width/(6*inch), p.paper.height/(9*inch))
	return style{face: f, size: max(p.leastType(), size*(0.6+0.4*growth))}
}
