package count

import "math/bits"

// A table holds the ways to fill a band, for each column partition of each of
// its boxes. It has a row for each pair of partitions of the left and middle
// boxes, with an entry for each partition of the right one.
type table struct {
	ways                   []uint16 // at most 1,728 each
	lefts, middles, rights int

	// For each row, a bit for each layout of the right stack whose entry is not 0.
	fillable      []uint64
	fillableWords int

	// Scratch space.
	layouts     []layout // of the band
	first, next []int32
	suits       [3][]uint64
	using       []uint64
}

func (t *table) row(left, middle uint16) int { return int(left)*t.middles + int(middle) }
func (t *table) waysAt(row int) []uint16     { return t.ways[row*t.rights:][:t.rights] }

func (t *table) fillableAt(row int) []uint64 {
	return t.fillable[row*t.fillableWords:][:t.fillableWords]
}

func wordsFor(bits int) int { return (bits + 63) / 64 }

// fill works out the ways.
func (t *table) fill(boxes *[3]box) {
	for stack := range boxes {
		boxes[stack].findRows()
	}
	t.layouts = appendLayouts(t.layouts[:0], &boxes[0].rows, &boxes[1].rows, &boxes[2].rows)
	for stack := range boxes {
		t.markSuits(&boxes[stack], stack)
	}

	t.lefts, t.middles, t.rights = len(boxes[0].columns.all), len(boxes[1].columns.all), len(boxes[2].columns.all)
	t.ways = zeroed(t.ways, t.lefts*t.middles*t.rights)
	for left := range t.lefts {
		for middle := range t.middles {
			ways := t.waysAt(left*t.middles + middle)
			for word := range wordsFor(len(t.layouts)) {
				both := t.suits[0][word*t.lefts+left] & t.suits[1][word*t.middles+middle]
				if both == 0 {
					continue
				}
				for right, suits := range t.suits[2][word*t.rights:][:len(ways)] {
					ways[right] += uint16(bits.OnesCount64(both & suits))
				}
			}
		}
	}
}

// markSuits makes, for each column partition of a box, the bit set of the band's
// layouts that suit it. The first words of all the sets come first, and so on.
func (t *table) markSuits(b *box, stack int) {
	// Chain the layouts that share a row partition of this box. A link is one more
	// than the layout's index, so that 0 ends a chain.
	t.first, t.next = zeroed(t.first, len(b.rows.all)), resized(t.next, len(t.layouts))
	for i := range t.layouts {
		rows := t.layouts[i][stack]
		t.next[i], t.first[rows] = t.first[rows], int32(i+1)
	}

	sets := len(b.rowsOf)
	suits := zeroed(t.suits[stack], sets*wordsFor(len(t.layouts)))
	for columns, rowsOf := range b.rowsOf {
		for _, rows := range rowsOf {
			for link := t.first[rows]; link != 0; link = t.next[link-1] {
				i := uint(link - 1)
				suits[int(i/64)*sets+columns] |= 1 << (i % 64)
			}
		}
	}
	t.suits[stack] = suits
}

// markFillable works out fillable from the ways.
func (t *table) markFillable(rightStack []layout, band int) {
	words := wordsFor(len(rightStack))
	t.using = zeroed(t.using, words*t.rights) // the layouts that use each partition, stored like suits
	for i := range rightStack {
		t.using[i/64*t.rights+int(rightStack[i][band])] |= 1 << (i % 64)
	}
	t.fillable, t.fillableWords = resized(t.fillable, t.lefts*t.middles*words), words
	for row := range t.lefts * t.middles {
		ways, fillable := t.waysAt(row), t.fillableAt(row)
		for word := range fillable {
			var layouts uint64
			for right, using := range t.using[word*t.rights:][:len(ways)] {
				if ways[right] == 0 {
					using = 0
				}
				layouts |= using
			}
			fillable[word] = layouts
		}
	}
}

// resized returns a slice of n items, in the memory of s if that has room. The
// items hold what was there before.
func resized[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	return s[:n]
}

func zeroed[T any](s []T, n int) []T {
	s = resized(s, n)
	clear(s)
	return s
}
