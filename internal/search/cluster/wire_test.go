package cluster

import (
	"os"
	"path/filepath"
	"testing"

	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/pipeline"
)

func TestEveryKindOfOrderReachesTheWorkers(t *testing.T) {
	t.Parallel()
	const start = "9..7.........8.7....7.65.8.4....3.2...86..5..........4.2..1..3...65..9..........1"
	starts := filepath.Join(t.TempDir(), "två ord.txt")
	storetest.Must(t, os.WriteFile(starts, []byte(start), 0o666))
	plan := pipeline.Plan{Quotas: []pipeline.Quota{
		{Count: 3, Band: "hard", From: starts},
		{Count: 3, Pattern: "heart", Effort: "400+"},
		{Count: 3, Needs: "skyscraper", Besides: "singles"},
		{Count: 3, Technique: "w-wing", Symmetry: "anti-diagonal"},
		{Count: 6, Kind: "killer,12x12,6x6+jigsaw", Band: "medium"},
		{Count: 6, Band: "medium,hard"},
	}}
	s, remote, local := startServer(t), newPath(t), newPath(t)
	s.worker(func(*Worker) {})
	storetest.Must(t, s.generate(remote, plan, pipeline.Options{}).wait())
	_, err := pipeline.Run(t.Context(), local, plan, pipeline.Options{Seed: new(testSeed)})
	storetest.Must(t, err)

	const rows = "SELECT group_concat(puzzle || family || simple_techniques ORDER BY id) FROM all_puzzles"
	if got, want := storetest.Query(t, remote, rows), storetest.Query(t, local, rows); got != want || want == "" {
		t.Errorf("workers made %s, and a local run %s", got, want)
	}
}
