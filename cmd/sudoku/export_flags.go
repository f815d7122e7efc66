package main

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/internal/publish/export"
	"example.com/ninefold/internal/publish/print"
	"example.com/ninefold/internal/teach/paths"
)

const exportDescription = `The extension of --out gives the format, and text can have .gz after it. A name
that ends in / is a folder for a data set. For .svg, .png and .json (f-puzzles)
each puzzle gets a file, and the name has {n}, {id} or {date} in it.
An export is written whole or not at all.

--plan takes each quota's count of puzzles. If one falls short, nothing is
written, and the exit status is 3. The plan's [book] table designs a book.

--used records each export as an edition, and no later one repeats its puzzles
or replaces its files. --edition NAME names it, or renders it again.

--split writes NAME.train.EXT, NAME.validation.EXT and NAME.test.EXT. A puzzle's
family alone decides where it goes, so it never changes sides as the corpus
grows. --sizes draws from those sides, by default 90,10 or 80,10,10.
A data set comes with a manifest, NAME.EXT.manifest.json.

Readers that guess types take the 81 digits of a solution in CSV or JSON Lines
for a number. Parquet has no such trouble. For CSV:
  pandas.read_csv("set.csv", dtype={"solution": str})
  polars.read_csv("set.csv", schema_overrides={"solution": polars.String})
  duckdb.read_csv("set.csv", dtype={"solution": "VARCHAR"})
  pyarrow.csv.read_csv("set.csv", convert_options=pyarrow.csv.ConvertOptions(column_types={"solution": "string"}))
docs/datasets.md has the lines for JSON Lines.

Examples:
  sudoku export --out corpus.parquet
  sudoku export --out hard.csv --band hard,expert --spreadsheet
  sudoku export --out - --rating 9.0+ --minimal | sudoku explain
  sudoku export --out set/ --split 90,5,5 --augment 9 --exclude test.csv
  sudoku export --out book.pdf --plan book.toml --order effort --used used.txt --edition one
  sudoku export --out 'daily/{date}.svg' --plan week.toml --start 2027-01-04`

func exportCommand() *cli.Command {
	job := &exportJob{bookKeys: map[string]any{}}
	return &cli.Command{
		Name:        "export",
		Usage:       "write a corpus, or a part of it, as a table, a data set, a book or images",
		Description: exportDescription,
		Flags: slices.Concat(
			job.outputFlags(), job.flags(), job.editionFlags(), job.dataSetFlags(), job.bookFlags(),
			[]cli.Flag{cmdline.Workers(&job.options.Workers)}),
		Action: job.run,
	}
}

func (j *exportJob) outputFlags() []cli.Flag {
	o := &j.options
	return []cli.Flag{
		&cli.StringFlag{
			Name: "out", Aliases: []string{"o"}, Destination: &j.out,
			Usage: "write to `FILE`: " + export.Extensions() + "; - is stdout",
		},
		cmdline.Flag("format", "write this `FORMAT` whatever the extension, such as csv; on stdout the default is txt",
			&o.Format, export.ParseFormat),
		cmdline.Switch("spreadsheet", "in CSV, put an apostrophe before grids that would be read as numbers", &o.Spreadsheet),
		cmdline.Force(&o.Force),
	}
}

func (j *exportJob) editionFlags() []cli.Flag {
	o := &j.options
	return []cli.Flag{
		cmdline.Flag("plan", "take each quota's count of puzzles from the plan in `FILE`, none twice", &o.Plan, filled),
		cmdline.Each("exclude", "leave out the puzzles of `FILE`, their equivalents and their kin; may be repeated",
			func(text string) error {
				path, err := filled(text)
				o.Exclude = append(o.Exclude, path)
				return err
			}),
		cmdline.Flag("used", "leave out the puzzles listed in `FILE` and their kin, and then add the export to it",
			&o.Used, filled),
		cmdline.Flag("edition", "record the export under this `NAME` in the --used list; given again, take the same puzzles",
			&o.Edition, filled),
		cmdline.Flag("order", "sort by `ORDER`, within each quota: effort, rating, or random, which also samples",
			&o.Order, export.ParseOrder),
		cmdline.Text("start", "date the puzzles from `YYYY-MM-DD` on; the plan's quotas are Monday to Sunday", j.setStart),
		cmdline.Int("seed", "the seed `N` of --order random, --sizes and --augment; by default 0",
			&o.Seed, 0, math.MaxUint64),
	}
}

// filled refuses an empty name, which an unset shell variable gives.
func filled(name string) (string, error) {
	if strings.TrimSpace(name) == "" {
		return "", errors.New("need a name")
	}
	return name, nil
}

func (j *exportJob) setStart(text string) error {
	const firstYear, lastYear = 1900, 9000
	start, err := time.Parse(time.DateOnly, text)
	if err != nil || start.Year() < firstYear || start.Year() > lastYear {
		return errors.New("need a date such as 2027-01-04")
	}
	j.options.Start = start
	return nil
}

func (j *exportJob) dataSetFlags() []cli.Flag {
	o := &j.options
	return []cli.Flag{
		cmdline.Flag("split", "write train and test files in these `PERCENTAGES`, such as 90,10; with validation, 90,5,5",
			&o.Split, export.ParseSplit),
		cmdline.Flag("sizes", "take these `NUMBERS` of puzzles from the sides of a split, such as 9000,1000 or rest,500,500",
			&o.Sizes, export.ParseSizes),
		cmdline.Int("augment", "add `N` shuffled equivalents of each puzzle; with a split, to train only",
			&o.Augment, 0, export.MaxAugment),
		cmdline.Switch("steps", "add each puzzle's solving path", &o.Steps),
		cmdline.Flag("path", "add the steps of this `KIND` of path: rated, simple or short", &o.Trace.Path, paths.ParseKind),
		cmdline.Words("trace", "add the steps, each with these `FIELDS`: board, candidates, sentences", o.Trace.Add),
		cmdline.Switch("manifest", "write counts, checksums, seeds and versions beside the export", &o.Manifest),
	}
}

func (j *exportJob) bookFlags() []cli.Flag {
	return []cli.Flag{
		cmdline.Text("paper", "the `SIZE` of a book's pages: a4 (the default), a5, letter, 6x9 in inches, or 148x210mm",
			func(text string) error { return j.setBookKey("paper", text) }),
		cmdline.Text("per-page", "print `N` puzzles on a page: 1, 2, 4 or 6; by default as suits the paper",
			func(text string) error {
				n, _ := strconv.ParseInt(text, 10, 64) // No page holds 0.
				return j.setBookKey("per_page", n)
			}),
		cmdline.Text("title", "the `TEXT` of a book's title; by default Sudoku",
			func(text string) error { return j.setBookKey("title", text) }),
	}
}

// setBookKey checks a setting now, and keeps it to apply after those of the plan.
func (j *exportJob) setBookKey(key string, value any) error {
	j.bookKeys[key] = value
	return errors.Unwrap(new(print.Settings).Set(key, value)) // The flag is named in place of the key.
}
