package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/cmd/internal/nightly"
	"example.com/ninefold/internal/report"
	"example.com/ninefold/internal/storage/output"
	"example.com/ninefold/internal/support/atomicfile"
)

func reportCommand() *cli.Command {
	var (
		corpus, out string
		force       bool
		stock       nightly.Stock
	)
	return &cli.Command{
		Name:  "report",
		Usage: "write an HTML page with charts of a corpus",
		Description: `One file that needs no server and no script: kinds, ratings, effort, techniques,
clues against rating, growth by night, and the solver speeds that sudoku-bench
--record has kept. In a night's folder it opens with the last night's verdict.

Examples:
  sudoku report --out report.html
  sudoku report --out report.html --used used.txt --stock-plan book.toml
  sudoku report --corpus out/corpus.db --out -`,
		Flags: append([]cli.Flag{
			cmdline.Corpus(&corpus),
			cmdline.String("out", "write the page to `FILE`, or to stdout for -", &out),
			cmdline.Force(&force),
		}, stock.Flags()...),
		Action: func(c *cli.Context) error {
			if stock.Used != nil && stock.Plan == "" {
				return cmdline.Usagef("--used needs --stock-plan FILE, for its quotas")
			}
			if out == "" {
				return cmdline.Usagef("--out FILE is needed, such as --out report.html")
			}
			stockFiles := append([]string{stock.Plan, stock.Players}, stock.Used...)
			if err := checkReportPath(out, force, corpus, stockFiles...); err != nil {
				return err
			}
			page, err := report.Read(c.Context, corpus, time.Now())
			if err != nil {
				return err
			}
			page.Night, err = nightly.LastVerdict(corpus)
			if err != nil {
				fmt.Fprintln(c.App.ErrWriter, "warning: the last night's verdict is left out:", err)
			}
			page.Stock, err = stock.Count(c.Context, corpus, nil)
			if err != nil {
				return err
			}
			if page.Night != nil && page.Stock.Quotas == nil {
				page.Stock.Quotas = page.Night.Stock.Quotas
			}
			if out == "-" {
				return page.Write(c.App.Writer)
			}
			return atomicfile.Write(out, page.Write)
		},
	}
}

func checkReportPath(out string, force bool, corpus string, more ...string) error {
	if out == "-" {
		return nil
	}
	// These two are slips in the command line, whether or not there is such a file.
	if !force && (output.SameFile(corpus, out) || strings.HasPrefix(filepath.Ext(out), ".db")) {
		return cmdline.Usagef("--out %s would put a page in the place of a database; --force allows that", out)
	}
	return output.Guard{Inputs: append(more, corpus), Force: force}.Check(out, output.Plain)
}
