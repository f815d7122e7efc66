package limit

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"time"

	"example.com/ninefold/internal/play/refusal"
)

// queueTime is how long a job waits for a turn before it is refused.
const queueTime = 30 * time.Second

// Lanes runs jobs whose cost is not known beforehand, so that a quick one never
// waits for a slow one. A job starts in the first lane. If it uses up that
// lane's time it is cancelled, and starts afresh in the next. The slow lanes
// have few places, which leaves processors for everything else.
type Lanes struct {
	lanes []lane

	mu     sync.Mutex
	owners map[string]*owner // those with a job
}

type lane struct {
	*Gate
	time time.Duration
}

// An owner's jobs run one at a time.
type owner struct {
	*Gate
	jobs int
}

// NewLanes returns lanes in which a job gets at most the longest time.
func NewLanes(longest time.Duration) *Lanes {
	cores := runtime.GOMAXPROCS(0)
	few := max(cores/2, 1)
	return &Lanes{
		lanes: []lane{
			{Gate: NewGate(4*cores, queueTime), time: longest / 500},
			{Gate: NewGate(few, queueTime), time: longest / 40},
			{Gate: NewGate(few, queueTime), time: longest},
		},
		owners: map[string]*owner{},
	}
}

// Do runs a job, after the earlier jobs of the same owner. The job must be safe
// to repeat, and must return the error of a context that is cancelled. In the
// last lane its context has a deadline instead: it may then give its best so
// far, and if it gives the context's error, that becomes a refusal.
func (l *Lanes) Do(ctx context.Context, ownerName string, job func(context.Context) error) error {
	o := l.join(ownerName)
	defer l.leave(ownerName, o)
	return o.Do(ctx, func() error {
		for _, quick := range l.lanes[:len(l.lanes)-1] {
			err := quick.Do(ctx, func() error {
				ctx, cancel := context.WithCancel(ctx)
				defer cancel()
				defer time.AfterFunc(quick.time, cancel).Stop()
				return job(ctx)
			})
			if !errors.Is(err, context.Canceled) || ctx.Err() != nil {
				return err
			}
		}
		last := l.lanes[len(l.lanes)-1]
		err := last.Do(ctx, func() error {
			ctx, cancel := context.WithTimeout(ctx, last.time)
			defer cancel()
			return job(ctx)
		})
		if errors.Is(err, context.DeadlineExceeded) {
			return refusal.Busy()
		}
		return err
	})
}

func (l *Lanes) join(name string) *owner {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.owners[name] == nil {
		l.owners[name] = &owner{Gate: NewGate(1, queueTime)}
	}
	l.owners[name].jobs++
	return l.owners[name]
}

func (l *Lanes) leave(name string, o *owner) {
	l.mu.Lock()
	defer l.mu.Unlock()
	o.jobs--
	if o.jobs == 0 {
		delete(l.owners, name)
	}
}
