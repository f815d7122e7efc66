package puzzlefile

import (
	"context"
	"io"
	"os"
	"time"
)

const (
	// shortWait is how long a read may take before the input counts as idle.
	shortWait = time.Millisecond
	// longWait is how long it may take before the text so far counts as whole.
	longWait = 100 * time.Millisecond
	// streamChunk is the size of a read from a pipe or a terminal.
	streamChunk = 256 << 10
)

// A source reads from a file, a pipe or a terminal, and gives up as soon as
// its context ends.
type source struct {
	ctx context.Context
	r   io.Reader
	// waiting is called when a read has taken shortWait, and again at longWait.
	waiting func(long bool)

	// A reader that can block is read by a goroutine into chunk, so that an
	// abandoned read writes to no memory of the caller's. Otherwise done is nil.
	done  chan readResult
	chunk []byte
	last  readResult // what the caller has yet to take
}

type readResult struct {
	data []byte
	err  error
}

func newSource(ctx context.Context, r io.Reader, waiting func(long bool)) *source {
	s := &source{ctx: ctx, r: r, waiting: waiting}
	if mayBlock(r) {
		s.done = make(chan readResult, 1)
		s.chunk = make([]byte, streamChunk)
	}
	return s
}

func mayBlock(r io.Reader) bool {
	switch r := r.(type) {
	case interface{ Len() int }: // a reader of memory
		return false
	case *os.File:
		info, err := r.Stat()
		return err == nil && !info.Mode().IsRegular()
	}
	return true
}

func (s *source) Read(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	if s.done == nil {
		return s.r.Read(p)
	}
	if len(s.last.data) == 0 && s.last.err == nil {
		go func() {
			n, err := s.r.Read(s.chunk)
			s.done <- readResult{data: s.chunk[:n], err: err}
		}()
		s.last = s.await()
	}
	n := copy(p, s.last.data)
	s.last.data = s.last.data[n:]
	if n > 0 {
		return n, nil
	}
	return 0, s.last.err
}

func (s *source) await() readResult {
	timer := time.NewTimer(shortWait)
	defer timer.Stop()
	for long := false; ; long = true {
		select {
		case result := <-s.done:
			return result
		case <-s.ctx.Done():
			return readResult{err: s.ctx.Err()}
		case <-timer.C:
			s.waiting(long)
			if !long {
				timer.Reset(longWait)
			}
		}
	}
}
