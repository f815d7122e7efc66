package main

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/internal/storage/export"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/internal/support/progress"
	"example.com/ninefold/internal/support/version"
)

// exportJob holds the flags of export.
type exportJob struct {
	selection
	out     string
	options export.Options
}

func exportCommand() *cli.Command {
	job := &exportJob{}
	o := &job.options
	perPage := cmdline.Flag("per-page", "print `N` puzzles on a page of a booklet: 1, 2, 4 or 6", new(bool), func(text string) (bool, error) {
		n, _ := strconv.ParseInt(text, 10, 64)
		return false, o.Booklet.Set("per_page", n)
	})
	paper := cmdline.Flag("paper", "the `SIZE` of a booklet's pages: a4 or letter", new(bool), func(text string) (bool, error) {
		return false, o.Booklet.Set("paper", text)
	})
	perPage.DefaultText, paper.DefaultText = "4", "a4"
	return &cli.Command{
		Name:  "export",
		Usage: "write a corpus, or a part of it, as Parquet, SQLite, CSV, JSON Lines, text or a PDF booklet",
		Description: `The extension of --out gives the format: .parquet, .db, .csv, .jsonl, .txt or
.pdf. The file is replaced whole or not at all.

--split writes NAME.train.EXT, NAME.validation.EXT and NAME.test.EXT. A puzzle's
id alone decides where it goes, so it never changes sides as the corpus grows.
With --split or --steps comes a manifest, NAME.EXT.manifest.json.

Examples:
  sudoku export --out corpus.parquet
  sudoku export --out hard.csv --band hard,expert --spreadsheet
  sudoku export --out tonight.db --run latest
  sudoku export --out data.parquet --split 90,5,5 --steps
  sudoku export --out book.pdf --count 60 --per-page 6 --paper letter`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "out", Aliases: []string{"o"}, Usage: "write to `FILE`", Destination: &job.out},
		}, job.flags(), []cli.Flag{
			cmdline.Flag("split", "write train, validation and test files in these `PERCENTAGES`, such as 90,5,5", &o.Split, export.ParseSplit),
			&cli.BoolFlag{Name: "steps", Usage: "add each puzzle's solving path", Destination: &o.Steps, DisableDefaultText: true},
			&cli.BoolFlag{Name: "manifest", Usage: "write counts, checksums, seeds and versions beside the export", Destination: &o.Manifest, DisableDefaultText: true},
			&cli.BoolFlag{Name: "spreadsheet", Usage: "in CSV, put an apostrophe before grids that would be read as numbers", Destination: &o.Spreadsheet, DisableDefaultText: true},
			perPage,
			paper,
			cmdline.Flag("title", "the `TEXT` at the head of a booklet's pages", new(bool), func(text string) (bool, error) {
				return false, o.Booklet.Set("title", text)
			}),
			cmdline.Workers(&o.Workers),
		}),
		Before: cmdline.NoArguments,
		Action: job.run,
	}
}

func (j *exportJob) run(c *cli.Context) error {
	if j.out == "" {
		return cmdline.Usagef("--out FILE is needed")
	}
	options, err := j.options.Resolve(j.out)
	if err != nil {
		return cmdline.Exit(cmdline.StatusUsage, err)
	}
	corpus, err := j.open(c.Context)
	if err != nil {
		return err
	}
	defer corpus.Close()
	total, err := corpus.Count(c.Context, j.filter)
	if err != nil {
		return err
	}
	meter := progress.Start(c.App.ErrWriter, int64(total), "puzzles")
	defer meter.Stop()

	options.Filter, options.Version = j.filter, version.String()
	options.Progress = func(n int) { meter.Add(int64(n)) }
	files, err := export.Write(c.Context, corpus, j.out, options)
	if meter.Stop(); err != nil {
		return err
	}
	for _, file := range files {
		fmt.Fprintf(c.App.Writer, "wrote %s to %s\n", humanize.Plural(file.Puzzles, "puzzle"), file.Path)
	}
	if options.Manifest {
		fmt.Fprintf(c.App.Writer, "wrote the manifest to %s\n", export.ManifestPath(j.out))
	}
	if total == 0 {
		fmt.Fprintf(c.App.ErrWriter, "warning: no puzzle of %s matches\n", j.corpus)
	}
	return nil
}
