package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/storage/verify"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/internal/support/printable"
)

func verifyCommand() *cli.Command {
	var (
		path    string
		workers int
	)
	return &cli.Command{
		Name:  "verify",
		Usage: "check a corpus again, row by row",
		Description: `Checks the file's pages and indexes, and then for each row the rules, that there
is one solution and it is the stored one, the id, clues, symmetry, rating, band,
effort, and the techniques of the rated and the simple path. It covers every kind,
and holds the totals that the corpus keeps against the rows. Each wrong row is
named, and the exit status is 1. The corpus is never changed.

Examples:
  sudoku verify
  sudoku verify --corpus out/corpus.db --workers 1`,
		Flags: []cli.Flag{cmdline.Corpus(&path), cmdline.Workers(&workers)},
		Action: func(c *cli.Context) error {
			corpus, err := store.Open(c.Context, path)
			if err != nil {
				return err
			}
			defer corpus.Close()
			if corpus.PassesOverLog() {
				fmt.Fprintf(c.App.ErrWriter, "warning: %s-wal belongs to another file, and was not read. "+
					"Remove it, or let a command that writes set it aside, before another SQLite program opens the corpus\n", path)
			}
			result, err := verify.Verify(c.Context, corpus, workers, c.App.ErrWriter)
			if err != nil {
				return err
			}
			warnOfUnchecked(c, result.Unchecked, "rating", "rater")
			warnOfUnchecked(c, result.OtherTags, "simple path", "catalogue")
			if err := result.Err(); err != nil {
				return fmt.Errorf("%s: %w", path, err)
			}
			_, err = fmt.Fprintf(c.App.Writer, "%s: ok, %s checked\n",
				printable.String(path), humanize.Plural(result.Puzzles, "puzzle"))
			return err
		},
	}
}

func warnOfUnchecked(c *cli.Context, puzzles int, what, maker string) {
	if puzzles > 0 {
		fmt.Fprintf(c.App.ErrWriter, "warning: the %s of %s is by another version of the %s, and was not checked; "+
			"rerate updates older ones\n", what, humanize.Plural(puzzles, "puzzle"), maker)
	}
}
