package reference

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"
)

// Manual returns the program's manual page, in roff.
func Manual(app *cli.App) string {
	var page strings.Builder
	fmt.Fprintf(&page, ".TH %s 1 \"\" \"Ninefold %s\"\n", strings.ToUpper(app.Name), app.Version)
	fmt.Fprintf(&page, ".SH NAME\n%s \\- %s\n", roff(app.Name), roff(app.Usage))
	for i, c := range commands(app) {
		operands := c.operands
		if len(c.children) > 0 {
			operands = "COMMAND"
		}
		synopsis := fmt.Sprintf("\\fB%s\\fR [OPTION]... %s", roff(c.path), roff(operands))
		if i == 0 {
			fmt.Fprintf(&page, ".SH SYNOPSIS\n%s\n.SH DESCRIPTION\n", synopsis)
		} else {
			fmt.Fprintf(&page, ".SH \"%s\"\n%s\n.PP\n%s\n", strings.ToUpper(c.path), synopsis, roff(c.usage))
		}
		if c.description != "" { // It is laid out for a terminal already.
			fmt.Fprintf(&page, ".PP\n.nf\n%s\n.fi\n", roff(c.description))
		}
		for _, child := range c.children {
			fmt.Fprintf(&page, ".TP\n\\fB%s\\fR\n%s\n", roff(child.Name), roff(child.Usage))
		}
		for _, f := range c.flags {
			writeFlag(&page, f)
		}
	}
	return page.String()
}

func writeFlag(page *strings.Builder, f flag) {
	text := f.usage
	if f.fallback != "" {
		text += " (default: " + f.fallback + ")"
	}
	if len(f.variables) > 0 {
		text += " [$" + strings.Join(f.variables, ", $") + "]"
	}
	spellings := strings.Join(f.spellings, ", ")
	fmt.Fprintf(page, ".TP\n\\fB%s\\fR \\fI%s\\fR\n%s\n", roff(spellings), roff(f.value), roff(text))
}

// roff escapes text. A line that starts with a dot or a quote would be a request.
func roff(text string) string {
	escaped := strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "\n.", "\n\\&.").Replace("\n" + text)
	return escaped[1:]
}
