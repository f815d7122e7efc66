package cluster

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"
)

// lookingAtQueue is the task that both sides do every poll.
const lookingAtQueue = "looking at the queue"

// lastingPolls is how long a task must keep failing before the operator is told.
// Shorter faults, as when a cluster elects a leader, mend themselves.
const lastingPolls = 3

// faults holds the tasks whose last try failed. They are tried again without end.
type faults struct {
	mu     sync.Mutex
	byTask map[string]fault
}

type fault struct {
	since time.Time // of the first failure in a row
	err   error
}

// note records how a try at a task ended. A server that is away is no fault.
func (c *Conn) note(task string, err error) {
	c.faults.mu.Lock()
	defer c.faults.mu.Unlock()
	if err == nil || errors.Is(err, context.Canceled) || !c.nc.IsConnected() {
		delete(c.faults.byTask, task)
		return
	}
	f, failing := c.faults.byTask[task]
	if !failing {
		f.since = time.Now()
		if errors.Is(err, context.DeadlineExceeded) {
			f.since = f.since.Add(-requestTimeout)
		}
	}
	f.err = err
	c.faults.byTask[task] = f
}

// lastingFault returns an error that has gone on for some time, or nil.
func (c *Conn) lastingFault() error {
	c.faults.mu.Lock()
	defer c.faults.mu.Unlock()
	for _, task := range slices.Sorted(maps.Keys(c.faults.byTask)) {
		if f := c.faults.byTask[task]; time.Since(f.since) >= lastingPolls*c.timing.poll {
			return c.explain(fmt.Errorf("%s: %w", task, f.err))
		}
	}
	return nil
}

// A reporter remembers what the operator has been told of the server.
type reporter struct {
	away, failing bool
}

// news returns what has changed since the last call, or "".
func (r *reporter) news(c *Conn) string {
	if away := !c.nc.IsConnected(); away != r.away {
		r.away = away
		if away {
			return fmt.Sprintf("lost the NATS server at %s; waiting for it to come back", c.server)
		}
		return fmt.Sprintf("the NATS server at %s is back", c.server)
	}
	fault := c.lastingFault()
	if r.away || r.failing == (fault != nil) {
		return ""
	}
	r.failing = fault != nil
	if r.failing {
		return fmt.Sprintf("warning: %v; trying again", fault)
	}
	return fmt.Sprintf("the NATS server at %s works again", c.server)
}
