package ordered

import (
	"context"
	"errors"
	"iter"
	"slices"
	"testing"
)

func numbers(n int) func(context.Context) iter.Seq2[int, error] {
	return func(context.Context) iter.Seq2[int, error] {
		return func(yield func(int, error) bool) {
			for i := range n {
				if !yield(i, nil) {
					return
				}
			}
		}
	}
}

func worker(work func(context.Context, *[]int) error) func() func(context.Context, *[]int) error {
	return func() func(context.Context, *[]int) error { return work }
}

func TestOrderIsKeptWhenTheFirstJobIsSlowest(t *testing.T) {
	var got []int
	overtaken := make(chan struct{})
	err := Pool[[]int]{
		Workers: 3,
		Produce: Chunks(7, numbers(1000)),
		NewWorker: worker(func(_ context.Context, chunk *[]int) error {
			switch (*chunk)[0] {
			case 0:
				<-overtaken
			case 70:
				close(overtaken)
			}
			return nil
		}),
		Consume: func(chunk *[]int) error { got = append(got, *chunk...); return nil },
	}.Run(t.Context())
	if err != nil || len(got) != 1000 || !slices.IsSorted(got) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAnErrorInAnyStageEndsAnEndlessStream(t *testing.T) {
	failure := errors.New("failure")
	for _, stage := range []string{"work", "consume", "tick"} {
		failIn := func(name string) error { return map[string]error{stage: failure}[name] }
		err := Pool[[]int]{
			Produce: Chunks(1, numbers(1<<31-1)),
			NewWorker: worker(func(ctx context.Context, _ *[]int) error {
				if stage == "tick" {
					<-ctx.Done()
				}
				return failIn("work")
			}),
			Consume: func(*[]int) error { return failIn("consume") },
			Tick:    func() error { return failIn("tick") },
		}.Run(t.Context())
		if !errors.Is(err, failure) {
			t.Errorf("%s: got %v", stage, err)
		}
	}
}
