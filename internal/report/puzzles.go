package report

import (
	"fmt"
	"maps"
	"slices"

	"example.com/ninefold/internal/report/chart"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// bandSeries returns an empty series for each band, indexed by band. A band has
// one colour on the whole page.
func bandSeries(slots int) []chart.Series {
	var series []chart.Series
	for _, band := range rating.Bands() {
		key := chart.Key{Name: band.String(), Color: int(band)}
		series = append(series, chart.Series{Key: key, Values: make([]float64, slots)})
	}
	return series
}

// ratingAxis has a slot for each tenth, from the bottom of the scale to the
// corpus's highest rating.
func (r *Report) ratingAxis() (axis chart.Axis, scores []rating.Score) {
	const leastTop = 30
	held := slices.Collect(maps.Keys(r.summary.Ratings))
	axis.Title = "rating (ER)"
	lowest, highest := min(rating.MinScore, slices.Min(held)), max(leastTop, slices.Max(held))
	for tenths := int(lowest); tenths <= int(highest); tenths++ {
		score, tick := rating.Score(tenths), ""
		if tenths%10 == 0 {
			tick = fmt.Sprint(tenths / 10)
		}
		scores = append(scores, score)
		axis.Add("ER "+score.String(), tick)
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
	text := humanize.Count(count) + " (" + r.share(count) + ")"
	return chart.Row{Label: label, Value: float64(count), Text: text, Color: int(band)}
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
		note := "Ratings by an older rater: " + humanize.Count(n) + ". sudoku rerate renews them."
		section.Notes = append(section.Notes, note)
	}
	return section
}

// effort stacks the bands over steps of effort. The last step also holds all
// that lies beyond it, so that a few very long puzzles do not squeeze the rest.
func (r *Report) effort() chart.Section {
	const mostSteps, tickEvery = 40, 4
	lastSlot := min(slices.Max(slices.Collect(maps.Keys(r.summary.EffortSteps)))/store.EffortStep, mostSteps)
	series := bandSeries(lastSlot + 1)
	for step, bands := range r.summary.EffortSteps {
		for band, count := range bands {
			series[band].Values[min(step/store.EffortStep, lastSlot)] += float64(count)
		}
	}
	axis := chart.Axis{Title: "effort (seconds)"}
	for slot := range lastSlot + 1 {
		from := slot * store.EffortStep
		name, tick := fmt.Sprintf("%d to %d s", from, from+store.EffortStep-1), ""
		if slot%tickEvery == 0 || lastSlot < 2*tickEvery {
			tick = fmt.Sprint(from)
		}
		if slot == mostSteps {
			name, tick = fmt.Sprintf("%d s or more", from), tick+"+"
		}
		axis.Add(name, tick)
	}
	caption := fmt.Sprintf("Puzzles by effort, in steps of %d seconds", store.EffortStep)
	return chart.Section{
		Title:   "Effort",
		Text:    "An estimate of the time that a practised player takes.",
		Figures: []chart.Figure{chart.Stacked(caption, "effort", axis, series)},
	}
}

func (r *Report) techniques() chart.Section {
	bandOf := func(technique rating.Technique) rating.Band {
		lowest, _ := technique.Range()
		return lowest.Band()
	}
	return chart.Section{
		Title:   "Techniques of the rating",
		Text:    "In the order of the ladder, each in the colour of the band where it starts.",
		Figures: techniqueFigures(r, r.summary.Used, r.summary.Hardest, bandOf),
	}
}

func (r *Report) simpleTechniques() chart.Section {
	bandOf := func(technique catalog.Technique) rating.Band { return technique.Lesson().Band }
	section := chart.Section{
		Title: "Techniques of the simple path",
		Text: "What a player uses who takes the easiest technique at each turn. " +
			"Each is in the colour of the easiest band that is likely to need it.",
	}
	if len(r.summary.SimpleUsed) > 0 {
		section.Figures = techniqueFigures(r, r.summary.SimpleUsed, r.summary.SimpleHardest, bandOf)
	}
	if n := r.summary.Untagged; n > 0 {
		note := "Puzzles without this version's techniques: " + humanize.Count(n) + ". sudoku rerate fills them in."
		section.Notes = append(section.Notes, note)
	}
	return section
}

func techniqueFigures[T store.Technique](r *Report, used, hardest map[T]int, band func(T) rating.Band) []chart.Figure {
	var hardestRows, usedRows []chart.Row
	for _, technique := range store.Met(used, hardest) {
		hardestRows = append(hardestRows, r.countRow(technique.String(), hardest[technique], band(technique)))
		usedRows = append(usedRows, r.countRow(technique.String(), used[technique], band(technique)))
	}
	return []chart.Figure{
		{Caption: "Puzzles whose hardest step it is", Drawing: chart.Bars(hardestRows)},
		{Caption: "Puzzles whose solving path uses it", Drawing: chart.Bars(usedRows)},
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
	keys, data := chart.Keys(bandSeries(0)), bandTable("clues")
	var rows []chart.Series
	for clues, most := r.clueRange(); clues <= most; clues++ {
		row := chart.Series{Key: chart.Key{Name: fmt.Sprint(clues)}, Values: make([]float64, len(scores))}
		byBand := make([]int, len(keys))
		for slot, score := range scores {
			count := r.summary.CluesByER[store.CluesAndER{Clues: clues, ER: score}]
			row.Values[slot] = float64(count)
			byBand[score.Band()] += count
		}
		rows = append(rows, row)
		data.AddCounts(row.Name, byBand)
	}
	return chart.Section{Title: "Clues against rating", Figures: []chart.Figure{{
		Caption: "Puzzles by number of clues (up) and rating (across); stronger is more, on a logarithmic scale",
		Legend:  keys, Drawing: chart.Heat(axis, colors, rows, "clues"), Data: data,
	}}}
}

func bandTable(first string) *chart.Table { return chart.CountTable(first, chart.Keys(bandSeries(0))) }
