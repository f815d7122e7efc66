package pipeline_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"example.com/ninefold/pipeline"
)

func ExampleRun() {
	folder, err := os.MkdirTemp("", "corpus")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)

	plan := pipeline.Plan{Quotas: []pipeline.Quota{
		{Count: 20, Band: "easy,medium"},
		{Count: 3, Technique: "xy-wing", Symmetry: "mirror"},
	}}
	summary, err := pipeline.Run(context.Background(), filepath.Join(folder, "corpus.db"), plan, pipeline.Options{})
	if err != nil {
		fmt.Println(err)
	}
	for _, quota := range summary.Quotas {
		fmt.Println(quota.Made, quota.Name)
	}
	// Output:
	// 10 easy
	// 10 medium
	// 3 xy-wing, symmetry mirror
}
