package puzzlefile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Format names a family of puzzle files. The zero value is [Auto].
type Format uint8

// The formats.
const (
	Auto     Format = iota // tell from the content
	Line                   // a puzzle on each line; any other text is a fault
	Grid                   // nine rows to a puzzle: plain, framed or pencil-marked
	Numbered               // a count, then an index and nine rows for each puzzle
	CSV                    // a table with a puzzle column, or a 9x9 sheet
	JSON                   // JSON, JSON Lines, or a literal from a program
	XML                    // OpenSudoku
	Parquet                // a corpus export
	SQLite                 // a corpus
	Links                  // to SudokuPad; only written
)

// FormatNames lists the name of each format, in the order of the constants.
func FormatNames() []string {
	return []string{"auto", "line", "grid", "numbered", "csv", "json", "xml", "parquet", "sqlite"}
}

// String returns the format's name.
func (f Format) String() string { return append(FormatNames(), "link")[f] }

// ParseFormat takes a format's name, or the usual extension of one of its files.
func ParseFormat(name string) (Format, error) {
	known := cmp.Or(map[string]string{
		"lines": "line", "one-line": "line", "sdm": "line", "sdk": "grid", "ss": "grid", "pencilmarks": "grid",
		"tsv": "csv", "sheet": "csv", "jsonl": "json", "opensudoku": "xml", "db": "sqlite",
	}[strings.ToLower(name)], strings.ToLower(name))
	i := slices.Index(FormatNames(), known)
	if i < 0 {
		return Auto, fmt.Errorf("unknown input format %q: use one of %s", name, strings.Join(FormatNames(), ", "))
	}
	return Format(i), nil
}
