package main

import (
	"path/filepath"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/internal/report"
	"example.com/ninefold/internal/storage/output"
	"example.com/ninefold/internal/support/atomicfile"
)

func reportCommand() *cli.Command {
	var (
		corpus, out string
		force       bool
	)
	return &cli.Command{
		Name:  "report",
		Usage: "write an HTML page with charts of a corpus",
		Description: `One file that needs no server and no script: ratings, effort, techniques, clues
against rating, growth by night, and the solver speeds that sudoku-bench --record
has kept.

Examples:
  sudoku report --out report.html
  sudoku report --corpus out/corpus.db --out -`,
		Flags: []cli.Flag{
			cmdline.Corpus(&corpus),
			&cli.StringFlag{
				Name: "out", Usage: "write the page to `FILE`, or to stdout for -", Destination: &out, TakesFile: true,
			},
			cmdline.Force(&force),
		},
		Before: cmdline.NoArguments,
		Action: func(c *cli.Context) error {
			if out == "" {
				return cmdline.Usagef("--out FILE is needed, such as --out report.html")
			}
			if err := checkReportPath(corpus, out, force); err != nil {
				return err
			}
			page, err := report.Read(c.Context, corpus, time.Now())
			if err != nil {
				return err
			}
			if out == "-" {
				return page.Write(c.App.Writer)
			}
			return atomicfile.Write(out, page.Write)
		},
	}
}

func checkReportPath(corpus, out string, force bool) error {
	if out == "-" {
		return nil
	}
	// These two are slips in the command line, whether or not there is such a file.
	if !force && (output.SameFile(corpus, out) || strings.HasPrefix(filepath.Ext(out), ".db")) {
		return cmdline.Usagef("--out %s would put a page in the place of a database; --force allows that", out)
	}
	return output.Guard{Inputs: []string{corpus}, Force: force}.Check(out, output.Plain)
}
