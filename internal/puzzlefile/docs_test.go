package puzzlefile

import (
	"fmt"
	"testing"

	"example.com/ninefold/internal/puzzlefile/form"
	"example.com/ninefold/internal/support/testenv/docs"
)

func TestTheReferenceHasTheFormsAndLimits(t *testing.T) {
	const page = "docs/reference/formats.md"
	forms := [][]string{{"Form", "Looks like", "Details"}}
	for _, f := range form.Forms {
		forms = append(forms, []string{f.Name, "`" + f.Example + "`", f.Details})
	}
	docs.Check(t, page, "forms", docs.Table(forms))

	mib := func(bytes int64) string { return fmt.Sprintf("%d MiB", bytes>>20) }
	docs.Check(t, page, "limits", docs.Table([][]string{
		{"Limit on", "Value"},
		{"A line, a CSV record, an XML tag", mib(MaxLine)},
		{"A JSON string; a row of answers", mib(MaxValue)},
		{"A JSON object, or an item of a list", fmt.Sprintf("%s, %d items", mib(maxObject), maxItems)},
		{"Nesting of JSON or XML", fmt.Sprint(MaxDepth, " levels")},
		{"Lines in which nothing is found", mib(maxBarren)},
		{"What a link or a code unpacks to", mib(form.MaxUnpacked)},
		{"Layers of gzip and zip", fmt.Sprint(maxLayers)},
		{"What gzip or zip unpacks to; a piped corpus or zip", fmt.Sprint(int64(maxUnpacked)>>30, " GiB")},
		{"A part of a workbook; a NumPy array in column order", mib(maxWhole)},
		{"A sheet", fmt.Sprintf("%d rows, %d columns", maxSheetRows, maxSheetColumns)},
	}))
}
