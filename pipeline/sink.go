package pipeline

import (
	"context"
	"io"
	"slices"

	"example.com/ninefold/internal/engine/gridtext"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// A corpusSink gathers shards into one transaction until it is told to commit.
// Its first error is final.
type corpusSink struct {
	writer   *store.Writer
	run      store.Run
	avoided  idSet
	families map[grid.ID]int // the run's puzzles of each; nil unless a quota has a cap
	batch    *store.Batch    // nil between transactions
	err      error
}

// load tells the sink and its collector what the corpus holds already.
func (c *corpusSink) load(ctx context.Context, into *collector) (err error) {
	delivered := 0
	for _, s := range into.streams {
		s.progress, err = c.writer.Progress(ctx, c.run, s.quota.Key)
		if err != nil {
			return err
		}
		s.saved = s.progress
		delivered += s.progress.Delivered
	}
	var inRun map[string]int
	if delivered > 0 {
		inRun, err = c.writer.CountOfRun(ctx, c.run.ID)
		if err != nil {
			return err
		}
	}
	for _, band := range rating.Bands() {
		into.tally.inRun[band] = inRun[band.String()]
		into.tally.inCorpus[band], err = c.writer.ShelfSize(ctx, store.BandShelf(band))
		if err != nil {
			return err
		}
	}
	if slices.ContainsFunc(into.streams, (*stream).capsFamilies) {
		c.families = map[grid.ID]int{}
	}
	if c.families == nil || delivered == 0 {
		return nil
	}
	for p, err := range c.writer.Puzzles(ctx, store.Filter{Runs: []int64{c.run.ID}}) {
		if err != nil {
			return err
		}
		c.families[p.Family]++
	}
	return nil
}

func (c *corpusSink) take(s *stream) (receipt store.Receipt, err error) {
	if c.err == nil && c.batch == nil {
		c.batch, c.err = c.writer.Begin(c.run)
	}
	result := s.next()
	if c.err == nil {
		receipt, c.err = c.batch.Take(s.quota, store.Shard{
			Number: s.progress.NextShard, Puzzles: result.Puzzles, Work: result.Work,
			Wanted: func(i int, _ []int) bool { return c.wants(s, i) },
		})
	}
	if c.err != nil && c.batch != nil {
		c.batch.Rollback()
		c.batch = nil
	}
	if c.families != nil {
		for _, i := range receipt.Added {
			c.families[result.Puzzles[i].Family]++
		}
	}
	return receipt, c.err
}

// wants judges a puzzle of the stream's next result. A result that has a family
// has only one puzzle, so the counts of the families are up to date.
func (c *corpusSink) wants(s *stream, i int) bool {
	p := &s.next().Puzzles[i]
	if c.avoided.has(p.ID) || s.capsFamilies() && c.families[p.Family] >= s.order.PerFamily {
		s.leftOut++
		return false
	}
	return true
}

func (c *corpusSink) commit() error {
	if c.batch != nil {
		c.err, c.batch = c.batch.Commit(), nil
	}
	return c.err
}

// A lineSink prints puzzles, one a line. Its first error is final.
type lineSink struct {
	w     io.Writer
	lines []byte
	err   error
}

func (l *lineSink) take(s *stream) (store.Receipt, error) {
	result, p := s.next(), s.progress
	puzzles := result.Puzzles[:min(len(result.Puzzles), s.missing())]
	p.NextShard++
	p.Delivered += len(puzzles)
	p.Work += result.Work
	p.Idle += result.Work
	if len(puzzles) > 0 && l.err == nil {
		p.Idle, l.lines = 0, l.lines[:0]
		for i := range puzzles {
			l.lines = append(gridtext.Append(l.lines, puzzles[i].Puzzle.Givens.Classic()), '\n')
		}
		_, l.err = l.w.Write(l.lines)
	}
	return store.Receipt{Progress: p}, l.err
}

func (l *lineSink) commit() error { return l.err }
