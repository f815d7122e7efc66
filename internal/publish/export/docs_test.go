package export

import (
	"testing"

	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/internal/support/testenv/docs"
)

func TestTheReferenceListsTheFormats(t *testing.T) {
	rows := [][]string{{"`--out`", "`.gz`", "Stdout", "Split", "`--steps`", "`--augment`", "At most"}}
	for _, f := range formats {
		name := "`." + string(f.name) + "`"
		if f.has(filePerPuzzle) {
			name = "`DIR/{n}." + string(f.name) + "`"
		}
		for _, alias := range f.aliases {
			name += ", `." + string(alias) + "`"
		}
		row := []string{name}
		for _, feature := range []feature{compresses, streams, splits, holdsSteps, holdsVariants} {
			row = append(row, map[bool]string{true: "yes"}[f.has(feature)])
		}
		rows = append(rows, append(row, map[bool]string{true: humanize.Plural(f.mostPuzzles, "puzzle")}[f.mostPuzzles > 0]))
	}
	docs.Check(t, "docs/reference/export.md", "formats", docs.Table(rows))
}
