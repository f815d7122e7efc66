package cmdline

import (
	"io"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/reference"
)

// addReference gives a program --manual and --completion, which take the place
// of its work.
func addReference(app *cli.App) {
	var manual bool
	var completion func(*cli.App) string
	flag := Flag("completion", "print the completion script for `SHELL`: bash, zsh or fish",
		&completion, reference.Completion)
	app.Flags = append(app.Flags, Switch("manual", "print the manual page, for man -l -", &manual), flag)

	action := app.Action
	app.Action = func(c *cli.Context) (err error) {
		switch {
		case manual:
			_, err = io.WriteString(app.Writer, reference.Manual(app))
		case completion != nil:
			_, err = io.WriteString(app.Writer, completion(app))
		default:
			err = action(c)
		}
		return err
	}
}
