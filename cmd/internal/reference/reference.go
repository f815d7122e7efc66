// Package reference writes a program's manual page and its shell completions
// from its commands and flags, so that they say what --help says.
package reference

import (
	"strings"

	"github.com/urfave/cli/v2"
)

// A command is the program itself, or a command below it at any depth.
type command struct {
	path               string // "sudoku players list"
	usage, description string
	operands           string
	flags              []flag
	children           []*cli.Command
}

type flag struct {
	spellings []string // "--out", "-o"
	value     string   // such as "FILE", or "" if it takes none
	usage     string
	fallback  string // the default, as the help gives it
	variables []string
}

// takesPath reports whether a shell should offer file names for the flag.
func (f flag) takesPath() bool { return f.value == "FILE" || f.value == "DIR" }

// commands lists the program, and then each command before its subcommands.
func commands(app *cli.App) []command {
	return flatten(app.Name, &cli.Command{
		Usage: app.Usage, Description: app.Description, ArgsUsage: app.ArgsUsage,
		Flags: app.Flags, Subcommands: app.Commands,
	})
}

func flatten(path string, c *cli.Command) []command {
	top := command{path: path, usage: c.Usage, description: c.Description, operands: c.ArgsUsage}
	for _, f := range c.VisibleFlags() {
		if described, ok := f.(cli.DocGenerationFlag); ok && f != cli.HelpFlag {
			top.flags = append(top.flags, describe(described))
		}
	}
	top.flags = append(top.flags, flag{spellings: []string{"--help", "-h"}, usage: "show help"})
	var below []command
	for _, child := range c.VisibleCommands() {
		if child.Name != "help" {
			top.children = append(top.children, child)
			below = append(below, flatten(path+" "+child.Name, child)...)
		}
	}
	return append([]command{top}, below...)
}

func describe(f cli.DocGenerationFlag) flag {
	described := flag{usage: strings.ReplaceAll(f.GetUsage(), "`", ""), variables: f.GetEnvVars()}
	for _, name := range f.Names() {
		dashes := "--"
		if len(name) == 1 {
			dashes = "-"
		}
		described.spellings = append(described.spellings, dashes+name)
	}
	if f.TakesValue() {
		described.value, described.fallback = "VALUE", f.GetDefaultText()
		if parts := strings.Split(f.GetUsage(), "`"); len(parts) > 2 {
			described.value = parts[1]
		}
	}
	return described
}
