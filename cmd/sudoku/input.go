package main

import (
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/cmd/internal/terminal"
	"example.com/ninefold/internal/puzzlefile"
	"example.com/ninefold/internal/storage"
	"example.com/ninefold/internal/storage/output"
	"example.com/ninefold/internal/support/printable"
	"example.com/ninefold/solver/puzzle"
)

// An input is the FILE... arguments of a command that reads puzzles. Put its
// flag among the command's flags, and do the command's work inside run.
type input struct {
	format puzzlefile.Format
	// kinds are the tests that --kind gives, of which a puzzle must pass one.
	kinds []func(puzzle.Kind) bool
}

// kindFlag is for a command that takes every kind of puzzle.
func (i *input) kindFlag() cli.Flag {
	const usage = "read only puzzles of these `KINDS`, or any (default: any, but classic from a corpus)"
	return cmdline.Each("kind", usage, func(list string) error {
		for name := range strings.SplitSeq(list, ",") {
			name = strings.TrimSpace(name)
			switch kind, err := puzzle.ParseKind(name); {
			case strings.EqualFold(name, "any"):
				i.kinds = append(i.kinds, puzzlefile.AnyKind)
			case err != nil:
				return err
			default:
				i.kinds = append(i.kinds, func(k puzzle.Kind) bool { return k == kind })
			}
		}
		return nil
	})
}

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
	if i.kinds != nil {
		files.Kinds = func(kind puzzle.Kind) bool {
			return slices.ContainsFunc(i.kinds, func(takes func(puzzle.Kind) bool) bool { return takes(kind) })
		}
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
