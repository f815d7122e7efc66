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
func Typed(c *cli.Context, name string) bool { return typedFlags(c.App)[name] }

func typedFlags(app *cli.App) map[string]bool {
	typed, _ := app.Metadata[typedKey].(map[string]bool)
	return typed
}

// flagsFirst moves the flags of the command that args call in front of its
// other arguments, where the library looks for them. It also returns the
// command's full name, and notes the flags for [Typed].
func flagsFirst(app *cli.App, args []string) (reordered []string, name string, err error) {
	flags, commands := app.Flags, app.Commands
	reordered, name, rest := []string{args[0]}, app.Name, args[1:]
	for len(rest) > 0 {
		i := slices.IndexFunc(commands, func(c *cli.Command) bool { return c.HasName(rest[0]) })
		if i < 0 {
			break
		}
		reordered, name, rest = append(reordered, rest[0]), name+" "+rest[0], rest[1:]
		flags, commands = commands[i].Flags, commands[i].Subcommands
	}

	var operands []string
	typed := map[string]bool{}
	app.Metadata[typedKey] = typed
	for len(rest) > 0 {
		arg := rest[0]
		rest = rest[1:]
		switch {
		case arg == "--":
			operands, rest = append(operands, rest...), nil
			continue
		case isOperand(arg):
			operands = append(operands, arg)
			continue
		case arg == "-h" || arg == "--help":
			typed["help"] = true
			return append(strings.Fields(name), arg), name, nil
		case !takesValue(flags, strings.TrimLeft(arg, "-")):
			reordered = append(reordered, arg)
		case len(rest) == 0:
			return nil, name, Usagef("%s needs a value", arg)
		default:
			reordered, rest = append(reordered, arg, rest[0]), rest[1:]
		}
		flag, _, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		typed[flag] = true
	}
	if len(operands) > 0 {
		reordered = append(append(reordered, "--"), operands...)
	}
	return reordered, name, nil
}

// isOperand reports whether an argument is no flag. A puzzle may start with a dash
// for a blank, but is longer than the name of any flag.
func isOperand(arg string) bool {
	name, _, _ := strings.Cut(arg, "=")
	return arg == "-" || !strings.HasPrefix(arg, "-") || len(name) >= grid.Cells
}

func takesValue(flags []cli.Flag, name string) bool {
	for _, flag := range flags {
		if slices.Contains(flag.Names(), name) {
			described, ok := flag.(cli.DocGenerationFlag)
			return ok && described.TakesValue()
		}
	}
	return false
}
