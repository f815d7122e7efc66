package print

import (
	"bytes"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/internal/support/testenv"
)

func TestGridsFitThePageAndStayApart(t *testing.T) {
	for _, paper := range []Paper{A4, Letter} {
		b := newBook(Layout{Paper: paper})
		for _, a := range []arrangement{puzzlePages[1], puzzlePages[2], puzzlePages[4], puzzlePages[6], solutionPage} {
			squares := a.squares(b.width, b.height)
			for i, s := range squares {
				const slack = 1e-9
				if s.side < 40 || s.x < margin-slack || s.x+s.side > b.width-margin+slack || s.y-captionSpace < margin || s.y+s.side+idSpace > b.height-margin {
					t.Errorf("%s %v: %+v is too small or outside the margins", paper, a, s)
				}
				for _, earlier := range squares[:i] {
					if s.x < earlier.x+earlier.side+gutter/2 && s.y-captionSpace < earlier.y+earlier.side+idSpace {
						t.Errorf("%s %v: %+v touches %+v", paper, a, s, earlier)
					}
				}
			}
		}
	}
}

func TestPagesAsAnotherProgramReadsThem(t *testing.T) {
	puzzles := storetest.Real(t, 3)
	for perPage, want := range map[int]int{1: 15 + 2, 2: 8 + 2, 4: 4 + 2, 6: 3 + 2} {
		var pdf bytes.Buffer
		storetest.Must(t, Write(t.Context(), &pdf, puzzles, Layout{Paper: Letter, PerPage: perPage, Title: `Café (№1) \ Судоку`}))
		extract := exec.CommandContext(t.Context(), testenv.Program(t, "pdftotext"), "-raw", "-enc", "UTF-8", "-", "-")
		extract.Stdin = &pdf
		text, err := extract.Output()
		storetest.Must(t, err)
		if pages := strings.Count(string(text), `Café (№1) \ Судоку`); pages != want {
			t.Errorf("%d a page: %d pages have the title, want %d", perPage, pages, want)
		}

		front, back, _ := strings.Cut(strings.Join(strings.Fields(string(text)), ""), "Solutions")
		for _, p := range puzzles {
			givens := p.ID.String() + strings.ReplaceAll(p.Puzzle.String(), ".", "")
			var rest []byte
			for c, digit := range p.Solution {
				if p.Puzzle[c] == 0 {
					rest = append(rest, '0'+byte(digit))
				}
			}
			caption := p.Rating.Band().String()[1:] + "rating" + p.Rating.ER.String()
			if !strings.Contains(front, caption+givens) || !strings.Contains(back, givens+string(rest)) {
				t.Errorf("%d a page: %v lacks its caption, its givens or its solution", perPage, p.ID)
			}
		}
	}
}

func TestLayoutsThatCannotBePrinted(t *testing.T) {
	bad := []Layout{{PerPage: 3}, {Paper: "a5"}, {Title: "数独"}, {Title: "a\nb"}, {Title: "\xff"}, {Title: strings.Repeat("x", 81)}}
	if i := slices.IndexFunc(bad, func(l Layout) bool { return l.Check() == nil }); i >= 0 {
		t.Errorf("%+v passed", bad[i])
	}
}
