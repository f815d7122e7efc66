package pipeline

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"slices"

	"example.com/ninefold/internal/search/climb"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/teach"
	"example.com/ninefold/solver/grid"
)

// A corpusSink gathers shards into one transaction until it is told to commit.
// Its first error is final.
type corpusSink struct {
	writer   *store.Writer
	run      store.Run
	accounts []*account
	job      *job
	families map[grid.ID]int // the corpus's puzzles that were grown from each ancestor; nil unless a quota has a cap
	batch    *store.Batch    // nil between transactions
	err      error
}

// load tells the sink and its collector what the corpus holds already.
func (c *corpusSink) load(ctx context.Context, into *collector) (err error) {
	c.accounts = into.accounts
	for _, a := range c.accounts {
		a.progress, err = c.writer.Progress(ctx, c.run, a.quota.Key)
		if err != nil {
			return err
		}
		if c.run.Outcome == store.Done { // Its ledger may be in the words of an earlier version.
			a.progress.Delivered = a.quota.Count
		}
		a.saved = a.progress
	}
	inRun, runErr := c.writer.Census(ctx, c.run.ID)
	inCorpus, corpusErr := c.writer.Census(ctx)
	if err := cmp.Or(runErr, corpusErr); err != nil {
		return err
	}
	into.tally.inRun, into.tally.inCorpus = byShelf(inRun), byShelf(inCorpus)
	if slices.ContainsFunc(c.accounts, (*account).capsFamilies) {
		c.families, err = c.writer.FamilySizes(ctx)
	}
	c.noteFullFamilies()
	return err
}

func byShelf(census store.Census) map[shelf]int {
	counts := map[shelf]int{}
	for kind, bands := range census {
		for band, n := range bands {
			counts[shelf{kind: kind, band: band}] = n
		}
	}
	return counts
}

// noteFullFamilies ends the quotas whose starts can give no more.
func (c *corpusSink) noteFullFamilies() {
	for _, a := range c.accounts {
		a.familiesFull = a.capsFamilies() && !slices.ContainsFunc(a.stream.starts.List, func(start climb.Start) bool {
			return c.families[start.Family] < a.order.PerFamily
		})
	}
}

func (c *corpusSink) take(a *account) (receipt store.Receipt, err error) {
	if c.err == nil && c.batch == nil {
		c.batch, c.err = c.writer.Begin(c.run)
	}
	h, claimed := a.next(), a.stream.claims(a.progress.NextShard)
	if c.err == nil {
		receipt, c.err = c.batch.Take(a.quota, store.Shard{
			Number: a.progress.NextShard, Puzzles: h.puzzles(), Work: h.Work,
			Wanted: func(i int) bool { return !claimed[h.puzzle(i).ID] && c.wants(a, h.puzzle(i)) },
		})
	}
	if c.err != nil && c.batch != nil {
		c.batch.Rollback()
		c.batch = nil
	}
	for _, i := range receipt.Added {
		p := h.puzzle(i)
		if len(a.stream.accounts) > 1 {
			claimed[p.ID] = true
		}
		if c.families != nil && a.stream.grows() {
			c.families[p.Family]++
			c.noteFullFamilies()
		}
	}
	return receipt, c.err
}

// wants judges a puzzle of the account's next result. A result that has a family
// has only one puzzle, so the counts of the families are up to date.
func (c *corpusSink) wants(a *account, p *teach.Graded) bool {
	if c.job.leavesOut(p) || a.capsFamilies() && c.families[p.Family] >= a.order.PerFamily {
		a.leftOut++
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
	w   io.Writer
	err error
}

func (l *lineSink) take(a *account) (store.Receipt, error) {
	h, p := a.next(), a.progress
	n, lines := len(h.Found), h.result.Lines
	for ; n > a.missing(); n-- {
		lines = lines[:bytes.LastIndexByte(lines[:len(lines)-1], '\n')+1]
	}
	p.NextShard++
	p.Delivered += n
	p.Work += h.Work
	p.Idle += h.Work
	if n > 0 && l.err == nil {
		p.Idle = 0
		_, l.err = l.w.Write(lines)
	}
	return store.Receipt{Progress: p}, l.err
}

func (l *lineSink) commit() error { return l.err }
