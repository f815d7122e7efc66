package report

import (
	"fmt"
	"slices"
	"strings"

	"example.com/ninefold/internal/publish/export"
	"example.com/ninefold/internal/report/chart"
	"example.com/ninefold/internal/support/humanize"
)

// fewestDailies is a week's. The alert SudokuDailiesLow has the same number.
const fewestDailies = 7

// A Stock is the puzzles that a publisher or a site has yet to use.
type Stock struct {
	Quotas  []export.Left `json:"quotas,omitempty"`
	Dailies []DailyStock  `json:"dailies,omitempty"`
}

// A DailyStock counts the puzzles of a kind and band that have not been a daily.
type DailyStock struct {
	Kind  string `json:"kind"`
	Band  string `json:"band"`
	Left  int    `json:"left"`
	Dealt int    `json:"dealt"`
}

// low is false of a band that no one has asked for.
func (d DailyStock) low() bool { return d.Dealt > 0 && d.Left < fewestDailies }

func (d DailyStock) name() string { return strings.TrimPrefix(d.Kind+" "+d.Band, "classic ") }

func (s *Stock) troubles() (lines []string) {
	for _, q := range s.Quotas {
		if q.Left < q.Wanted {
			lines = append(lines, fmt.Sprintf("The quota %q has %s left, and an export takes %s.",
				q.Name, humanize.Plural(q.Left, "unused puzzle"), humanize.Count(q.Wanted)))
		}
	}
	for _, d := range s.Dailies {
		if d.low() {
			lines = append(lines, fmt.Sprintf("The %s dailies last %s.", d.name(), humanize.Plural(d.Left, "more day")))
		}
	}
	return lines
}

func (s *Stock) sections() (sections []chart.Section) {
	if len(s.Quotas) > 0 {
		table := &chart.Table{Header: []string{"quota", "not yet used", "an export takes", "exports left"}}
		for _, q := range s.Quotas {
			more := ""
			if q.AtLeast {
				more = "+"
			}
			table.Rows = append(table.Rows, []string{
				q.Name, humanize.Count(q.Left) + more, humanize.Count(q.Wanted), humanize.Count(q.Left/max(q.Wanted, 1)) + more,
			})
		}
		sections = append(sections, chart.Section{Title: "Stock for exports", Table: table})
	}
	if len(s.Dailies) > 0 {
		table := bandTable("kind")
		table.Header = table.Header[:len(table.Header)-1]
		for _, d := range s.Dailies {
			if n := len(table.Rows); n == 0 || table.Rows[n-1][0] != d.Kind {
				table.Rows = append(table.Rows, append([]string{d.Kind}, slices.Repeat([]string{"-"}, len(table.Header)-1)...))
			}
			if column := slices.Index(table.Header, d.Band); column > 0 {
				table.Rows[len(table.Rows)-1][column] = humanize.Count(d.Left)
			}
		}
		sections = append(sections, chart.Section{
			Title: "Stock for dailies", Text: "Puzzles that have not yet been a daily. Each band takes one a day.", Table: table,
		})
	}
	return sections
}
