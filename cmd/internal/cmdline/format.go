package cmdline

import (
	"github.com/urfave/cli/v2"

	"example.com/ninefold/internal/puzzlefile/records"
)

// Format returns --format, which defaults to text.
func Format(into *records.Format) cli.Flag {
	*into = records.Text
	return Flag("format", "print records as `FORMAT`: text, tsv, csv or jsonl", into, records.ParseFormat)
}
