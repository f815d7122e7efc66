package main

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/internal/publish/export"
	"example.com/ninefold/internal/storage"
	"example.com/ninefold/internal/support/progress"
)

// exportJob holds the flags of export.
type exportJob struct {
	selection
	out      string
	bookKeys map[string]any
	options  export.Options
}

func (j *exportJob) run(c *cli.Context) error {
	if err := j.readOptions(c); err != nil {
		return err
	}
	corpus, err := j.open(c.Context)
	if err != nil {
		return err
	}
	defer corpus.Close()
	meter := progress.Start(c.App.ErrWriter, 0, "puzzles")
	o := j.options
	o.Filter, o.Stdout, o.Log, o.Progress = j.filter, c.App.Writer, meter, meter.Set
	files, err := export.Write(c.Context, corpus, j.out, o)
	meter.Stop()
	if errors.Is(err, export.ErrShort) {
		return cmdline.Exit(cmdline.StatusShort, err)
	}
	for _, file := range files {
		if err == nil && j.out != export.Stdout {
			_, err = fmt.Fprintln(c.App.Writer, file)
		}
	}
	return err
}

// readOptions completes the options from the flags and the plan, and checks them.
func (j *exportJob) readOptions(c *cli.Context) error {
	o := &j.options
	switch condition := cmdline.FirstTyped(c, quotaFlags()...); {
	case j.out == "":
		return cmdline.Usagef("--out FILE is needed")
	case o.Plan != "" && condition != "":
		return cmdline.Usagef("--%s cannot go with --plan: make it a key of the plan's quotas", condition)
	case cmdline.Typed(c, "seed") && o.Order != export.AtRandom && cmdline.FirstTyped(c, "augment", "sizes") == "":
		return cmdline.Usagef("--seed needs --order random, --sizes or --augment")
	case j.out == "/dev/stdout": // As a path, it would replace the file that stdout goes to.
		j.out = export.Stdout
	}
	o.Trace.PathChosen = cmdline.Typed(c, "path")
	o.Steps = o.Steps || o.Trace.PathChosen || cmdline.Typed(c, "trace")
	o.Inputs, o.Readers, o.NeedsPages = j.inputs, storage.Readers(), len(j.bookKeys) > 0
	if o.Plan != "" {
		file, err := readPlanFile(c, o.Plan)
		if err != nil {
			return err
		}
		if err := file.Book(o.Book.Set); err != nil {
			return cmdline.Usage(err)
		}
		o.Book.FindFontsIn(file.Dir)
		o.Quotas, o.Inputs = file.Quotas, append(o.Inputs, file.Inputs...)
	}
	for key, value := range j.bookKeys {
		_ = o.Book.Set(key, value) // The flag has checked it.
	}
	return cmdline.Usage(export.Check(j.out, *o))
}
