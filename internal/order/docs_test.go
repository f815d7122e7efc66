package order

import (
	"cmp"
	"strings"
	"testing"

	"example.com/ninefold/internal/support/testenv/docs"
)

func TestTheReferenceListsTheWords(t *testing.T) {
	rows := [][]string{{"In a plan", "For `generate`", "If the flag is left out", "Is a filter"}}
	for _, word := range Words {
		example := cmp.Or(word.Example, "true")
		if word.Example != "" && !word.Number {
			example = `"` + example + `"`
		}
		rows = append(rows, []string{
			"`" + word.Key + " = " + example + "`", strings.ToUpper(word.OrderUsage[:1]) + word.OrderUsage[1:],
			word.OrderDefault, textIf(word.FilterUsage != "", "yes"),
		})
	}
	docs.Check(t, "docs/reference/plan.md", "words", docs.Table(rows))
}
