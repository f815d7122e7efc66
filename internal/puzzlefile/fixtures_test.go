package puzzlefile

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"example.com/ninefold/internal/support/testenv"
)

func encoder(e encoding.Encoding) func(string) string {
	return func(text string) string {
		encoded, _ := e.NewEncoder().String(text)
		return encoded
	}
}

func lineEnds(end string) func(string) string {
	return func(text string) string { return strings.ReplaceAll(text, "\n", end) }
}

// savings are the ways to save a text that leave its lines where they are.
var savings = map[string]func(string) string{
	"as it is":       func(text string) string { return text },
	"CRLF":           lineEnds("\r\n"),
	"CR":             lineEnds("\r"),
	"no last end":    func(text string) string { return strings.TrimSuffix(text, "\n") },
	"Ctrl-Z":         func(text string) string { return text + "\x1a" },
	"UTF-8 mark":     func(text string) string { return "\ufeff" + text },
	"UTF-16LE":       encoder(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
	"UTF-16BE":       encoder(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
	"gzip":           gzipped,
	"gzip twice":     func(text string) string { return gzipped(gzipped(text)) },
	"gzip in halves": func(text string) string { return gzipped(text[:len(text)/2]) + gzipped(text[len(text)/2:]) },
}

// preambles are what people put above any form.
var preambles = []string{
	"My puzzles\n",
	"Sudoku, set 12 of 30\n\n",
	"# caf\xe9 \x96 Windows-1252\n",
	"Sudoku export,,,,,,,,\n,,,,,,,,\n",
	"Week 52;;\r\n2026-12-25\r\n=========\r\n",
	"\n\n",
	"Puzzles\n---------\n",
}

func checkFolder(t *testing.T, folder string) {
	paths, _ := filepath.Glob(filepath.Join(folder, "*.*"))
	if len(paths) == 0 {
		t.Fatalf("no files in %s", folder)
	}
	for _, path := range paths {
		extension := filepath.Ext(path)
		if extension == ".expected" {
			continue
		}
		text := strings.ReplaceAll(strings.TrimPrefix(readFile(t, path), "\ufeff"), "\r\n", "\n")
		want := testenv.Lines(t, strings.TrimSuffix(path, extension)+".expected")
		expect(t, path, read(t, readFile(t, path)), want...)
		for name, save := range savings {
			expect(t, path+", "+name, read(t, save(text)), want...)
		}
		for _, preamble := range preambles {
			expect(t, preamble+text, read(t, preamble+text), want...)
		}
		if len(text) < 2000 {
			slowly := byteAtATime(savings["CRLF"](text))
			expect(t, path+", a byte at a time", outline(scanAll(t, slowly, &Input{})), want...)
		}
	}
}

func TestFixtures(t *testing.T)  { checkFolder(t, "testdata/formats") }
func TestRealFiles(t *testing.T) { checkFolder(t, testenv.Shared(t, "real")) }

// badFacts are the words that the message for a bad fixture must hold.
var badFacts = map[string]string{
	"short-80.txt":                   "80 cells found, 81 needed",
	"long-82.txt":                    "82 cells found, 81 needed",
	"short-line-among-good.txt":      "80 cells found, 81 needed",
	"duplicate-in-row.txt":           "digit 3 twice in row 4 (r4c3 and r4c4)",
	"duplicate-in-box.txt":           "digit 2 twice in box 5 (r4c5 and r6c4)",
	"numbered-count-too-high.txt":    "header says 3 puzzles, file holds 2",
	"numbered-count-too-low.txt":     "header says 2 puzzles, file holds 3",
	"grid-8-rows.txt":                "8 rows found, 9 needed",
	"grid-short-row.txt":             "row 5 has 8 cells, 9 needed",
	"spreadsheet-scientific.csv":     "the digits are lost: export the column as text",
	"spreadsheet-lost-zeros.csv":     "79 digits found, 81 needed; leading zeros were probably dropped",
	"empty.txt":                      "the file is empty",
	"comments-only.txt":              "no puzzles found",
	"letter-o.txt":                   "character 'O' at position 23 (r3c5)",
	"solution-of-another-puzzle.csv": "the solution column disagrees with the givens",
	"json-value-10.json":             "value 10 at r3c4",
	"xml-cut-off.opensudoku":         "the XML ends in the middle of an element",
}

func TestBadFixtures(t *testing.T) {
	for _, line := range testenv.Lines(t, "testdata/formats/bad/EXPECTED.tsv")[1:] {
		fields := strings.Split(line, "\t")
		file, stage, cause, place := fields[0], fields[1], fields[2], strings.Replace(fields[3], "-", "0", 1)
		if stage == "solve" {
			continue
		}
		for name, save := range savings {
			if name == "Ctrl-Z" {
				continue
			}
			var good, faults []string
			for _, record := range read(t, save(readFile(t, "testdata/formats/bad/"+file))) {
				if strings.Contains(record, " ") {
					faults = append(faults, record)
				} else {
					good = append(good, record)
				}
			}
			expect(t, file+", "+name, faults, fmt.Sprintf("%s %s: ", place, cause))
			namesFacts := badFacts[file] != "" && strings.Contains(fmt.Sprint(faults), badFacts[file])
			if strconv.Itoa(len(good)) != fields[4] || !namesFacts {
				t.Errorf("%s, %s: %d good puzzles and %q, want %s and %q", file, name, len(good), faults, fields[4], badFacts[file])
			}
		}
	}
}
