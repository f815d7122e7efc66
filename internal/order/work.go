package order

import (
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/puzzle"
)

// Work is counted, never timed, in units of about one random candidate dug.

// stepWork is the rough cost of finding one step of each technique.
var stepWork = func() (work [len(rating.Rating{}.Counts)]int64) {
	tiers := []struct {
		from rating.Score
		work int64
	}{
		{from: 65, work: 2},   // simple chains
		{from: 75, work: 10},  // forcing chains
		{from: 90, work: 500}, // nested chains
	}
	for _, technique := range rating.Techniques() {
		lowest, _ := technique.Range()
		for _, tier := range tiers {
			if lowest >= tier.from {
				work[technique] = tier.work
			}
		}
	}
	return work
}()

// ratingWork returns the rough cost of the chains that a rating took.
func ratingWork(r *rating.Rating) (work int64) {
	for technique, steps := range &r.Counts {
		work += stepWork[technique] * int64(steps)
	}
	return work
}

// trialWork returns the rough cost of looking for every step of a technique,
// each time that the basics got stuck.
func trialWork(technique catalog.Technique, trial paths.Trial) int64 {
	const perLongSearch = 10
	if trial.Stuck == 0 || technique < catalog.XYChain {
		return 0
	}
	return perLongSearch * int64(trial.Uses+1)
}

// gradingWork returns the rough cost of a variant's simple path.
func gradingWork(rules *puzzle.Rules, tags *paths.Tags) int64 {
	perStep := [rating.Extreme + 1]int64{rating.Hard: 1, rating.Expert: 4, rating.Extreme: 20}
	work := int64(2)
	for technique, steps := range &tags.Counts {
		work += perStep[catalog.Technique(technique).Band()] * int64(steps)
	}
	return work * int64(len(rules.Cells())) / 16
}
