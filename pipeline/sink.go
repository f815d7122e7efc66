package pipeline

import (
	"io"

	"example.com/ninefold/internal/engine/gridtext"
	"example.com/ninefold/internal/storage/store"
)

// A corpusSink gathers shards into one transaction until it is told to commit.
// Its first error is final.
type corpusSink struct {
	writer *store.Writer
	run    store.Run
	batch  *store.Batch // nil between transactions
	err    error
}

func (c *corpusSink) take(s *stream) (receipt store.Receipt, err error) {
	if c.err == nil && c.batch == nil {
		c.batch, c.err = c.writer.Begin(c.run)
	}
	if c.err == nil {
		result := s.next()
		receipt, c.err = c.batch.Take(s.quota, store.Shard{Number: s.progress.NextShard, Puzzles: result.Puzzles, Work: result.Work})
	}
	if c.err != nil && c.batch != nil {
		c.batch.Rollback()
		c.batch = nil
	}
	return receipt, c.err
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
			l.lines = append(gridtext.Append(l.lines, &puzzles[i].Puzzle), '\n')
		}
		_, l.err = l.w.Write(l.lines)
	}
	return store.Receipt{Progress: p}, l.err
}

func (l *lineSink) commit() error { return l.err }
