package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/ninefold/internal/report/chart"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// Kinds returns the kinds of a census: classic first, and then by name.
func Kinds(census store.Census) []puzzle.Kind {
	name := func(k puzzle.Kind) string { return strings.TrimPrefix(k.String(), "classic") }
	return slices.SortedFunc(maps.Keys(census), func(a, b puzzle.Kind) int { return cmp.Compare(name(a), name(b)) })
}

// Variants returns the kinds of a census other than classic.
func Variants(census store.Census) []puzzle.Kind {
	return slices.DeleteFunc(Kinds(census), puzzle.Kind.IsClassic)
}

func (r *Report) kinds() chart.Section {
	table := bandTable("kind", chart.Keys(bandSeries(0)))
	var bars []chart.Row
	for _, kind := range Kinds(r.census) {
		var counts []int
		for _, band := range rating.Bands() {
			counts = append(counts, r.census[kind][band])
		}
		table.Rows = append(table.Rows, bandCells(kind.String(), counts))
		if n := r.census.Of(kind); !kind.IsClassic() {
			bars = append(bars, chart.Row{Label: kind.String(), Value: float64(n), Text: humanize.Count(n), Color: variantColor})
		}
	}
	return chart.Section{
		Title: "Kinds", Text: "Ratings, effort, techniques and clues, below, are those of the classic puzzles.",
		Figures: []chart.Figure{{Caption: "Variants by kind", Drawing: chart.Bars(bars)}}, Table: table,
	}
}

// variantColor follows those of the bands.
const variantColor = int(rating.Extreme) + 1
