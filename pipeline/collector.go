package pipeline

import (
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/ninefold/internal/search/shard"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/support/progress"
)

// A sink is where puzzles end up: a corpus, or lines of text.
type sink interface {
	// take accepts the puzzles of the account's next result, until its quota is full.
	take(a *account) (store.Receipt, error)
	// commit makes all that was taken safe.
	commit() error
}

// A collector sends shards to a pool, and hands their results to a sink: each
// quota's in number order, and the quotas by turns. It is one goroutine, and
// reads from the pool only when it has nothing in hand, so that a slow sink
// slows the pool instead of filling memory.
type collector struct {
	pool     shard.Pool
	sink     sink
	accounts []*account
	meter    *progress.Meter
	metrics  *metrics
	tally    *tally

	live     []*stream // those that have not ended
	inFlight int
	earlier  int   // puzzles that the run had stored before it was resumed
	work     int64 // of the shards taken since the start or resume

	// Once a result has waited for its turn from one tick to the next, results
	// are taken as they come. That changes only the order of the rows.
	outOfTurn bool
}

// run collects until every stream has ended or ctx is done. Unless the sink has
// failed, it commits what it has.
func (c *collector) run(ctx context.Context, commitInterval time.Duration) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	for _, a := range c.accounts {
		c.earlier += a.progress.Delivered
		a.unsent = a.progress.NextShard
	}
	for _, s := range c.live {
		s.ctx, s.cancel = context.WithCancel(ctx)
	}
	c.dropEnded()
	c.meter.Earlier(int64(c.earlier))
	c.showProgress()
	c.metrics.show(c.tally, c.accounts)

	ticker := time.NewTicker(commitInterval)
	defer ticker.Stop()
	var err error
	for err == nil && len(c.live) > 0 && ctx.Err() == nil {
		err = c.step(ctx, ticker.C)
	}
	cancel()
	if drainErr := c.drain(); err == nil {
		err = drainErr
	}
	return err
}

// step does the one thing that is most pressing.
func (c *collector) step(ctx context.Context, tick <-chan time.Time) error {
	c.dispatch()
	select {
	case <-tick:
		return c.tick()
	default:
	}
	if s := c.takeable(); s != nil {
		return c.take(s)
	}
	select {
	case event := <-c.pool.Events():
		return c.receive(event)
	case <-tick:
		return c.tick()
	case <-ctx.Done():
		return nil
	}
}

// mostLead is how far, in work, a quota may queue shards ahead of another. A
// quota that waits to learn its yield must not then find itself behind minutes
// of climbs, so those get only workers that would be idle.
const mostLead = 10_000

// dispatch keeps the pool busy enough to last through a commit. Results that
// wait behind a slow shard count toward a second, wider limit.
func (c *collector) dispatch() {
	width := c.pool.Width()
	window := min(4*width+4, shard.MaxInFlight)
	ahead := 0
	for _, s := range c.live {
		ahead += s.ahead()
	}
	for ; c.inFlight < window; ahead++ {
		crowded := ahead >= 2*window+64
		s := c.earliest((*stream).sendTurn, func(s *stream) bool { return s.wantsMore(crowded) })
		if s == nil {
			break
		}
		workersBusy := c.inFlight >= max(width, 1)
		if workersBusy && s.sendTurn() > c.earliest((*stream).sendTurn, always).sendTurn()+mostLead {
			break
		}
		c.pool.Submit(s.ctx, s.send())
		c.inFlight++
	}
	c.metrics.inFlight.Set(float64(c.inFlight))
}

func always(*stream) bool { return true }

// earliest returns the eligible stream with the least turn, or nil.
func (c *collector) earliest(turn func(*stream) int64, eligible func(*stream) bool) (first *stream) {
	var least int64
	for _, s := range c.live {
		if !eligible(s) {
			continue
		}
		if t := turn(s); first == nil || t < least {
			first, least = s, t
		}
	}
	return first
}

// takeable returns the stream to take from now, or nil. Streams with starting
// puzzles always keep their turns among themselves, because they can find the
// same puzzles and draw on the same families.
func (c *collector) takeable() *stream {
	firstGrown := c.earliest((*stream).takeTurn, func(s *stream) bool { return s.grows() })
	s := c.earliest((*stream).takeTurn, func(s *stream) bool {
		return !c.outOfTurn || s.taker().next() != nil && (!s.grows() || s == firstGrown)
	})
	if s == nil || s.taker().next() == nil {
		return nil
	}
	return s
}

func (c *collector) receive(event shard.Event) error {
	if event.News != "" {
		fmt.Fprintln(c.meter, event.News)
		return nil
	}
	c.inFlight--
	source := shard.Source(&event.Shard.Orders[0])
	i := slices.IndexFunc(c.live, func(s *stream) bool { return s.source == source })
	switch {
	case i < 0:
	case event.Err == nil:
		c.live[i].receive(event.Shard, event.Result)
		c.metrics.computed(event.Result)
	case c.live[i].ctx.Err() == nil:
		return fmt.Errorf("%v failed: %w", event.Shard, event.Err)
	}
	return nil
}

func (c *collector) take(s *stream) error {
	defer c.metrics.storing(time.Now())
	a := s.taker()
	receipt, err := c.sink.take(a)
	if err != nil {
		return err
	}
	c.tally.take(a.next(), &receipt)
	c.work += a.next().Work
	a.advance(receipt.Progress)
	c.dropEnded()
	c.showProgress()
	return nil
}

func (c *collector) dropEnded() {
	c.live = slices.DeleteFunc(c.live, func(s *stream) bool {
		s.accounts = slices.DeleteFunc(s.accounts, (*account).ended)
		if len(s.accounts) == 0 {
			s.cancel()
		}
		return len(s.accounts) == 0
	})
}

func (c *collector) tick() error {
	for _, s := range c.live {
		next := s.taker().next()
		c.outOfTurn = c.outOfTurn || next != nil && next == s.nextAtTick
		s.nextAtTick = next
	}
	return c.flush()
}

// drain takes what has already been made, in or out of turn, and commits.
func (c *collector) drain() error {
	for range len(c.pool.Events()) {
		_ = c.receive(<-c.pool.Events()) // The run is over: a shard's failure no longer matters.
	}
	c.outOfTurn = true
	return c.flush()
}

// flush takes what it can, and commits.
func (c *collector) flush() error {
	for s := c.takeable(); s != nil; s = c.takeable() {
		if err := c.take(s); err != nil {
			return err
		}
	}
	return c.commit()
}

func (c *collector) commit() error {
	defer c.metrics.storing(time.Now())
	if err := c.sink.commit(); err != nil {
		return err
	}
	for _, a := range c.accounts {
		a.saved = a.progress
	}
	c.metrics.stored(c.tally.commit())
	c.metrics.show(c.tally, c.accounts)
	return nil
}

// showProgress leaves out of the total what has been given up.
func (c *collector) showProgress() {
	var made, missing int64
	var workLeft float64
	for _, a := range c.accounts {
		made += int64(a.progress.Delivered)
		if !a.ended() {
			missing += int64(a.missing())
			// While none is made this is no finite number, which the meter takes as unknown.
			workLeft += float64(a.missing()) * float64(a.progress.Work) / float64(a.progress.Delivered)
		}
	}
	c.meter.Set(made, made+missing)
	c.meter.Forecast(float64(c.work), workLeft)
}
