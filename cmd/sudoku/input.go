package main

import (
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/cmd/internal/terminal"
	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/storage"
	"example.com/ninefold/internal/storage/output"
	"example.com/ninefold/internal/support/printable"
)

// An input is the FILE... arguments of a command that reads puzzles. Put its
// flag among the command's flags, and do the command's work inside run.
type input struct{ format puzzlefile.Format }

func (i *input) flag() cli.Flag {
	usage := "read the input as `FORMAT`: " + cmdline.List(puzzlefile.FormatNames())
	flag := cmdline.Flag("input-format", usage, &i.format, puzzlefile.ParseFormat, cmdline.Env("input-format")...)
	flag.DefaultText = "auto"
	return flag
}

// run calls work with the command's files. It returns the error of work, or
// else a silent exit status 1 if any fault was reported.
func (i *input) run(c *cli.Context, work func(*puzzlefile.Input) error) error {
	// Faults that are appended to an input would be read as further faults.
	for _, stream := range []io.Writer{c.App.Writer, c.App.ErrWriter} {
		if file, ok := printable.File(stream); ok {
			if err := output.CheckStdout(file, c.App.Reader, c.Args().Slice()); err != nil {
				return err
			}
		}
	}
	files := &puzzlefile.Input{
		Files:   c.Args().Slice(),
		Stdin:   c.App.Reader,
		Stderr:  c.App.ErrWriter,
		Format:  i.format,
		Readers: storage.Readers(),
	}
	if err := work(files); err != nil {
		return err
	}
	if files.Faults() > 0 {
		return cmdline.Exit(cmdline.StatusFailure, nil)
	}
	return nil
}

// interactive is "solve --interactive".
func (i *input) interactive(c *cli.Context) error {
	if !c.Args().Present() || slices.Contains(c.Args().Slice(), "-") {
		return cmdline.Usagef("--interactive needs a FILE of puzzles, since the answers come from stdin")
	}
	return i.run(c, func(files *puzzlefile.Input) error {
		return terminal.Interact(c.Context, files, c.App.Reader, c.App.Writer)
	})
}
