// Package cmdline is what the two programs share of a command line: flags that
// work anywhere among the arguments, usage errors, signals and exit statuses.
package cmdline

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/internal/storage/output"
	"example.com/ninefold/internal/support/printable"
	"example.com/ninefold/internal/support/version"
)

// The exit statuses.
const (
	StatusFailure     = 1 // a failure, or some input was bad
	StatusUsage       = 2
	StatusShort       = 3 // a quota was not met
	StatusInterrupted = 130
	StatusClosedPipe  = 141 // what a shell reports of a program that SIGPIPE ended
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
func Exit(status int, err error) error { return &statusError{status: status, err: err} }

// Usage marks an error, if there is one, as a mistake in how the program was called.
func Usage(err error) error {
	if err == nil {
		return nil
	}
	return Exit(StatusUsage, err)
}

// Usagef is [Usage] with a message.
func Usagef(format string, args ...any) error { return Usage(fmt.Errorf(format, args...)) }

func noArguments(c *cli.Context) error {
	if c.Args().Present() {
		return Usagef("unexpected argument %q", c.Args().First())
	}
	return nil
}

// Main runs app on the process's arguments and returns its exit status.
func Main(app *cli.App) int { return Run(untilStopped(), app, os.Args) }

// Run runs app on args, prints its error if there is one, and returns its exit
// status. Commands read c.App.Reader, and write to c.App.Writer and
// c.App.ErrWriter. The last spells out control characters.
func Run(ctx context.Context, app *cli.App, args []string) int { return Call(ctx, app, args).Status }

// An Outcome tells how a command ended.
type Outcome struct {
	Status  int
	Message string // its error, as it was printed
	Result  any    // what it gave to [SetResult], or nil
}

const resultKey = "result"

// SetResult hands a value to whoever ran the command through [Call].
func SetResult(c *cli.Context, result any) { c.App.Metadata[resultKey] = result }

// Call is [Run] for a command that is a step of another. Each default is a flag,
// as "--name=value", that holds unless it has one value and args or an earlier
// default give it.
func Call(ctx context.Context, app *cli.App, args []string, defaults ...string) Outcome {
	app.Version = version.String()
	app.ExitErrHandler = func(*cli.Context, error) {}
	app.OnUsageError = onUsageError
	app.EnableBashCompletion = true
	app.DisableSliceFlagSeparator = true
	app.HideHelpCommand = len(app.Commands) == 0
	if app.Action == nil {
		app.Action = needCommand
	}
	app.Action = sparingDatabases(app.Action)
	prepare(app.Commands)
	addReference(app)
	app.Setup()
	if _, ok := app.ErrWriter.(printable.Writer); !ok {
		app.ErrWriter = printable.Writer{Raw: app.ErrWriter}
	}

	line, rest := splitLine(app, args)
	app.Metadata[typedKey] = line.typed
	err := line.read(rest, defaults)
	if slices.Contains(rest, completionFlag) { // Whatever else has been typed so far, the command must not run.
		line.flags, line.operands, line.typed["help"], err = []string{completionFlag}, nil, "true", nil
	}
	if err == nil {
		dropEnvironment(line.asksAboutProgram())
		err = app.RunContext(ctx, line.args())
	}
	status, message := judge(ctx, err)
	if message != "" {
		fmt.Fprintf(app.ErrWriter, "%s: %s\n", app.Name, message)
		if status == StatusUsage {
			fmt.Fprintf(app.ErrWriter, "Run '%s --help' for usage.\n", strings.Join(line.command, " "))
		}
	}
	return Outcome{Status: status, Message: message, Result: app.Metadata[resultKey]}
}

// judge returns the exit status for a command's error, and what is left to say of it.
func judge(ctx context.Context, err error) (status int, message string) {
	switch {
	case err == nil:
		return 0, ""
	case brokenPipe(ctx, err):
		return StatusClosedPipe, ""
	case ctx.Err() != nil && (errors.Is(err, ctx.Err()) || errors.Is(err, context.Cause(ctx))):
		return StatusInterrupted, "interrupted"
	}
	if failure, ok := errors.AsType[*statusError](err); ok {
		if failure.err == nil {
			return failure.status, ""
		}
		return failure.status, err.Error()
	}
	if coded, ok := errors.AsType[cli.ExitCoder](err); ok && coded.ExitCode() == helpTopicCode {
		return StatusUsage, err.Error()
	}
	return StatusFailure, err.Error()
}

// dropEnvironment unsets the flags' variables that are empty, which the library
// would take for values. With all it unsets every one, since the library refuses
// a bad value even to show help.
func dropEnvironment(all bool) {
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		if strings.HasPrefix(name, envPrefix) && (all || value == "") {
			_ = os.Unsetenv(name) // The name is valid.
		}
	}
}

// helpTopicCode is the library's exit code for help on an unknown command.
const helpTopicCode = 3

func prepare(commands []*cli.Command) {
	for _, command := range commands {
		command.OnUsageError = onUsageError
		command.HideHelpCommand = true // or a file named "h" would show help
		if command.Action == nil {
			command.Action = needCommand
		} else if command.ArgsUsage == "" {
			command.Before = noArguments
		}
		command.Action = sparingDatabases(command.Action)
		prepare(command.Subcommands)
	}
}

// sparingDatabases refuses to run a command whose stdout is its own corpus or
// players file, as in `stats >> corpus.db`. Any text would damage the file.
func sparingDatabases(action cli.ActionFunc) cli.ActionFunc {
	return func(c *cli.Context) error {
		databases := []string{c.String("corpus"), c.String("players")}
		if err := output.CheckStdout(c.App.Writer, nil, databases); err != nil {
			return err
		}
		return action(c)
	}
}

func onUsageError(_ *cli.Context, err error, _ bool) error { return Usage(err) }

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
