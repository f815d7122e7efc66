package pipeline

import (
	"os"
	"slices"
	"testing"

	"example.com/ninefold/internal/storage/schema"
	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/rating"
)

func nightlyPlan(t testing.TB) Plan {
	t.Helper()
	file, err := os.Open("../nightly.toml")
	storetest.Must(t, err)
	defer file.Close()
	plan, err := ReadPlan(file, file.Name())
	storetest.Must(t, err)
	return plan
}

func TestANightIsSmoothlyGraded(t *testing.T) {
	plan := nightlyPlan(t)
	for i := range plan.Quotas {
		plan.Quotas[i].Count /= 10 // A tenth of a night has the same shares.
	}
	path := newPath(t)
	if summary := mustRun(t, path, plan, seeded(1)); len(summary.Variants) < 4 {
		t.Errorf("the other kinds are %v", summary.Variants)
	}
	night := slices.DeleteFunc(puzzlesOf(t, path), func(p schema.Row) bool { return !p.Puzzle.IsClassic() })
	if len(night) != 1000 {
		t.Fatalf("a tenth of a night has %d puzzles", len(night))
	}

	efforts := map[int]int{}
	for _, p := range night {
		efforts[p.Rating.Effort/50*50]++
	}
	for step := 150; step <= 700; step += 50 {
		if efforts[step] < len(night)*2/100 {
			t.Errorf("%d of %d take %d to %d s", efforts[step], len(night), step, step+49)
		}
	}

	for _, want := range []struct {
		from, to    rating.Score
		least, most int // in hundredths of the band
	}{
		{from: 12, to: 12, least: 40, most: 80},
		{from: 26, to: 28, least: 20, most: 45},
		{from: 30, to: 40, least: 20, most: 45},
		{from: 42, to: 44, least: 20, most: 45},
		{from: 70, to: 73, least: 20, most: 50},
		{from: 74, to: 82, least: 10, most: 45},
		{from: 83, to: 89, least: 20, most: 45},
		{from: 90, to: rating.MaxScore, least: 1, most: 10},
	} {
		inRange, inBand := 0, 0
		for _, p := range night {
			if p.Rating.Band() == want.from.Band() {
				inBand++
			}
			if want.from <= p.Rating.ER && p.Rating.ER <= want.to {
				inRange++
			}
		}
		if inBand != len(night)/5 || 100*inRange < want.least*inBand || 100*inRange > want.most*inBand {
			t.Errorf("%d of the band's %d rate %v to %v", inRange, inBand, want.from, want.to)
		}
	}
}
