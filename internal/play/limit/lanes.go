package limit

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"time"

	"example.com/ninefold/internal/play/refusal"
)

const (
	// queueTime is how long a job waits for a place before it is refused.
	queueTime = 30 * time.Second
	// timeSlice is how long a slow job keeps a processor that another one wants.
	timeSlice = 5 * time.Millisecond
)

// Lanes runs jobs whose cost is not known beforehand, so that a quick one never
// waits for a slow one. A job starts in the quick lane. If it uses up a lane's
// time it is cancelled, and starts afresh in the next. So a job that waits holds
// no memory.
//
// The middle and the last lane take turns on half of the processors, which
// leaves the others free for moves and quick jobs.
type Lanes struct {
	quick, middle, last lane
	processors          chan struct{} // holds a token for each slow job that is running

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
	half := max(cores/2, 1)
	l := &Lanes{
		quick:      lane{Gate: NewGate(4*cores, queueTime), time: longest / 500},
		middle:     lane{Gate: NewGate(half, queueTime), time: longest / 40},
		last:       lane{Gate: NewGate(half, queueTime), time: longest},
		processors: make(chan struct{}, half),
		owners:     map[string]*owner{},
	}
	// A job that may yet be quick goes ahead of a crowd of slow ones.
	l.quick.newestFirst, l.middle.newestFirst = true, true
	return l
}

// Do runs a job, after the earlier jobs of the same owner. The job must be safe
// to repeat, must call its context's Err often and from its own goroutine, and
// must return that error if it is a cancellation. In the last lane the context
// has a deadline instead: the job may then give its best so far, and if it gives
// the context's error, that becomes a refusal.
func (l *Lanes) Do(ctx context.Context, ownerName string, job func(context.Context) error) error {
	o := l.join(ownerName)
	defer l.leave(ownerName, o)
	slowJob := func(ctx context.Context) error { return l.share(ctx, job) }
	outOfTime := func(err error) bool { return errors.Is(err, context.Canceled) && ctx.Err() == nil }
	return o.Do(ctx, func() error {
		err := l.quick.try(ctx, job)
		if outOfTime(err) {
			err = l.middle.try(ctx, slowJob)
		}
		if outOfTime(err) {
			err = l.last.finish(ctx, slowJob)
		}
		return err
	})
}

// try runs a job, and cancels it when the lane's time is up.
func (l lane) try(ctx context.Context, job func(context.Context) error) error {
	return l.Do(ctx, func() error {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		timer := time.AfterFunc(l.time, cancel)
		defer timer.Stop()
		return job(ctx)
	})
}

// finish runs a job with the lane's time as its deadline.
func (l lane) finish(ctx context.Context, job func(context.Context) error) error {
	err := l.Do(ctx, func() error {
		ctx, cancel := context.WithTimeout(ctx, l.time)
		defer cancel()
		return job(ctx)
	})
	if errors.Is(err, context.DeadlineExceeded) {
		return refusal.Busy()
	}
	return err
}

// share runs a job on the slow lanes' processors.
func (l *Lanes) share(ctx context.Context, job func(context.Context) error) error {
	l.processors <- struct{}{}
	defer func() { <-l.processors }()
	return job(&sharingContext{Context: ctx, processors: l.processors, since: time.Now()})
}

// A sharingContext makes a job give way to the other slow jobs. Go has no
// priorities, and Err is the one thing that every search keeps calling.
type sharingContext struct {
	context.Context
	processors chan struct{}
	since      time.Time
}

func (c *sharingContext) Err() error {
	if time.Since(c.since) > timeSlice {
		<-c.processors
		c.processors <- struct{}{} // A channel serves its waiting senders in order.
		c.since = time.Now()
	}
	return c.Context.Err()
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
