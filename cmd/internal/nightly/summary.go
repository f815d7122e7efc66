package nightly

import (
	"fmt"
	"io"
	"strings"

	"example.com/ninefold/internal/report"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/internal/support/lazy"
	"example.com/ninefold/internal/support/printable"
)

// summarize prints what was made, where it is, and what to run next.
func (n *Night) summarize() error {
	var text strings.Builder
	v := &n.verdict
	fmt.Fprintf(&text, "\nThe night added %s.\n", humanize.Plural(v.Added, "puzzle"))
	fmt.Fprintf(&text, "  corpus     %s (%s)\n", n.path(corpusFile), humanize.Plural(v.Puzzles, "puzzle"))
	files := map[string]string{
		benchmarkStep: benchmarkFile, exportStep: parquetFile, variantsStep: variantsFile, reportStep: reportFile,
	}
	for _, step := range v.Steps {
		switch {
		case step.Outcome == report.Short:
			fmt.Fprintf(&text, "  %-10s FAILED: a quota fell short\n", step.Name)
		case step.Outcome == report.Failed && step.Name == benchmarkStep:
			fmt.Fprintf(&text, "  %-10s FAILED: see %s\n", step.Name, n.path(benchmarkFile))
		case step.Outcome == report.Failed:
			fmt.Fprintf(&text, "  %-10s FAILED\n", step.Name)
		case step.Outcome == report.OK && files[step.Name] != "":
			fmt.Fprintf(&text, "  %-10s %s\n", step.Name, n.path(files[step.Name]))
		}
	}
	fmt.Fprintf(&text, "  verdict    %s\n", n.path(verdictFile))
	if len(v.Trouble) > 0 {
		fmt.Fprintf(&text, "Trouble:\n  %s\n", strings.Join(v.Trouble, "\n  "))
	}
	corpus := shellWord(n.path(corpusFile))
	text.WriteString("Next:\n")
	if n.step(generateStep).Outcome == report.Short {
		fmt.Fprintf(&text, "  sudoku generate --corpus %s --resume\n", corpus)
	}
	fmt.Fprintf(&text, "  sudoku serve --corpus %s\n", corpus)
	fmt.Fprintf(&text, "  sudoku export --corpus %s --out book.pdf --count 60\n", corpus)
	_, err := io.WriteString(n.Stdout, printable.Lines(text.String()))
	return err
}

var plainWord = lazy.Regexp(`^[\w./:-]+$`)

// shellWord quotes a path, if need be, for a command that is to be pasted.
func shellWord(path string) string {
	if plainWord().MatchString(path) {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
