package report

import (
	"fmt"
	"maps"
	"slices"

	"example.com/ninefold/internal/report/chart"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// bandSeries returns an empty series for each band, indexed by band. A band has
// one colour on the whole page.
func bandSeries(slots int) []chart.Series {
	var series []chart.Series
	for _, band := range rating.Bands() {
		series = append(series, chart.Series{Key: chart.Key{Name: band.String(), Color: int(band)}, Values: make([]float64, slots)})
	}
	return series
}

// ratingAxis has a slot for each tenth, from the bottom of the scale to the
// corpus's highest rating.
func (r *Report) ratingAxis() (axis chart.Axis, scores []rating.Score) {
	const leastTop = 30
	held := slices.Collect(maps.Keys(r.summary.Ratings))
	axis.Title = "rating (ER)"
	for tenths := int(min(rating.MinScore, slices.Min(held))); tenths <= int(max(leastTop, slices.Max(held))); tenths++ {
		score, tick := rating.Score(tenths), ""
		if tenths%10 == 0 {
			tick = fmt.Sprint(tenths / 10)
		}
		scores, axis.Names, axis.Ticks = append(scores, score), append(axis.Names, "ER "+score.String()), append(axis.Ticks, tick)
	}
	return axis, scores
}

func (r *Report) share(count int) string {
	percent := 100 * float64(count) / float64(r.summary.Puzzles)
	if 0 < percent && percent < 0.05 {
		return "<0.1%"
	}
	return fmt.Sprintf("%.1f%%", percent)
}

func (r *Report) countRow(label string, count int, band rating.Band) chart.Row {
	return chart.Row{Label: label, Value: float64(count), Text: humanize.Count(count) + " (" + r.share(count) + ")", Color: int(band)}
}

func (r *Report) ratings() chart.Section {
	var bands []chart.Row
	for _, band := range rating.Bands() {
		bands = append(bands, r.countRow(band.String(), r.summary.Bands[band], band))
	}
	axis, scores := r.ratingAxis()
	series := bandSeries(len(scores))
	data := &chart.Table{Header: []string{"rating", "puzzles", "share"}}
	for slot, score := range scores {
		if count := r.summary.Ratings[score]; count > 0 {
			series[score.Band()].Values[slot] = float64(count)
			data.Rows = append(data.Rows, []string{score.String(), humanize.Count(count), r.share(count)})
		}
	}
	section := chart.Section{Title: "Ratings", Figures: []chart.Figure{
		{Caption: "Puzzles by rating", Legend: chart.Keys(series), Drawing: chart.Columns(axis, series), Data: data},
		{Caption: "Puzzles by band", Drawing: chart.Bars(bands)},
	}}
	if n := r.summary.Inexact; n > 0 {
		section.Notes = append(section.Notes, "Ratings that are only a lower bound: "+humanize.Count(n)+".")
	}
	if n := r.summary.Outdated; n > 0 {
		section.Notes = append(section.Notes, "Ratings by an older rater: "+humanize.Count(n)+". sudoku rerate renews them.")
	}
	return section
}

func (r *Report) techniques() chart.Section {
	var hardest, used []chart.Row
	techniques := rating.Techniques()
	if r.summary.Hardest[rating.Unknown] > 0 && !slices.Contains(techniques, rating.Unknown) {
		techniques = append(techniques, rating.Unknown)
	}
	for _, technique := range techniques {
		if r.summary.Hardest[technique]+r.summary.Used[technique] > 0 {
			lowest, _ := technique.Range()
			hardest = append(hardest, r.countRow(technique.String(), r.summary.Hardest[technique], lowest.Band()))
			used = append(used, r.countRow(technique.String(), r.summary.Used[technique], lowest.Band()))
		}
	}
	return chart.Section{
		Title: "Techniques", Text: "In the order of the ladder, each in the colour of the band where it starts.",
		Figures: []chart.Figure{
			{Caption: "Puzzles whose hardest step it is", Drawing: chart.Bars(hardest)},
			{Caption: "Puzzles whose solving path uses it", Drawing: chart.Bars(used)},
		},
	}
}

func (r *Report) clueRange() (fewest, most int) {
	fewest = grid.Cells
	for point := range r.summary.CluesByER {
		fewest, most = min(fewest, point.Clues), max(most, point.Clues)
	}
	return fewest, most
}

func (r *Report) clues() chart.Section {
	axis, scores := r.ratingAxis()
	colors := make([]int, len(scores))
	for slot, score := range scores {
		colors[slot] = int(score.Band())
	}
	keys := chart.Keys(bandSeries(0))
	data := bandTable("clues", keys)
	var rows []chart.Series
	for clues, most := r.clueRange(); clues <= most; clues++ {
		row := chart.Series{Key: chart.Key{Name: fmt.Sprint(clues)}, Values: make([]float64, len(scores))}
		byBand := make([]int, len(keys))
		for slot, score := range scores {
			count := r.summary.CluesByER[store.CluesAndER{Clues: clues, ER: score}]
			row.Values[slot] = float64(count)
			byBand[score.Band()] += count
		}
		rows, data.Rows = append(rows, row), append(data.Rows, bandCells(row.Name, byBand))
	}
	return chart.Section{Title: "Clues against rating", Figures: []chart.Figure{{
		Caption: "Puzzles by number of clues (up) and rating (across); stronger is more, on a logarithmic scale",
		Legend:  keys, Drawing: chart.Heat(axis, colors, rows, "clues"), Data: data,
	}}}
}

// bandTable starts a table of counts with a column for each band.
func bandTable(first string, bands []chart.Key) *chart.Table {
	header := []string{first}
	for _, band := range bands {
		header = append(header, band.Name)
	}
	return &chart.Table{Header: append(header, "all")}
}

func bandCells(first string, counts []int) []string {
	cells, sum := []string{first}, 0
	for _, count := range counts {
		cells, sum = append(cells, humanize.Count(count)), sum+count
	}
	return append(cells, humanize.Count(sum))
}
