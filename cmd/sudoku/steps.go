package main

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/cmd/internal/explain"
	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/teach/catalog"
)

func stepsCommand() *cli.Command {
	var (
		in      input
		options explain.Options
	)
	return &cli.Command{
		Name:      "steps",
		Usage:     "list the steps that are available in a position",
		ArgsUsage: "[FILE...]",
		Description: `Lists what can be done next in each position, from the easiest, in the words and
the columns of explain. A position is a puzzle, a grid or line of pencil marks,
or a HoDoKu library line. One that is full, or has no solution, is reported.

With --technique, lists every step that is of that kind, each under its most
specific name: a skyscraper is also a turbot-fish, an x-chain and an aic. Of
chains it gives the shortest for each conclusion.

Examples:
  sudoku steps position.txt
  sudoku steps --technique finned-x-wing --format tsv positions.txt

Techniques:` + catalogTable(),
		Flags: []cli.Flag{
			cmdline.Flag("technique", "list only the steps of `TECHNIQUE`", &options.Technique, parseStepTechnique),
			cmdline.Format(&options.Format),
			briefFlag(&options.Brief),
			in.flag(),
			in.kindFlag(),
			cmdline.Workers(&options.Workers),
		},
		Action: func(c *cli.Context) error {
			return in.run(c, func(files *puzzlefile.Input) error {
				return explain.Steps(c.Context, files, c.App.Writer, options)
			})
		},
	}
}

func parseStepTechnique(id string) (catalog.Technique, error) {
	t, err := catalog.Parse(strings.ToLower(id))
	if err != nil || t == catalog.Unknown {
		return t, fmt.Errorf("unknown technique %q", id)
	}
	return t, nil
}

// catalogTable lists the ids of each family, wrapped to the width of the help.
func catalogTable() string {
	var table strings.Builder
	for _, family := range catalog.Families() {
		own := catalog.Filter(catalog.All(), func(t catalog.Technique) bool { return t.Family() == family })
		fmt.Fprintf(&table, "\n  %v:\n  %s", family, strings.ReplaceAll(wrapIDs(own), "\n", "\n  "))
	}
	return table.String()
}
