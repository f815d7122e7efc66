// Package chart draws charts as inline SVG, and puts them on a page that needs
// no script and no other file.
//
// Across a chart, positions are percentages; down it, they are pixels. So a
// chart fills any width while its text keeps its size. All text is escaped, and
// all colours come from the page's style sheet, which has a light and a dark
// form.
package chart

import (
	_ "embed" // the page and its style
	"html/template"
	"io"
	"sync"

	"example.com/ninefold/internal/support/humanize"
)

// A Page is a whole HTML document.
type Page struct {
	Title    string
	Intro    []string // lines under the title
	Lead     *Section // before the facts, with its alerts first
	Facts    []Fact
	Sections []Section
	Footer   string
}

// A Fact is a headline figure.
type Fact struct{ Value, Label string }

// A Section is a heading with what stands under it, in this order.
type Section struct {
	Title   string
	Text    string
	Figures []Figure
	Table   *Table
	Notes   []string
	Alerts  []Alert

	// These are for a page's lead.
	Lines   []string
	Details *Table // folded away
}

// A Figure is one chart.
type Figure struct {
	Caption string
	Legend  []Key
	Drawing template.HTML
	Data    *Table // the same numbers, folded away
}

// A Key names a colour.
type Key struct {
	Name  string
	Color int
}

// A Table is rows of text. Its columns align to the right, except Left.
type Table struct {
	Header []string
	Rows   [][]string
	Left   int
}

// CountTable starts a table with a column for each key, and one for their sum.
func CountTable(first string, keys []Key) *Table {
	header := []string{first}
	for _, key := range keys {
		header = append(header, key.Name)
	}
	return &Table{Header: append(header, "all")}
}

// AddCounts adds a row to a [CountTable].
func (t *Table) AddCounts(first string, counts []int) {
	cells, sum := []string{first}, 0
	for _, count := range counts {
		cells, sum = append(cells, humanize.Count(count)), sum+count
	}
	t.Rows = append(t.Rows, append(cells, humanize.Count(sum)))
}

// An Alert is something that went wrong, with lines for a fixed-width font.
type Alert struct {
	Text  string
	Lines []string
}

var (
	//go:embed page.html
	pageText string
	//go:embed page.css
	style string

	page = sync.OnceValue(func() *template.Template {
		return template.Must(template.New("page").Funcs(template.FuncMap{
			"style": func() template.CSS { return template.CSS(style) },
			"color": color,
		}).Parse(pageText))
	})
)

// Write writes the page.
func (p *Page) Write(w io.Writer) error { return page().Execute(w, p) }
