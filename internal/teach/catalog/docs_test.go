package catalog

import (
	"path/filepath"
	"strings"
	"testing"

	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/internal/support/testenv/docs"
	"example.com/ninefold/solver/puzzle"
)

// The column "Pattern" is written in the page, and the others come from the catalogue.
func TestTheReferenceListsEveryTechnique(t *testing.T) {
	const page = "docs/reference/techniques.md"
	code := func(technique Technique) string { return "`" + technique.String() + "`" }
	patterns := map[string]string{}
	for _, line := range testenv.Lines(t, filepath.Join(testenv.Root(t), page)) {
		if columns := strings.Split(line, "|"); len(columns) == 8 {
			patterns[strings.TrimSpace(columns[1])] = strings.TrimSpace(columns[2])
		}
	}
	rows := [][]string{{"Id", "Pattern", "Family", "Band", "Only for", "Takes in"}}
	for _, technique := range All() {
		e := table[technique]
		rules := strings.Join(Map(e.rules, puzzle.Rule.String), ", ")
		switch {
		case e.family == Uniqueness:
			rules = "plain rules"
		case len(e.rules) == len(furtherRules):
			rules = "further rules"
		}
		if patterns[code(technique)] == "" {
			t.Errorf("%s does not give the pattern of %v", page, technique)
		}
		rows = append(rows, []string{
			code(technique), patterns[code(technique)], e.family.String(), e.band.String(), rules,
			strings.Join(Map(e.cases, code), ", "),
		})
	}
	docs.Check(t, page, "techniques", docs.Table(rows))
}
