package schema

import (
	"testing"

	"example.com/ninefold/internal/support/testenv/docs"
)

func TestTheReferenceListsTheColumns(t *testing.T) {
	types := map[Kind]string{
		Text: "text", ID: "text", StepCounts: "counts", Int32: "int32", Int64: "int64", Score: "float64", Bool: "boolean",
	}
	rows := [][]string{{"Column", "Type", "Null", "Holds"}}
	for _, c := range Exported() {
		null := ""
		switch {
		case c.ClassicOnly:
			null = "for a variant"
		case c.Part == Tagged:
			null = "until tagged"
		}
		if c.Doc == "" {
			t.Errorf("the column %s has no Doc", c.Name)
		}
		rows = append(rows, []string{"`" + c.Name + "`", types[c.Kind], null, c.Doc})
	}
	docs.Check(t, "docs/reference/columns.md", "columns", docs.Table(rows))
}
