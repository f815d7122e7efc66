// Package count counts the solutions of a grid without visiting them, which is
// far faster than search when there are very many.
//
// The digits of a box fall into its three columns, and into its three rows: two
// partitions of 1 to 9, which between them fix the box. A stack keeps the rules
// when its boxes' column partitions put no digit in one column twice. Call three
// such partitions a layout. A band has layouts too, of row partitions.
//
// Once each stack has a layout, the bands no longer affect each other. So
//
//	solutions = the sum, over a layout for each stack,
//	            of the product of the ways to fill each band
//
// and the ways to fill a band are those of its layouts that suit all three of
// its boxes' column partitions: the size of the intersection of three bit sets.
//
// A clue cuts the solutions to about a ninth, but the terms of the sum only to a
// third. So the sparser the grid, the less work each solution takes.
package count

import (
	"context"
	"errors"
	"runtime"
	"sync"

	"example.com/ninefold/solver/grid"
)

// ErrTooFew says that solutions have so far been too scarce for this method to
// pay, so that search may well be faster.
var ErrTooFew = errors.New("too few solutions to count in bulk")

// Work is an estimate of time, in nanoseconds. It steers, and changes no count.
const (
	// A grid is split into pieces, each of which is counted at one go. The bounds
	// keep a piece worth setting up, and its tables to a few megabytes.
	leastPieceWork = 1 << 19
	mostPieceWork  = 1 << 23

	// searchWork is about what search spends on a solution.
	searchWork = 128
)

// A Counter holds scratch space. The zero value is ready to use, by one
// goroutine.
type Counter struct{ own worker }

// A Task asks how many ways there are to give each cell one of its candidates.
type Task struct {
	Candidates [grid.Cells]grid.DigitSet
	Limit      int // the count stops here
	Workers    int // the most goroutines to use
	// Credit is a number of solutions. The count fails with [ErrTooFew] once it is
	// behind search by the time that search takes to find so many.
	Credit int
}

// Count returns the number of solutions, up to the limit.
func (c *Counter) Count(ctx context.Context, task Task) (int, error) {
	whole := piece(task.Candidates)
	if !c.own.narrow(&whole) {
		return 0, nil
	}
	// The sum runs over the stacks, and bit sets take the bands 64 at a time.
	if turned := whole.transposed(); turned.looseness() < whole.looseness() {
		whole = turned
	}
	j := &job{limit: uint64(task.Limit), credit: searchWork * float64(task.Credit), waiting: []piece{whole}}

	var others sync.WaitGroup
	started := 1
	for j.take(ctx, &c.own) {
		for ; started < min(task.Workers, runtime.GOMAXPROCS(0)) && j.isLong(); started++ {
			others.Go(func() {
				for w := new(worker); j.take(ctx, w); {
					j.add(w.count(j.limit))
				}
			})
		}
		j.add(c.own.count(j.limit))
	}
	others.Wait()
	if j.found == j.limit {
		return task.Limit, nil
	}
	return int(j.found), j.err
}

// A job is one count, which workers share.
type job struct {
	limit uint64

	mu      sync.Mutex
	waiting []piece // no two have a solution in common
	found   uint64
	work    float64 // spent so far
	credit  float64 // the work that search would have spent, and the task's credit
	err     error
}

// take sets a worker up on the next piece, splitting those that are too large.
// It returns false when there is no more to do.
func (j *job) take(ctx context.Context, w *worker) bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	for len(j.waiting) > 0 && j.found < j.limit && j.err == nil {
		if err := ctx.Err(); err != nil {
			j.err = err
			break
		}
		if j.work > j.credit {
			j.err = ErrTooFew
			break
		}
		p := j.waiting[len(j.waiting)-1]
		j.waiting = j.waiting[:len(j.waiting)-1]
		j.work += narrowWork
		if !w.narrow(&p) {
			continue
		}
		if !p.isHuge() {
			j.work += setUpWork
			w.setUp(&p)
			if w.work <= j.pieceWork() {
				return true
			}
		}
		parts := p.split()
		if parts == nil { // each stack has one layout, so it is small enough
			return true
		}
		j.waiting = append(j.waiting, parts...)
	}
	return false
}

// pieceWork returns the most that the next piece may take. Large pieces are the
// cheapest for each solution, but must not run far past the credit or the limit.
func (j *job) pieceWork() float64 {
	wanted := min(j.credit-j.work, 4*float64(j.limit-j.found))
	return min(max(wanted, leastPieceWork), mostPieceWork)
}

// isLong reports whether the job is worth the setting up of more workers.
func (j *job) isLong() bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return len(j.waiting) > 0 && j.work > 2*leastPieceWork
}

// add records a piece that has been counted.
func (j *job) add(solutions uint64, work float64) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.found += min(solutions, j.limit-j.found)
	j.work += work
	j.credit += searchWork * float64(solutions)
}
