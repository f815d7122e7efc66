package limit

import (
	"context"
	"errors"
	"strconv"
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
