package count

import (
	"math/bits"

	"example.com/ninefold/internal/engine/lanes"
	"example.com/ninefold/solver/grid"
)

// Rough costs, in nanoseconds.
const (
	narrowWork = 5000    // to narrow a piece
	setUpWork  = 100_000 // to list what its boxes can hold
	layoutWork = 50      // for a layout of a band
	entryWork  = 3       // for an entry of a band's table, besides its bit sets
	termWork   = 1.0 / 8 // for a term of the sum, if most are zero
)

// A worker counts one piece at a time.
type worker struct {
	settler lanes.Settler
	boxes   [3][3]box   // by band and stack
	stacks  [3][]layout // of the numbers in each box's columns
	bands   [3]table
	work    float64 // an estimate for the piece that is set up
}

func (w *worker) narrow(p *piece) bool { return w.settler.Narrow((*[grid.Cells]grid.DigitSet)(p)) }

// setUp lists the layouts of a piece's stacks, and estimates the work that is
// left.
func (w *worker) setUp(p *piece) {
	w.work = termWork
	for stack := range 3 {
		w.findLayouts(p, stack)
		w.work *= float64(len(w.stacks[stack]))
	}
	turned := p.transposed()
	for band := range 3 {
		boxes := &w.boxes[band]
		entries := float64(len(boxes[0].columns.all)*len(boxes[1].columns.all)) * float64(len(boxes[2].columns.all))
		words := (turned.estimateLayouts(band) + float64(len(w.stacks[2]))) / 64
		w.work += entries * (entryWork + words)
	}
}

func (w *worker) findLayouts(p *piece, stack int) {
	for band := range 3 {
		w.boxes[band][stack].findColumns(p, band, stack)
		w.boxes[band][stack].columns.reset()
	}
	top, middle, bottom := &w.boxes[0][stack], &w.boxes[1][stack], &w.boxes[2][stack]
	layouts := appendLayouts(w.stacks[stack][:0], &top.possible, &middle.possible, &bottom.possible)
	// Numbering just the partitions that are in use keeps the tables small.
	for i := range layouts {
		for band, number := range layouts[i] {
			b := &w.boxes[band][stack]
			layouts[i][band] = b.columns.add(b.possible.all[number])
		}
	}
	w.stacks[stack] = layouts
}

// count returns the solutions of the piece that is set up, and about how much
// work they took. It may stop once it has enough.
func (w *worker) count(enough uint64) (solutions uint64, work float64) {
	work = w.work
	for band := range w.bands {
		w.bands[band].fill(&w.boxes[band])
		w.bands[band].markFillable(w.stacks[2], band)
		work += layoutWork * float64(len(w.bands[band].layouts))
	}
	for _, left := range w.stacks[0] {
		for _, middle := range w.stacks[1] {
			solutions += w.sumOverRight(left, middle)
		}
		if solutions >= enough {
			break
		}
	}
	return solutions, work
}

// sumOverRight adds up the terms that have these layouts in the first two
// stacks. Most terms are zero, and those are passed over 64 at a time.
func (w *worker) sumOverRight(left, middle layout) (sum uint64) {
	top, centre, bottom := &w.bands[0], &w.bands[1], &w.bands[2]
	row0, row1, row2 := top.row(left[0], middle[0]), centre.row(left[1], middle[1]), bottom.row(left[2], middle[2])
	fillable0, fillable1, fillable2 := top.fillableAt(row0), centre.fillableAt(row1), bottom.fillableAt(row2)
	for word := range fillable0 {
		terms := fillable0[word] & fillable1[word] & fillable2[word]
		if terms == 0 {
			continue
		}
		ways0, ways1, ways2 := top.waysAt(row0), centre.waysAt(row1), bottom.waysAt(row2)
		for rights := w.stacks[2][word*64:]; terms != 0; terms &= terms - 1 {
			right := &rights[bits.TrailingZeros64(terms)]
			sum += uint64(ways0[right[0]]) * uint64(ways1[right[1]]) * uint64(ways2[right[2]])
		}
	}
	return sum
}
