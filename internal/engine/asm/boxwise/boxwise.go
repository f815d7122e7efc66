// Boxwise writes the AVX2 kernels of package sixteen. Each follows the
// function of its name in portable.go there, which explains it.
package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// These are as in package sixteen.
const (
	places      = 16
	blame       = 1 << 9
	fading      = 6
	leastWeight = 1 << 10
)

//go:generate go run . -out ../../sixteen/kernel_amd64.s

func main() {
	build.ConstraintExpr("!purego")
	settle()
	pair()
	rank()
	weigh()
	build.Generate()
}

func settle() {
	build.TEXT("settleAVX2", attr.NOSPLIT, "func(now, scratch *struct{}) (ok bool)")
	now, singles := argument("now"), argument("scratch")
	// There are too few registers to keep the segments through the census.
	segments := array{build.AllocLocal(8 * vectorSize)}
	changed := load(each(0xffff))
	for i := range 8 {
		segments.store(i, changed)
	}

	build.Label("sweep")
	build.Comment("Keep each cell to its segments, and take the census of each box.")
	var seen, taken count
	var least vector
	for place := range places {
		old := load(now.at(place))
		w := and(and(old, segments.at(place/4)), segments.at(4+place%4))
		now.store(place, w)
		gather(changed, xor(old, w))
		single := and(none(rest(w)), w)
		singles.store(place, single)
		seen.add(w)
		taken.add(single)
		least = fold(build.VPMINUW, least, w)
	}
	jumpIfAny(or(or(none(least), xor(seen.once, each(0xffff))), taken.twice), "broken")
	build.VPTEST(changed, changed)
	build.JEQ(operand.LabelRef("settled"))

	build.Comment("Apply the singles of each box.")
	build.VPXOR(changed, changed, changed)
	var rows, columns [4]vector
	for place := range places {
		w := load(now.at(place))
		forced := or(without(seen.twice, w), singles.at(place))
		kept := or(and(without(taken.once, w), none(forced)), forced)
		now.store(place, kept)
		gather(changed, xor(w, kept))
		rows[place/4], columns[place%4] = fold(build.VPOR, rows[place/4], kept), fold(build.VPOR, columns[place%4], kept)
	}
	build.Comment("Lock the rows.")
	for i, segment := range lock(rows, otherStacks) {
		segments.store(i, segment)
	}
	build.Comment("Lock the columns.")
	for i, segment := range lock(columns, otherBands) {
		segments.store(4+i, segment)
	}
	build.JMP(operand.LabelRef("sweep"))

	build.Label("settled")
	finish(true)
	build.Label("broken")
	finish(false)
}

func lock(lines [4]vector, elsewhere func(vector) vector) [4]vector {
	var seen count
	for _, own := range lines {
		seen.add(own)
	}
	var claims [4]vector
	var claimed vector
	for i, own := range lines {
		own = without(elsewhere(without(seen.twice, own)), own)
		others := elsewhere(own)
		lines[i] = and(own, op(build.VPCMPEQW, or(own, others), each(0xffff)))
		claims[i] = without(others, lines[i])
		claimed = fold(build.VPOR, claimed, claims[i])
	}
	for i := range lines {
		lines[i] = or(without(claimed, lines[i]), claims[i])
	}
	return lines
}

func otherStacks(w vector) vector {
	across := op(build.VPSHUFD, w, operand.U8(0b10_11_00_01))
	swapLanes := table("swapLanes", func(lane int) uint16 { return uint16(lane%8^1)*0x0202 + 0x0100 })
	return or(across, op(build.VPSHUFB, or(w, across), swapLanes))
}

func otherBands(w vector) vector {
	const swapHalves = operand.U8(0b01_00_11_10)
	beside := op(build.VPSHUFD, w, swapHalves)
	return or(beside, op(build.VPERMQ, or(w, beside), swapHalves))
}

func pair() {
	build.TEXT("pairAVX2", attr.NOSPLIT, "func(now, scratch *struct{}) (ok bool)")
	now, offers := argument("now"), argument("scratch")
	var seen count
	var thrice, paired, changed vector
	for place := range places {
		w := load(now.at(place))
		if seen.twice != nil {
			thrice = fold(build.VPOR, thrice, and(seen.twice, w))
		}
		seen.add(w)
	}
	zero, allOnes := load(each(0)), load(each(0xffff))
	for place := range places {
		build.Commentf("The offer of place %d, against those before it.", place)
		w := load(now.at(place))
		offer := without(without(none(rest(rest(w))), thrice), w)
		offers.store(place, offer)
		for other := range place {
			shared := and(offer, offers.at(other))
			isFew := op(build.VPCMPEQW, and(op(build.VPADDW, shared, allOnes), shared), zero)
			paired = fold(build.VPOR, paired, without(isFew, shared))
		}
	}
	build.Comment("Apply the pairs.")
	for place := range places {
		w, own := load(now.at(place)), and(paired, offers.at(place))
		isNoPair := none(rest(own))
		kept := or(without(isNoPair, own), and(without(paired, w), isNoPair))
		now.store(place, kept)
		changed = fold(build.VPOR, changed, xor(w, kept))
	}
	jumpIfAny(changed, "changed")
	finish(false)
	build.Label("changed")
	finish(true)
}

func rank() {
	build.TEXT("rankAVX2", attr.NOSPLIT, "func(now, weights, ranks *struct{})")
	now, weights := argument("now"), argument("weights")
	var best vector
	for place := range places {
		second := rest(load(now.at(place)))
		third := rest(second)
		weight := op(build.VPADDW, load(weights.at(place)), each(leastWeight))
		quarter := shiftDown(weight, 2)
		score := op(build.VPSUBW, weight, without(none(third), op(build.VPADDW, quarter, shiftDown(weight, 3))))
		score = op(build.VPSUBW, score, without(none(rest(third)), quarter))
		best = fold(build.VPMAXUW, best, or(and(without(none(second), score), each(0xfff0)), each(uint16(place))))
	}
	argument("ranks").store(0, best)
	build.VZEROUPPER()
	build.RET()
}

func weigh() {
	build.TEXT("weighAVX2", attr.NOSPLIT, "func(now, before, weights *struct{})")
	now, before, weights := argument("now"), argument("before"), argument("weights")
	for place := range places {
		filled := without(none(rest(load(before.at(place)))), none(rest(load(now.at(place)))))
		weight := load(weights.at(place))
		faded := op(build.VPSUBW, weight, shiftDown(weight, fading))
		weights.store(place, op(build.VPADDW, faded, and(filled, each(blame))))
	}
	build.VZEROUPPER()
	build.RET()
}
