package limit

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"testing"
	"time"

	"example.com/ninefold/internal/play/refusal"
)

func statusOf(err error) int {
	if refused, ok := errors.AsType[*refusal.Error](err); ok {
		return refused.Status
	}
	return 0
}

func TestRate(t *testing.T) {
	r, start := NewRate("tries", 3, 10*time.Second), time.Unix(1e9, 0)
	for _, step := range []struct{ second, turns int }{{0, 3}, {9, 0}, {10, 1}, {35, 2}, {3600, 3}} {
		now, turns := start.Add(time.Duration(step.second)*time.Second), 0
		for r.Check("a", now) == nil && r.Take("a", now) == nil {
			turns++
		}
		if turns != step.turns || statusOf(r.Take("a", now)) != 429 {
			t.Errorf("at %d s: %d turns, want %d and then a 429", step.second, turns, step.turns)
		}
		if err := r.Check("b", now); err != nil {
			t.Errorf("another key: %v", err)
		}
	}
}

func TestRateHoldsBoundedMemory(t *testing.T) {
	r, now := NewRate("tries", 3, time.Second), time.Unix(1e9, 0)
	for i := range maxKeys + 100 {
		_ = r.Take(strconv.Itoa(i), now)
	}
	if len(r.full) != maxKeys || r.Take("0", now) != nil {
		t.Errorf("%d keys, want %d that still get their turns", len(r.full), maxKeys)
	}
	if err := r.Take("late", now.Add(time.Minute)); err != nil || len(r.full) != 1 {
		t.Errorf("a minute later: %d keys, and %v", len(r.full), err)
	}
}

func TestGateRefusesWhileFull(t *testing.T) {
	gate, nothing := NewGate(1, 50*time.Millisecond), func() error { return nil }
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	err := gate.Do(t.Context(), func() error {
		if err := gate.Do(cancelled, nothing); err == nil {
			t.Error("a cancelled job got past a full gate")
		}
		return gate.Do(t.Context(), nothing)
	})
	if statusOf(err) != 503 {
		t.Errorf("got %v, want a 503", err)
	}
	if err := gate.Do(t.Context(), nothing); err != nil {
		t.Errorf("an empty gate: %v", err)
	}
}

// stall is a job that needs its second try. It says when it is there, and stays.
func stall(arrived chan<- struct{}) func(context.Context) error {
	return func(ctx context.Context) error {
		if _, second := ctx.Deadline(); second {
			arrived <- struct{}{}
		}
		<-ctx.Done()
		return ctx.Err()
	}
}

func TestQuickJobsPassSlowOnesAndOwnersTakeTurns(t *testing.T) {
	const slowJobs = 8
	work := NewWork(time.Millisecond, time.Hour)
	work.slow = NewGate(1, time.Hour)
	ctx, cancel := context.WithCancel(t.Context())
	arrived := make(chan struct{}, slowJobs)
	var slow sync.WaitGroup
	slow.Go(func() { _ = work.Do(ctx, "first", stall(arrived)) })
	<-arrived
	for i := range slowJobs - 1 {
		slow.Go(func() { _ = work.Do(ctx, strconv.Itoa(i), stall(arrived)) })
	}
	quick := func(context.Context) error { return nil }
	if err := work.Do(t.Context(), "another", quick); err != nil {
		t.Errorf("a quick job: %v", err)
	}
	brief, stop := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer stop()
	if work.Do(brief, "first", quick) == nil {
		t.Error("an owner had two jobs at once")
	}
	if len(arrived) > 0 {
		t.Error("two slow jobs ran in the place of one")
	}
	cancel()
	slow.Wait()
	for owner := range work.owners.Range {
		t.Errorf("the owner %v is remembered", owner)
	}
}

func TestAJobThatNeverEndsIsRefused(t *testing.T) {
	err := NewWork(time.Millisecond, 10*time.Millisecond).Do(t.Context(), "", stall(make(chan struct{}, 1)))
	if statusOf(err) != 503 {
		t.Errorf("got %v, want a 503", err)
	}
}
