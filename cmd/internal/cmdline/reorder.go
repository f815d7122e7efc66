package cmdline

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/solver/grid"
)

const typedKey = "typed flags"

// Typed reports whether a flag is on the command line. [cli.Context.IsSet] is
// also true of one that comes from the environment.
func Typed(c *cli.Context, name string) bool {
	typed, _ := c.App.Metadata[typedKey].(map[string]string)
	_, ok := typed[name]
	return ok
}

// FirstTyped returns the first of some flags that is on the command line, or "".
// One that comes from the environment gives way where a typed one would clash.
func FirstTyped(c *cli.Context, names ...string) string {
	if i := slices.IndexFunc(names, func(name string) bool { return Typed(c, name) }); i >= 0 {
		return names[i]
	}
	return ""
}

// A line is a command line, taken apart. The library looks for flags only in
// front of the operands, and lets a second use of a flag cancel the first.
type line struct {
	command  []string // such as "sudoku", "players", "list"
	known    []cli.Flag
	flags    []string
	operands []string
	typed    map[string]string // each flag's value, under all its names
}

// splitLine starts on args, and returns those that follow the command's name.
func splitLine(app *cli.App, args []string) (l *line, rest []string) {
	l = &line{command: []string{app.Name}, known: app.Flags, typed: map[string]string{}}
	commands, rest := app.Commands, args[1:]
	for len(rest) > 0 {
		i := slices.IndexFunc(commands, func(c *cli.Command) bool { return c.HasName(rest[0]) })
		if i < 0 {
			break
		}
		l.command, rest = append(l.command, rest[0]), rest[1:]
		l.known, commands = commands[i].Flags, commands[i].Subcommands
	}
	return l, rest
}

// read sorts args into flags and operands. It then adds each default, given as
// "--name=value", whose flag has room for it.
func (l *line) read(args, defaults []string) error {
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		name, value, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		switch {
		case arg == "--":
			l.operands, args = append(l.operands, args...), nil
			continue
		case isOperand(arg):
			l.operands = append(l.operands, arg)
			continue
		case arg == "-h" || arg == "--help":
			l.flags, l.operands, l.typed["help"] = []string{arg}, nil, "true"
			return nil
		case hasValue:
		case !l.takesValue(name):
			value = "true"
		case len(args) == 0:
			return Usagef("%s needs a value", arg)
		default:
			value, args = args[0], args[1:]
		}
		if err := l.add(name, value); err != nil {
			return err
		}
	}
	for _, flag := range defaults {
		name, value, _ := strings.Cut(strings.TrimLeft(flag, "-"), "=")
		_ = l.add(name, value) // It is refused if the flag has its one value already.
	}
	return nil
}

// add refuses a second value for a flag that holds only one.
func (l *line) add(name, value string) error {
	names := []string{name}
	if flag := l.find(name); flag != nil {
		names = flag.Names()
		if earlier, given := l.typed[name]; given && earlier != value && !addsUp(flag) {
			return Usagef("--%s is given twice, as %q and %q, and takes one value", names[0], earlier, value)
		}
	}
	for _, name := range names {
		l.typed[name] = value
	}
	l.flags = append(l.flags, "--"+name+"="+value)
	return nil
}

// args returns the line as the library wants it.
func (l *line) args() []string {
	if len(l.operands) == 0 {
		return slices.Concat(l.command, l.flags)
	}
	return slices.Concat(l.command, l.flags, []string{"--"}, l.operands)
}

// asksAboutProgram reports whether the line wants only help or the like.
func (l *line) asksAboutProgram() bool {
	about := []string{"help", "version", "manual", "completion", "markdown"}
	return slices.ContainsFunc(about, func(name string) bool { return l.typed[name] != "" })
}

// isOperand reports whether an argument is no flag. A puzzle may start with a dash
// for a blank, but is longer than the name of any flag.
func isOperand(arg string) bool {
	name, _, _ := strings.Cut(arg, "=")
	return arg == "-" || !strings.HasPrefix(arg, "-") || len(name) >= grid.Cells
}

func (l *line) find(name string) cli.Flag {
	for _, flag := range l.known {
		if slices.Contains(flag.Names(), name) {
			return flag
		}
	}
	return nil
}

func (l *line) takesValue(name string) bool {
	described, ok := l.find(name).(cli.DocGenerationFlag)
	return ok && described.TakesValue()
}

func addsUp(flag cli.Flag) bool {
	generic, ok := flag.(*cli.GenericFlag)
	if ok {
		_, ok = generic.Value.(each)
	}
	return ok
}
