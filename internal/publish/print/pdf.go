package print

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"

	"codeberg.org/go-pdf/fpdf"

	"example.com/ninefold/internal/support/lazy"
)

// PDF prints a book, with its fonts embedded and in no colour but black and
// grey. The same book gives the same bytes. It returns the number of pages.
func (p *Press) PDF(ctx context.Context, w io.Writer, book Book) (pages int, err error) {
	c, err := p.compose(book)
	if err != nil {
		return 0, err
	}
	if p.font != "" || p.boldFont != "" {
		// The PDF library reads a font's tables without checking them.
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("%s cannot be embedded: %v", p.regular.name, cause)
			}
		}()
	}
	pdf := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: p.paper.width, Ht: p.paper.height}})
	pdf.SetAutoPageBreak(false, 0)
	pdf.SetCatalogSort(true)
	pdf.SetProducer("", false)
	pdf.SetLineCapStyle("square")
	pdf.SetLineWidth(thinnestLine)
	families := map[*face]string{p.bold: "bold"}
	families[p.regular] = "regular"
	for _, f := range []*face{p.regular, p.bold} {
		pdf.AddUTF8FontFromBytes(families[f], "", slices.Clone(f.data))
	}
	for number := 1; number <= len(c.pages); number++ {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		s := c.drawPage(number)
		if s.err != nil {
			return 0, s.err
		}
		pdf.AddPage()
		writePage(pdf, s, families)
		// Amazon KDP asks that a book have no bookmarks.
		if i := slices.IndexFunc(c.contents, func(h heading) bool { return h.page == number }); i >= 0 && c.booklet {
			pdf.Bookmark(c.contents[i].name, 0, 0)
		}
	}
	var file bytes.Buffer
	if err := pdf.Output(&file); err != nil {
		return 0, err
	}
	_, err = w.Write(withoutDates(file.Bytes()))
	return len(c.pages), err
}

var dates = lazy.Regexp(`^/CreationDate \(D:\d+\)\s+/ModDate \(D:\d+\)`)

// withoutDates blanks the dates that the PDF library always writes, and Amazon
// KDP forbids. Spaces take their place, since a PDF finds its parts by offset.
func withoutDates(file []byte) []byte {
	rest := file[max(0, bytes.LastIndex(file, []byte("/CreationDate (D:"))):]
	copy(rest, bytes.Repeat([]byte(" "), len(dates().Find(rest))))
	return file
}

func writePage(pdf *fpdf.Fpdf, s *sheet, families map[*face]string) {
	if len(s.tints) > 0 {
		pdf.SetFillColor(tintGrey, tintGrey, tintGrey)
		for _, b := range s.tints {
			pdf.Rect(b.x, b.y, b.width, b.height, "F")
		}
		pdf.SetFillColor(0, 0, 0)
	}
	for _, l := range s.slants {
		var corners []fpdf.PointType
		for _, at := range l.corners() {
			corners = append(corners, fpdf.PointType{X: at.x, Y: at.y})
		}
		pdf.SetFillColor(slantGrey, slantGrey, slantGrey)
		pdf.Polygon(corners, "F")
		pdf.SetFillColor(0, 0, 0)
	}
	weight := 0.0
	for _, l := range s.lines {
		if l.weight != weight {
			weight = l.weight
			pdf.SetLineWidth(weight)
		}
		pdf.Line(l.from.x, l.from.y, l.to.x, l.to.y)
	}
	var current style
	for _, l := range s.labels {
		if l.style != current {
			current = l.style
			pdf.SetFont(families[l.face], "", l.size)
		}
		pdf.Text(l.at.x, l.at.y, l.text)
	}
}
