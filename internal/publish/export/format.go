package export

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/ninefold/internal/publish/print"
	"example.com/ninefold/internal/puzzlefile/records"
	"example.com/ninefold/internal/storage/output"
)

// A Format is a kind of export, named by its usual extension without the dot.
type Format string

// Parquet is the format of a data set's folder.
const Parquet Format = "parquet"

// A feature is something that only some formats can do.
type feature int

const (
	holdsSteps    feature = 1 << iota
	holdsVariants         // several equivalents of a puzzle
	splits
	compresses     // as .gz
	streams        // to stdout
	spreadsheets   // has a form for them
	looksNumeric   // readers guess its types, and take a solution for a number
	hasPages       // takes the settings of a book
	draws          // takes its font
	filePerPuzzle  // the path is a pattern of names, and the file itself an index
	sortedByRating // unless an order or a plan says otherwise

	textFile = holdsVariants | splits | compresses | streams
)

// A format is a row of the table of formats.
type format struct {
	name        Format
	aliases     []Format
	features    feature
	mostPuzzles int         // 0 is no limit
	kind        output.Kind // of file that it may replace
	open        opener
}

// An opener starts one file of a format.
type opener func(ctx context.Context, x *exporter, out *outputFile) (sink, error)

// formats has all that an export needs to know of each. Help, errors and the
// checks of options are all drawn from it.
var formats = []format{
	{name: Parquet, features: holdsSteps | holdsVariants | splits | streams, open: openParquet},
	{name: "db", aliases: []Format{"sqlite", "sqlite3"}, features: splits, kind: output.CorpusExport, open: openSQLite},
	{name: "csv", features: textFile | holdsSteps | looksNumeric | spreadsheets, open: openRecords(records.CSV)},
	{
		name: "jsonl", aliases: []Format{"ndjson"},
		features: textFile | holdsSteps | looksNumeric, open: openRecords(records.JSONL),
	},
	{name: "txt", aliases: []Format{"text"}, features: textFile, kind: output.PuzzleList, open: openList},
	{name: "pdf", features: hasPages | draws | sortedByRating | streams, mostPuzzles: print.MaxPuzzles, open: openBook},
	{name: "svg", features: filePerPuzzle | draws, mostPuzzles: mostFiles, open: openImages((*print.Press).SVG)},
	{name: "png", features: filePerPuzzle | draws, mostPuzzles: mostFiles, open: openImages((*print.Press).PNG)},
	{name: "json", features: filePerPuzzle, mostPuzzles: mostFiles, open: openFPuzzles},
}

func (f *format) has(features feature) bool { return f.features&features == features }

// findFormat returns the format of a name in any case, or nil.
func findFormat(name Format) *format {
	name = Format(strings.ToLower(string(name)))
	for i := range formats {
		if f := &formats[i]; f.name == name || slices.Contains(f.aliases, name) {
			return f
		}
	}
	return nil
}

// ParseFormat returns the format of that name, with or without its dot.
func ParseFormat(name string) (Format, error) {
	f := findFormat(Format(strings.TrimPrefix(name, ".")))
	if f == nil {
		return "", fmt.Errorf("unknown format %.40q: choose %s", name, listFormats("", 0))
	}
	return f.name, nil
}

// Extensions lists those of all formats: ".parquet, .db or .csv".
func Extensions() string { return listFormats(".", 0) }

// listFormats names the formats that have some features, each after a prefix.
func listFormats(prefix string, features feature) string {
	var names []string
	for _, f := range formats {
		if f.has(features) {
			names = append(names, prefix+string(f.name))
		}
	}
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

const gzipExtension = ".gz"

// A fileName is a path cut into its stem, its extension, and ".gz" if it has that.
type fileName struct{ stem, extension, gzip string }

func cutName(path string) fileName {
	var name fileName
	if strings.EqualFold(filepath.Ext(path), gzipExtension) {
		name.gzip = filepath.Ext(path)
		path = strings.TrimSuffix(path, name.gzip)
	}
	name.extension = filepath.Ext(path)
	name.stem = strings.TrimSuffix(path, name.extension)
	return name
}

// with returns the path with more text at the end of its stem.
func (n fileName) with(text string) string { return n.stem + text + n.extension + n.gzip }
