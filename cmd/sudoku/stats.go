package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/internal/publish/export"
	"example.com/ninefold/internal/puzzlefile/records"
	"example.com/ninefold/internal/report/stats"
)

func statsCommand() *cli.Command {
	var (
		chosen selection
		by     string
		format records.Format
	)
	return &cli.Command{
		Name:  "stats",
		Usage: "sum up a corpus",
		Description: `Shows the puzzles by band, by the techniques of the rated and of the simple path,
and by run. With --by it prints one table, and with --format that table as records,
by band unless told otherwise. It counts the classic puzzles, unless --kind names
others or --by is kind.

Examples:
  sudoku stats
  sudoku stats --run latest
  sudoku stats --by kind
  sudoku stats --by rating --band extreme
  sudoku stats --by simple-technique --format csv`,
		Flags: append(chosen.flags(),
			cmdline.Flag("by", "count by `KEY`: "+cmdline.List(stats.Keys()), &by, stats.ParseKey),
			cmdline.Format(&format)),
		Action: func(c *cli.Context) error {
			if by == "kind" && len(chosen.filter.Kinds) == 0 {
				chosen.filter.AnyKind = true
			}
			return writeStats(c, &chosen, by, format)
		},
	}
}

func writeStats(c *cli.Context, chosen *selection, by string, format records.Format) error {
	corpus, err := chosen.open(c.Context)
	if err != nil {
		return err
	}
	defer corpus.Close()
	counts, err := stats.Gather(c.Context, corpus, chosen.filter)
	if err != nil {
		return err
	}
	if chosen.latestRun {
		note, err := stats.LaterRuns(c.Context, corpus)
		if err != nil {
			return err
		}
		notes := c.App.ErrWriter
		if by == "" && format == records.Text {
			notes = c.App.Writer // The overview is for people.
		}
		if note != "" {
			fmt.Fprintln(notes, note)
		}
	}
	if err := counts.Write(c.App.Writer, by, format); err != nil {
		return err
	}
	return export.NoteOtherKinds(c.Context, corpus, chosen.filter, c.App.ErrWriter)
}
