package cmdline

import (
	"fmt"
	"io"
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
			text = fmt.Sprintf(completionScripts[shell], app.Name, completionFlag)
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

// completionFlag has the library print the commands that may follow, or after a "-" the flags.
const completionFlag = "--generate-bash-completion"

// completionScripts ask the program, whose name goes in.
var completionScripts = map[string]string{
	"bash": `_%[1]s() {
	local word=${COMP_WORDS[COMP_CWORD]}
	COMPREPLY=($(compgen -W "$("${COMP_WORDS[@]:0:COMP_CWORD}" "${word:0:1}" %[2]s 2>/dev/null)" -- "$word"))
}
complete -o default -F _%[1]s %[1]s
`,
	"zsh": `#compdef %[1]s
local -a choices=(${(f)"$(env 0=zsh ${words[1,CURRENT-1]} "${PREFIX[1]}" %[2]s 2>/dev/null)"})
_describe %[1]s choices || _files
`,
}
