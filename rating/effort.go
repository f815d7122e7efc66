package rating

import (
	"math"
)

//go:generate go run ./internal/fiteffort -out weights.go ../../shared/data/human/times.tsv

// Effort is a sum of terms, each at a fitted number of seconds. They count the
// work of three imagined players. One follows the ladder: boxes first, lines
// when the boxes yield nothing, and harder steps last. One goes round the
// digits from 1 to 9. One takes every single of any kind as soon as it appears.
// The last two give up when the singles run out.
//
// Only sums, products and square roots are used, and conversions keep products
// from being fused into sums, so that every CPU gets the same bits.

// The terms of the effort.
const (
	cellsTerm     = iota // the empty cells to fill
	boxWavesTerm         // for each wave of box singles, how hard it is to spot one
	lineWavesTerm        // the same for line singles, more so on an emptier grid
	stepsTerm            // for each harder step, the root of its score
	hardestTerm          // ER, less 1.0
	looksTerm            // for each look at a digit, the empty cells at the time
	scarcityTerm         // for each single, the empty cells over the singles in sight
	termCount
)

// effort holds the terms of one puzzle.
type effort [termCount]float64

func (e *effort) seconds() int {
	var sum float64
	for i, term := range e {
		sum += float64(effortWeights[i] * term)
	}
	return int(math.Ceil(sum))
}

// EffortTerms returns the terms of which the last rating's Effort is a weighted
// sum, so that they can be fitted to other players' times. Their number and
// their meaning may change with [Version].
func (r *Rater) EffortTerms() []float64 {
	terms := r.effort
	return terms[:]
}

// salience is how readily a single shows in a house with that many empty cells.
var salience = [16]float64{0, 1, 1. / 2, 1. / 3, 1. / 4, 1. / 5, 1. / 6, 1. / 7, 1. / 8, 1. / 9}

// boxWave counts the search for one of the box singles on offer.
func (e *effort) boxWave(b *board, singles cellSet) {
	var shown float64
	for ; singles.Any(); singles = singles.Rest() {
		shown += salience[b.emptyIn(housesOf[singles.First()][0])&15]
	}
	e[boxWavesTerm] += 1 / math.Sqrt(shown)
}

// lineWave counts the search for one of the line singles on offer.
func (e *effort) lineWave(b *board, sol *solution, singles cellSet) {
	var shown float64
	for ; singles.Any(); singles = singles.Rest() {
		c := singles.First()
		rivals, fewest := b.places[sol.digitAt(c)].Except(c), 9
		for _, h := range housesOf[c][1:] {
			if !rivals.Meets(houseSet[h]) {
				fewest = min(fewest, b.emptyIn(h))
			}
		}
		shown += salience[fewest]
	}
	left := float64(b.empty.Len())
	e[lineWavesTerm] += float64(left * math.Sqrt(left/shown))
}

func (e *effort) step(s Score) { e[stepsTerm] += math.Sqrt(float64(s)) }

// goRoundDigits counts the looks of the player who places the box singles of
// each digit in turn, and other singles only when a whole round finds none.
func (e *effort) goRoundDigits(b board, sol *solution) {
	looks := 0
	for b.empty.Any() {
		before := b.empty
		for d := range b.places {
			right := sol.cells[d].And(b.empty)
			if !right.Any() {
				continue
			}
			looks += b.empty.Len()
			wrong := b.places[d].And(b.empty).Without(right)
			for found := right.Without(wrong.Boxes()); found.Any(); found = right.Without(wrong.Boxes()) {
				right, b.empty = right.Without(found), b.empty.Without(found)
				wrong = wrong.Without(found.Rows().Or(found.Columns()))
			}
			b.places[d] = wrong
		}
		if b.empty == before {
			others := b.lineSingles(sol).Or(b.nakedSingles(sol))
			if !others.Any() {
				break
			}
			b.fill(others, sol)
		}
	}
	e[looksTerm] = float64(looks)
}

// takeEverySingle counts the search of the player who places all the singles
// there are, wave after wave.
func (e *effort) takeEverySingle(b board, sol *solution) {
	// How much each single puts in sight, and how much is in sight by luck.
	const (
		boxSight  = 20
		lineSight = 6
		luck      = 3
	)
	for b.empty.Any() {
		inBox, inLine := b.boxSingles(sol), b.lineSingles(sol)
		all := inBox.Or(inLine).Or(b.nakedSingles(sol))
		if !all.Any() {
			return
		}
		inSight := boxSight*inBox.Len() + lineSight*inLine.Without(inBox).Len() + luck
		e[scarcityTerm] += float64(all.Len()*b.empty.Len()) / float64(inSight)
		b.fill(all, sol)
	}
}
