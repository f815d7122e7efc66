package export

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"strings"
	"text/template"
	"unicode"

	"example.com/ninefold/internal/storage/output"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

//go:embed card.md
var cardText string

var cardFunctions = template.FuncMap{
	"code":  code,
	"bands": rating.Bands,
	"json": func(value any) (string, error) {
		text, err := json.Marshal(value)
		return string(text), err
	},
}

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
	var card bytes.Buffer
	form := template.Must(template.New("card").Funcs(cardFunctions).Parse(cardText))
	err = form.Execute(&card, struct {
		*manifest
		Folder, Size      string
		Columns           []string
		Classic, Variants bool
	}{
		manifest: m, Folder: filepath.Base(folder), Size: sizeCategory(m.Puzzles), Columns: namesOf(columns),
		Classic: m.Kinds[puzzle.Kind{}] > 0, Variants: m.Kinds[puzzle.Kind{}] < m.Puzzles,
	})
	if err == nil {
		_, err = w.Write(append(card.Bytes(), seal(card.Bytes())...))
	}
	return err
}

const sealStart = "\n<!-- As exported, the text above has the checksum "

// seal returns the last line of a card, by which a later export knows that
// nobody has edited it.
func seal(text []byte) string {
	return fmt.Sprintf("%s%08x. -->\n", sealStart, crc32.ChecksumIEEE(text))
}

// checkCards finds the cards that a folder's export rewrites: under its own name,
// under the one that the Hugging Face Hub wants, or both. It refuses an edited one.
func (x *exporter) checkCards() error {
	for _, name := range []string{cardName, "README.md"} {
		path := x.path + name
		text, _ := output.StartOf(path)
		if text == nil || name != cardName && !bytes.Contains(text, []byte("data_files:")) {
			continue
		}
		if !x.Force && isEdited(path) {
			return fmt.Errorf("cannot write %s: the card has been edited; move it away and add your changes to the new one, "+
				"or give --force to replace it", path)
		}
		x.cards = append(x.cards, path)
	}
	if x.cards == nil {
		x.cards = []string{x.path + cardName}
	}
	return nil
}

// isEdited judges a card without a seal by the manifest, which was written after it.
func isEdited(path string) bool {
	text, err := os.ReadFile(path)
	if end := bytes.LastIndex(text, []byte(sealStart)); end >= 0 || err != nil {
		return err != nil || string(text[end:]) != seal(text[:end])
	}
	card, cardErr := os.Stat(path)
	manifest, manifestErr := os.Stat(filepath.Join(filepath.Dir(path), folderManifestName))
	return cardErr != nil || manifestErr != nil || card.ModTime().After(manifest.ModTime())
}
