package stats

import (
	"maps"
	"slices"
	"strconv"
	"time"

	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

func (c *Counts) table(key string) table {
	sum := c.summary
	switch key {
	case "rating":
		return countsTable("er", sum.Ratings, func(er rating.Score) any { return number(er.String()) })
	case "technique":
		return techniqueTable("technique", sum.Used, sum.Hardest)
	case "simple-technique":
		return techniqueTable("simple_technique", sum.SimpleUsed, sum.SimpleHardest)
	case "effort":
		return c.effort()
	case "clues":
		return countsTable("clues", sum.Clues, func(n int) any { return n })
	case "kind":
		return c.kinds()
	case "symmetry":
		return countsTable("symmetry", sum.Symmetries, func(s grid.Symmetry) any { return s.String() })
	case "run":
		return c.runTable()
	}
	return c.bands()
}

func countsTable[K ~int | ~uint8](column string, counts map[K]int, cell func(K) any) table {
	t := table{columns: []string{column, "puzzles"}}
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		t.rows = append(t.rows, []any{cell(key), counts[key]})
	}
	return t
}

func (c *Counts) bands() table {
	sum := c.summary
	t := table{columns: []string{"band", "puzzles", "min_er", "max_er", "mean_clues", "mean_effort"}}
	for _, band := range rating.Bands() {
		var least, most, clues, effort any
		if n := sum.Bands[band]; n > 0 {
			clues = number(strconv.FormatFloat(float64(sum.CluesInAll[band])/float64(n), 'f', 1, 64))
		}
		ratings := slices.DeleteFunc(slices.Sorted(maps.Keys(sum.Ratings)), func(er rating.Score) bool {
			return er.Band() != band
		})
		if rated := sum.Kinds[puzzle.Kind{}][band]; rated > 0 && len(ratings) > 0 {
			least, most = number(ratings[0].String()), number(ratings[len(ratings)-1].String())
			effort = int(sum.Effort[band] / int64(rated))
		}
		t.rows = append(t.rows, []any{band.String(), sum.Bands[band], least, most, clues, effort})
	}
	return t
}

func (c *Counts) kinds() table {
	t := table{columns: []string{"kind", "puzzles"}}
	for _, band := range rating.Bands() {
		t.columns = append(t.columns, band.String())
	}
	census := c.summary.Kinds
	for _, kind := range census.Kinds() {
		row := []any{kind.String(), census.Of(kind)}
		for _, band := range rating.Bands() {
			row = append(row, census[kind][band])
		}
		t.rows = append(t.rows, row)
	}
	return t
}

func techniqueTable[T store.Technique](column string, used, hardest map[T]int) table {
	t := table{columns: []string{column, "used_in", "hardest_in"}}
	for _, technique := range store.Met(used, hardest) {
		t.rows = append(t.rows, []any{technique.String(), used[technique], hardest[technique]})
	}
	return t
}

func (c *Counts) effort() table {
	t := table{columns: []string{"min_effort", "max_effort", "puzzles"}}
	for _, step := range slices.Sorted(maps.Keys(c.summary.EffortSteps)) {
		puzzles := 0
		for _, n := range c.summary.EffortSteps[step] {
			puzzles += n
		}
		t.rows = append(t.rows, []any{step, step + store.EffortStep - 1, puzzles})
	}
	return t
}

func (c *Counts) runTable() table {
	t := table{columns: []string{"run", "started", "kind", "outcome", "puzzles", "seed", "source"}}
	for _, run := range c.runs {
		var seed, source any = nil, run.Source
		if run.Kind == store.Generated {
			seed, source = strconv.FormatUint(run.Seed, 10), nil
		}
		t.rows = append(t.rows, []any{
			number(strconv.FormatInt(run.ID, 10)), run.Started.UTC().Format(time.RFC3339),
			string(run.Kind), string(run.Outcome), c.summary.OfRun(run.ID), seed, source,
		})
	}
	return t
}
