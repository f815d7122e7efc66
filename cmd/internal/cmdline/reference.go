package cmdline

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// addReference gives a program --manual, --completion and --markdown, which take
// the place of its work. The last writes its part of docs/reference/flags.md.
func addReference(app *cli.App) {
	var shell string
	app.Flags = append(app.Flags,
		Switch("manual", "print the manual page, for man -l -", new(bool)),
		Flag("completion", "print the completion script for `SHELL`: bash, zsh or fish",
			&shell, OneOf("bash", "zsh", "fish")),
		&cli.BoolFlag{Name: "markdown", Hidden: true})

	action := app.Action
	app.Action = func(c *cli.Context) (err error) {
		var text string
		switch {
		case c.Bool("manual"):
			text, err = manual(app)
		case c.Bool("markdown"):
			text = flagTables(app)
		case shell == "fish":
			text, err = fishCompletion(app)
		case shell != "":
			text = completion(app, shell)
		default:
			return action(c)
		}
		if err == nil {
			_, err = io.WriteString(app.Writer, text)
		}
		return err
	}
}

// walk visits the program, and then each command before its subcommands. A path
// is such as "sudoku players list".
func walk(app *cli.App, visit func(path string, c *cli.Command)) {
	var descend func(path string, c *cli.Command)
	descend = func(path string, c *cli.Command) {
		visit(path, c)
		for _, child := range c.VisibleCommands() {
			if child.Name != "help" {
				descend(path+" "+child.Name, child)
			}
		}
	}
	descend(app.Name, &cli.Command{Usage: app.Usage, Flags: app.Flags, Subcommands: app.Commands})
}

// manual puts into each command's UsageText what the library's page leaves out:
// its operands, its description and its flags' variables.
func manual(app *cli.App) (string, error) {
	walk(app, func(path string, c *cli.Command) {
		c.UsageText = fmt.Sprintf("%s [OPTION]... %s\n\n%s\n", path, c.ArgsUsage, c.Description)
		for _, f := range c.VisibleFlags() {
			if described, ok := f.(cli.DocGenerationFlag); ok && len(described.GetEnvVars()) > 0 {
				c.UsageText += fmt.Sprintf("\n$%s sets --%s.", described.GetEnvVars()[0], f.Names()[0])
			}
		}
		if path == app.Name {
			app.UsageText, app.Description = c.UsageText, "```\n"+app.Description+"\n```"
		}
	})
	return app.ToManWithSection(1)
}

func flagTables(app *cli.App) string {
	var page strings.Builder
	cell := strings.NewReplacer("|", `\|`, "\t", "` | ", "*", `\*`)
	walk(app, func(path string, c *cli.Command) {
		level := strings.Repeat("#", min(len(strings.Fields(path)), 2))
		fmt.Fprintf(&page, "%s %s\n\n`%s`: %s.\n\n", level, path, strings.TrimSpace(path+" "+c.ArgsUsage), c.Usage)
		header := "| Flag | Does |\n|---|---|\n"
		for _, f := range c.VisibleFlags() {
			if f != cli.HelpFlag {
				fmt.Fprintf(&page, "%s| `%s |\n", header, cell.Replace(f.String()))
				header = ""
			}
		}
		page.WriteString("\n")
	})
	return page.String()
}

func fishCompletion(app *cli.App) (string, error) {
	walk(app, func(_ string, c *cli.Command) {
		for _, f := range c.Flags {
			switch f := f.(type) { // Let the shell offer files as any flag's value.
			case *cli.GenericFlag:
				f.TakesFile = true
			case *cli.StringFlag:
				f.TakesFile = true
			}
		}
	})
	return app.ToFishCompletion()
}

// The library's scripts for these two shells run the program at each Tab, and
// after a "--" that runs the command itself. These hold all that they offer: the
// first case that matches is the deepest command.
const (
	bashScript = `_%[1]s() {
	local word=${COMP_WORDS[COMP_CWORD]} choices flags
	case "%[1]s ${COMP_WORDS[*]:1:COMP_CWORD-1} " in
%[2]s	esac
	[[ $word == -* ]] && choices=("${flags[@]}")
	COMPREPLY=($(compgen -W "${choices[*]%%%%:*}" -- "$word"))
}
complete -o default -F _%[1]s %[1]s
`
	zshScript = `#compdef %[1]s
local -a choices flags
case "%[1]s ${words[2,CURRENT-1]} " in
%[2]sesac
[[ $PREFIX == -* ]] && choices=("${flags[@]}")
_describe %[1]s choices || _files
`
)

func completion(app *cli.App, shell string) string {
	plain := strings.NewReplacer("'", `'\''`, "`", "")
	var cases []string
	walk(app, func(path string, c *cli.Command) {
		var choices, flags string
		for _, child := range c.VisibleCommands() {
			choices += fmt.Sprintf(" '%s:%s'", child.Name, plain.Replace(child.Usage))
		}
		for _, f := range c.VisibleFlags() {
			if described, ok := f.(cli.DocGenerationFlag); ok && f != cli.HelpFlag {
				flags += fmt.Sprintf(" '--%s:%s'", f.Names()[0], plain.Replace(described.GetUsage()))
			}
		}
		cases = append(cases, fmt.Sprintf("\t'%s '*) choices=(%s) flags=(--help%s) ;;\n", path, choices, flags))
	})
	slices.Reverse(cases)
	if shell == "zsh" {
		return fmt.Sprintf(zshScript, app.Name, strings.Join(cases, ""))
	}
	return fmt.Sprintf(bashScript, app.Name, strings.Join(cases, ""))
}
