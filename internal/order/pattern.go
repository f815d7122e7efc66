package order

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/encoding"
	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/ninefold/solver/grid"
)

// A Pattern marks the cells that are to be clues.
type Pattern [grid.Cells]bool

// PatternOf returns the cells of a puzzle's clues.
func PatternOf(puzzle *grid.Grid) (p Pattern) {
	for cell, digit := range puzzle {
		p[cell] = digit != 0
	}
	return p
}

// Grid returns a grid with a 1 in each marked cell.
func (p Pattern) Grid() (marks grid.Grid) {
	for cell, marked := range p {
		if marked {
			marks[cell] = 1
		}
	}
	return marks
}

// String returns the pattern as one line, with an x for each clue.
func (p Pattern) String() string { return strings.ReplaceAll(p.Grid().String(), "1", "x") }

// name returns the name of a shape, or else a few characters that tell patterns apart.
func (p Pattern) name() string {
	for _, shape := range shapes {
		if shape.pattern() == p {
			return shape.name
		}
	}
	return fmt.Sprintf("%.6x", sha256.Sum256([]byte(p.String())))
}

func (p Pattern) marksAny(house grid.House) bool {
	cells := house.Cells()
	return slices.ContainsFunc(cells[:], func(cell grid.Cell) bool { return p[cell] })
}

// patternBlanks are the usual ways to write a cell that is no clue.
const patternBlanks = ". 0 _ -"

func isBlank(r rune) bool { return strings.ContainsRune(patternBlanks+"·□⬜", r) }

// ParsePattern reads the name of a shape, or a drawing: a line of 81 cells or a
// grid, in which any mark but a blank is a clue. It refuses a pattern that no
// puzzle can have.
func ParsePattern(text string) (Pattern, error) {
	for _, shape := range shapes {
		if shape.name == plain(text) {
			return shape.pattern(), nil
		}
	}
	p, err := parseDrawing(text)
	if err != nil {
		return p, err
	}
	return p, p.check()
}

// parseDrawing takes the first way of reading the text that gives 81 cells.
func parseDrawing(text string) (Pattern, error) {
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
	// A # may be a clue, but a line of words that starts with one is a comment.
	lines = slices.DeleteFunc(lines, func(line string) bool {
		return strings.HasPrefix(line, "#") && hasTwoKindsOfLetter(line)
	})
	for _, read := range []func([]string) []bool{cellsOfTable, cellsOfMarks, cellsOfFramedMarks, cellsOfSpacedRows} {
		if cells := read(lines); len(cells) == grid.Cells {
			return Pattern(cells), nil
		}
	}
	return Pattern{}, fmt.Errorf("the pattern has %d cells, and needs 81: write a blank as one of %s, and a clue as x",
		len(cellsOfMarks(lines)), patternBlanks)
}

func hasTwoKindsOfLetter(line string) bool {
	letters := []rune(strings.ToLower(line))
	letters = slices.DeleteFunc(letters, func(r rune) bool { return !unicode.IsLetter(r) })
	return len(slices.Compact(letters)) > 1
}

// cellsOfTable reads rows from a spreadsheet, where an empty field is a blank.
func cellsOfTable(lines []string) (cells []bool) {
	for _, line := range lines {
		fields := strings.Split(strings.NewReplacer("\t", ",", ";", ",").Replace(line), ",")
		if len(fields) != 9 {
			return nil
		}
		for _, field := range fields {
			cells = append(cells, slices.Contains(cellsOfMarks([]string{field}), true))
		}
	}
	return cells
}

// cellsOfMarks takes each character for a cell, but for spaces and separators.
func cellsOfMarks(lines []string) (cells []bool) {
	for _, r := range strings.Join(lines, "") {
		boxDrawing := '─' <= r && r <= '╿'
		if !unicode.IsSpace(r) && !unicode.IsMark(r) && !boxDrawing && !strings.ContainsRune(`|,;"[]`, r) {
			cells = append(cells, !isBlank(r))
		}
	}
	return cells
}

// cellsOfFramedMarks first drops the rules that are drawn between the bands.
func cellsOfFramedMarks(lines []string) []bool {
	return cellsOfMarks(slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
		return strings.Contains(line, "---") && strings.Trim(line, "-+*.:'| \t") == "" || strings.Contains(line, "===")
	}))
}

// cellsOfSpacedRows reads nine rows in which a space is a blank, and may be
// missing at the end of a row.
func cellsOfSpacedRows(lines []string) (cells []bool) {
	for _, line := range lines {
		row := []rune(fmt.Sprintf("%-9s", line))
		if len(row) != 9 || strings.ContainsFunc(line, func(r rune) bool { return r != ' ' && isBlank(r) }) {
			return nil
		}
		for _, r := range row {
			cells = append(cells, r != ' ')
		}
	}
	return cells
}

// maxPatternBytes is far more than any drawing of a grid takes.
const maxPatternBytes = 64 << 10

// LoadPattern returns the word that stands for a pattern without its file. The
// text is the word itself, or else names the file that is found at path.
func LoadPattern(text, path string) (string, error) {
	word, wordErr := ParsePattern(text)
	info, err := os.Stat(path)
	switch {
	case err == nil && !info.IsDir():
		return readPatternFile(path)
	case wordErr == nil:
		return word.String(), nil
	case len(text) > grid.Cells/2 && !strings.ContainsAny(text, `/\`):
		return "", wordErr
	case err == nil, errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("the pattern %.200q is neither a file nor one of the shapes %s",
			path, strings.Join(Shapes(), ", "))
	}
	return "", err
}

func readPatternFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := ReadText(file, maxPatternBytes)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	pattern, err := ParsePattern(string(text))
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return pattern.String(), nil
}

// ReadText reads a file that a person wrote, in UTF-8 or, after a byte order
// mark, UTF-16. It refuses one of more than limit bytes.
func ReadText(r io.Reader, limit int) ([]byte, error) {
	decoded := transform.NewReader(r, textunicode.BOMOverride(encoding.Nop.NewDecoder()))
	text, err := io.ReadAll(io.LimitReader(decoded, int64(limit)+1))
	if err == nil && len(text) > limit {
		return nil, fmt.Errorf("the file may have at most %d KiB", limit>>10)
	}
	return text, err
}
