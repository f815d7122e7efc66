package count

import "example.com/ninefold/solver/grid"

// A box holds the ways to fill one box of a piece.
type box struct {
	// For each column and set of three digits, the ways to put them in its cells,
	// each as its share of a row partition.
	fillings [3][triples]columnFillings

	possible partitionList // the column partitions that the candidates allow
	columns  partitionList // those that are in some layout of the stack
	rows     partitionList // the row partitions that go with any of those
	rowsOf   [][]uint16    // for each of columns, those of rows that go with it
}

type columnFillings struct {
	ways [len(orders)]partition
	n    int
}

// findColumns lists the possible column partitions.
func (b *box) findColumns(p *piece, band, stack int) {
	var sets [3][]grid.DigitSet // that can fill each column
	var room [3][triples]grid.DigitSet
	for column := range 3 {
		sets[column] = room[column][:0]
		top, allowed := cellOf(band, stack, 0, column), p.inColumn(band, stack, column)
		for i, set := range tripleSets {
			fillings := &b.fillings[column][i]
			fillings.n = 0
			if set&^allowed != 0 {
				continue
			}
			fillings.find(set, [3]grid.DigitSet{p[top], p[top+9], p[top+18]})
			if fillings.n > 0 {
				sets[column] = append(sets[column], set)
			}
		}
	}
	b.possible.reset()
	for _, left := range sets[0] {
		for _, middle := range sets[1] {
			right := grid.AllDigits &^ (left | middle)
			if left&middle == 0 && b.fillings[2][tripleNumber[right]].n > 0 {
				b.possible.add(partition(left) | partition(middle)<<9 | partition(right)<<18)
			}
		}
	}
}

// find lists the ways to give three cells, which have those candidates, the
// digits of a set.
func (f *columnFillings) find(set grid.DigitSet, candidates [3]grid.DigitSet) {
	subsets := subsetsOf(partition(set))
	digits := [3]partition{subsets[1], subsets[2], subsets[4]}
	allowed := partition(candidates[0]) | partition(candidates[1])<<9 | partition(candidates[2])<<18
	for _, order := range &orders {
		if way := digits[order[0]] | digits[order[1]]<<9 | digits[order[2]]<<18; way&^allowed == 0 {
			f.ways[f.n] = way
			f.n++
		}
	}
}

// findRows lists the row partitions that go with each column partition in use.
func (b *box) findRows() {
	b.rows.reset()
	b.rowsOf = resized(b.rowsOf, len(b.columns.all))
	for i, columns := range b.columns.all {
		ways := func(column int) []partition {
			fillings := &b.fillings[column][tripleNumber[columns.line(column)]]
			return fillings.ways[:fillings.n]
		}
		rows := b.rowsOf[i][:0]
		for _, left := range ways(0) {
			for _, middle := range ways(1) {
				for _, right := range ways(2) {
					rows = append(rows, b.rows.add(left|middle|right))
				}
			}
		}
		b.rowsOf[i] = rows
	}
}
