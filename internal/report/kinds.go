package report

import (
	"slices"

	"example.com/ninefold/internal/report/chart"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// Variants returns the kinds of a census other than classic.
func Variants(census store.Census) []puzzle.Kind {
	return slices.DeleteFunc(census.Kinds(), puzzle.Kind.IsClassic)
}

func (r *Report) kinds() chart.Section {
	table := bandTable("kind")
	var bars []chart.Row
	for _, kind := range r.all.Kinds.Kinds() {
		var counts []int
		for _, band := range rating.Bands() {
			counts = append(counts, r.all.Kinds[kind][band])
		}
		table.AddCounts(kind.String(), counts)
		if n := r.all.Kinds.Of(kind); !kind.IsClassic() {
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
