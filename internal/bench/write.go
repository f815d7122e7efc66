package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/internal/support/lazy"
)

// WriteJSON writes everything, with the time of each turn.
func (r *Results) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r)
}

// WriteTable writes a table for a terminal.
func (r *Results) WriteTable(w io.Writer) error {
	var b bytes.Buffer
	fmt.Fprintln(&b, strings.Join(r.preamble(), "\n"))
	for _, ranking := range r.Rankings {
		l := ranking.layout()
		fmt.Fprintf(&b, "\n%s\n", l.Title)
		rows := append([][]string{l.Table.Header}, l.Table.Rows...)
		b.WriteString(humanize.Table(rows, func(column int) bool { return column != solverColumn }))
		for _, note := range l.Notes {
			fmt.Fprintf(&b, "  %s\n", note)
		}
		for _, f := range l.Alerts {
			fmt.Fprintf(&b, "  %s\n    %s\n", f.Text, strings.Join(f.Lines, "\n    "))
		}
	}
	fmt.Fprintf(&b, "\n%s\n", legend)
	_, err := b.WriteTo(w)
	return err
}

// WriteMarkdown writes tables for a README or a pull request.
func (r *Results) WriteMarkdown(w io.Writer) error {
	var b bytes.Buffer
	for _, line := range r.preamble() {
		fmt.Fprintf(&b, "- %s\n", markdownText(line))
	}
	for _, ranking := range r.Rankings {
		l := ranking.layout()
		fmt.Fprintf(&b, "\n### %s\n\n", markdownText(l.Title))
		rule := slices.Repeat([]string{"---:"}, len(l.Table.Header))
		rule[solverColumn] = ":---"
		for _, cells := range append([][]string{l.Table.Header, rule}, l.Table.Rows...) {
			for _, cell := range cells {
				fmt.Fprintf(&b, "| %s ", markdownText(cell))
			}
			b.WriteString("|\n")
		}
		if len(l.Notes)+len(l.Alerts) > 0 {
			b.WriteByte('\n')
		}
		for _, note := range l.Notes {
			fmt.Fprintf(&b, "- %s\n", markdownText(note))
		}
		for _, f := range l.Alerts {
			fmt.Fprintf(&b, "- %s\n  ```\n  %s\n  ```\n", markdownText(f.Text), strings.Join(f.Lines, "\n  "))
		}
	}
	fmt.Fprintf(&b, "\n%s\n", legend)
	_, err := b.WriteTo(w)
	return err
}

var markdownSyntax = lazy.Regexp("[\\\\`*_\\[\\]<>|&~$]")

func markdownText(text string) string { return markdownSyntax().ReplaceAllString(text, `\$0`) }

// solverColumn is the one column that is aligned to the left.
const solverColumn = 1
