package reference

import (
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"
)

// Completion returns the function that writes a shell's completion script.
//
// The scripts hold all that they offer. The library's own would run the program
// at each Tab, and after a "--" that runs the command itself.
func Completion(shell string) (func(*cli.App) string, error) {
	switch shell {
	case "bash":
		return bash, nil
	case "zsh":
		return zsh, nil
	case "fish":
		return fish, nil
	}
	return nil, errors.New("choose bash, zsh or fish")
}

// function returns the name of a command's shell function.
func function(path string) string { return "_" + strings.NewReplacer(" ", "_", "-", "_").Replace(path) }

// quote makes text one word, in all three shells.
func quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

func (c command) childNames() (names []string) {
	for _, child := range c.children {
		names = append(names, child.Name)
	}
	return names
}

// bash offers commands and flags. Where it offers nothing, the shell offers files.
func bash(app *cli.App) string {
	var script strings.Builder
	fmt.Fprintf(&script, "%s() {\n\tlocal line=\"%s ${COMP_WORDS[*]:1:COMP_CWORD-1} \"", function(app.Name), app.Name)
	script.WriteString(" word=${COMP_WORDS[COMP_CWORD]} choices flags\n\tcase $line in\n")
	for _, c := range commands(app) {
		var flags []string
		for _, f := range c.flags {
			flags = append(flags, f.spellings[0])
		}
		// Every case is tried, so the deepest command that matches wins.
		fmt.Fprintf(&script, "\t%s*) choices=%s flags=%s ;;&\n",
			quote(c.path+" "), quote(strings.Join(c.childNames(), " ")), quote(strings.Join(flags, " ")))
	}
	script.WriteString("\tesac\n\t[[ $word == -* ]] && choices=$flags\n")
	script.WriteString("\tCOMPREPLY=($(compgen -W \"$choices\" -- \"$word\"))\n}\n")
	fmt.Fprintf(&script, "complete -o default -F %s %s\n", function(app.Name), app.Name)
	return script.String()
}

func zsh(app *cli.App) string {
	var script strings.Builder
	plain := strings.NewReplacer("[", `\[`, "]", `\]`, ":", `\:`)
	fmt.Fprintf(&script, "#compdef %s\n", app.Name)
	for _, c := range commands(app) {
		fmt.Fprintf(&script, "%s_arguments() {\n\tlocal context state state_descr line\n\t_arguments", function(c.path))
		for _, f := range c.flags {
			spec := "*" + f.spellings[0] + "[" + plain.Replace(f.usage) + "]"
			switch {
			case f.takesPath():
				spec += ":" + f.value + ":_files"
			case f.value != "":
				spec += ":" + plain.Replace(f.value) + ": "
			}
			fmt.Fprintf(&script, " \\\n\t\t%s", quote(spec))
		}
		if len(c.children) == 0 {
			script.WriteString(" \\\n\t\t'*:file:_files'\n}\n")
			continue
		}
		fmt.Fprintf(&script, " \\\n\t\t'1:command:(%s)' '*::argument:->below'\n", strings.Join(c.childNames(), " "))
		fmt.Fprintf(&script, "\tlocal below=%s_${line[1]//-/_}_arguments\n", function(c.path))
		script.WriteString("\t[[ $state == below ]] && (( $+functions[$below] )) && $below\n}\n")
	}
	fmt.Fprintf(&script, "%s_arguments\n", function(app.Name))
	return script.String()
}

func fish(app *cli.App) string {
	var script strings.Builder
	for _, c := range commands(app) {
		conditions := []string{"true"}
		for _, word := range strings.Fields(c.path)[1:] {
			conditions = append(conditions, "__fish_seen_subcommand_from "+word)
		}
		if len(c.children) > 0 {
			conditions = append(conditions, "not __fish_seen_subcommand_from "+strings.Join(c.childNames(), " "))
		}
		start := fmt.Sprintf("complete -c %s -n %s", app.Name, quote(strings.Join(conditions, "; and ")))
		for _, child := range c.children {
			fmt.Fprintf(&script, "%s -f -a %s -d %s\n", start, child.Name, quote(child.Usage))
		}
		for _, f := range c.flags {
			value := ""
			switch {
			case f.takesPath():
				value = " -r"
			case f.value != "":
				value = " -x"
			}
			fmt.Fprintf(&script, "%s -l %s%s -d %s\n", start, strings.TrimLeft(f.spellings[0], "-"), value, quote(f.usage))
		}
	}
	return script.String()
}
