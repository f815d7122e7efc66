// Package cmdline is what the two programs share of a command line: flags that
// work anywhere among the arguments, usage errors, signals and exit statuses.
package cmdline

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/internal/support/version"
)

// The exit statuses.
const (
	StatusFailure     = 1 // a failure, or some input was bad
	StatusUsage       = 2
	StatusShort       = 3 // a quota was not met
	StatusInterrupted = 130
)

type statusError struct {
	status int
	err    error // nil when the user has been told already
}

func (e *statusError) Error() string {
	if e.err == nil {
		return fmt.Sprintf("exit status %d", e.status)
	}
	return e.err.Error()
}

func (e *statusError) Unwrap() error { return e.err }

// Exit returns an error that ends the program with status. It prints err, or
// nothing if err is nil.
func Exit(status int, err error) error { return &statusError{status, err} }

// Usagef returns an error that says how the program was called wrongly.
func Usagef(format string, args ...any) error {
	return Exit(StatusUsage, fmt.Errorf(format, args...))
}

// NoArguments is a Before function for a command that takes only flags.
func NoArguments(c *cli.Context) error {
	if c.Args().Present() {
		return Usagef("unexpected argument %q", c.Args().First())
	}
	return nil
}

// Main runs app on the process's arguments and returns its exit status. The
// first Ctrl-C or SIGTERM cancels the context of the command, and a second one
// ends the process at once.
func Main(app *cli.App) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)
	return Run(ctx, app, os.Args)
}

// Run runs app on args, prints its error if there is one, and returns its exit
// status. Commands read c.App.Reader, and write to c.App.Writer and
// c.App.ErrWriter.
func Run(ctx context.Context, app *cli.App, args []string) int {
	app.Version = version.String()
	app.ExitErrHandler = func(*cli.Context, error) {}
	app.OnUsageError = onUsageError
	app.DisableSliceFlagSeparator = true
	app.HideHelpCommand = len(app.Commands) == 0
	if app.Action == nil {
		app.Action = needCommand
	}
	prepare(app.Commands)
	app.Setup()

	args, name, err := flagsFirst(app, args)
	if err == nil {
		err = app.RunContext(ctx, args)
	}
	if err == nil {
		return 0
	}
	if ctx.Err() != nil && (errors.Is(err, ctx.Err()) || errors.Is(err, context.Cause(ctx))) {
		fmt.Fprintf(app.ErrWriter, "%s: interrupted\n", app.Name)
		return StatusInterrupted
	}
	failure := &statusError{StatusFailure, err}
	var unknownTopic cli.ExitCoder
	if !errors.As(err, &failure) && errors.As(err, &unknownTopic) && unknownTopic.ExitCode() == helpTopicCode {
		failure.status = StatusUsage
	}
	if failure.err != nil {
		fmt.Fprintf(app.ErrWriter, "%s: %v\n", app.Name, err)
	}
	if failure.status == StatusUsage {
		fmt.Fprintf(app.ErrWriter, "Run '%s --help' for usage.\n", name)
	}
	return failure.status
}

// helpTopicCode is the library's exit code for help on an unknown command.
const helpTopicCode = 3

func prepare(commands []*cli.Command) {
	for _, command := range commands {
		command.OnUsageError = onUsageError
		command.HideHelpCommand = true // or a file named "h" would show help
		if command.Action == nil {
			command.Action = needCommand
		}
		prepare(command.Subcommands)
	}
}

func onUsageError(_ *cli.Context, err error, _ bool) error { return Exit(StatusUsage, err) }

func needCommand(c *cli.Context) error {
	if c.Args().Present() {
		return Usagef("unknown command %q", c.Args().First())
	}
	var names []string
	for _, command := range c.Command.VisibleCommands() {
		names = append(names, command.Name)
	}
	return Usagef("a command is needed: %s", List(names))
}
