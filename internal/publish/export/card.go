package export

import (
	_ "embed"
	"encoding/json"
	"io"
	"path/filepath"
	"strings"
	"text/template"
	"unicode"

	"example.com/ninefold/rating"
)

//go:embed card.md
var cardText string

var cardTemplate = template.Must(template.New("card").Funcs(template.FuncMap{
	"code":  code,
	"bands": rating.Bands,
	"json": func(value any) (string, error) {
		text, err := json.Marshal(value)
		return string(text), err
	},
}).Parse(cardText))

// code sets users' text as inline code, where Markdown and HTML mean nothing.
func code(text string) string {
	return "`" + strings.Map(func(r rune) rune {
		switch {
		case r == '`':
			return '\''
		case unicode.IsControl(r):
			return ' '
		}
		return r
	}, text) + "`"
}

// sizeCategory returns Hugging Face's name for a number of rows.
func sizeCategory(rows int) string {
	bounds := []string{"1K", "10K", "100K", "1M", "10M", "100M", "1B", "10B"}
	if rows < 1000 {
		return "n<1K"
	}
	i := 0
	for rows /= 10_000; rows > 0 && i < len(bounds)-2; rows /= 10 {
		i++
	}
	return bounds[i] + "<n<" + bounds[i+1]
}

// writeCard writes a data set card, in the form that the Hugging Face Hub shows.
func writeCard(w io.Writer, folder string, m *manifest, columns []column) error {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	return cardTemplate.Execute(w, struct {
		*manifest
		Folder, Size string
		Columns      []string
	}{manifest: m, Folder: filepath.Base(folder), Size: sizeCategory(m.Puzzles), Columns: namesOf(columns)})
}
