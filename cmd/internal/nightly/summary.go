package nightly

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"strings"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/internal/support/printable"
)

// A state is what the night needs to know of its corpus.
type state struct {
	puzzles   int
	brokenOff *store.Run // the last run of generate, unless it ended in good order
}

// look takes a corpus that it cannot read for an empty one. If something is
// wrong with the file, the next step says what.
func (n *Night) look(ctx context.Context) (s state) {
	corpus, err := store.Open(ctx, n.path(corpusFile))
	if err != nil {
		return s
	}
	defer corpus.Close()
	s.puzzles, _ = corpus.Count(ctx, store.Filter{})
	runs, _ := corpus.Runs(ctx)
	for _, run := range runs {
		if run.Kind == store.Generated {
			s.brokenOff = nil
			if run.Outcome != store.Done && run.Outcome != store.Short {
				s.brokenOff = &run
			}
		}
	}
	return s
}

// summarize prints what was made, where it is, and what to run next.
func (n *Night) summarize(before, after state) error {
	var text strings.Builder
	fmt.Fprintf(&text, "\nThe night added %s.\n", humanize.Plural(after.puzzles-before.puzzles, "puzzle"))
	fmt.Fprintf(&text, "  corpus     %s (%s)\n", n.path(corpusFile), humanize.Plural(after.puzzles, "puzzle"))
	files := map[string]string{benchmark: benchmarkFile, export: parquetFile, report: reportFile}
	for _, step := range steps {
		switch status := n.statuses[step]; {
		case status == cmdline.StatusShort:
			fmt.Fprintf(&text, "  %-10s FAILED: a quota fell short; see above\n", step)
		case status != 0 && step == benchmark:
			fmt.Fprintf(&text, "  %-10s FAILED: see above, and %s\n", step, n.path(benchmarkFile))
		case status != 0:
			fmt.Fprintf(&text, "  %-10s FAILED: see above\n", step)
		case files[step] != "":
			fmt.Fprintf(&text, "  %-10s %s\n", step, n.path(files[step]))
		}
	}
	corpus := shellWord(n.path(corpusFile))
	text.WriteString("Next:\n")
	if n.statuses[generate] == cmdline.StatusShort {
		fmt.Fprintf(&text, "  sudoku generate --corpus %s --resume\n", corpus)
	}
	fmt.Fprintf(&text, "  sudoku serve --corpus %s\n", corpus)
	fmt.Fprintf(&text, "  sudoku export --corpus %s --out book.pdf --count 60\n", corpus)
	_, err := io.WriteString(n.Stdout, printable.Lines(text.String()))
	return err
}

var plainWord = regexp.MustCompile(`^[\w./:-]+$`)

// shellWord quotes a path, if need be, for a command that is to be pasted.
func shellWord(path string) string {
	if plainWord.MatchString(path) {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
