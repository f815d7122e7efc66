//go:build !purego

package sixteen

import "golang.org/x/sys/cpu"

var fastest = func() kernels {
	if !cpu.X86.HasAVX2 {
		return portable
	}
	return kernels{settle: settleAVX2, pair: pairAVX2, rank: rankAVX2, weigh: weighAVX2}
}()

//go:noescape
func settleAVX2(now, scratch *cells) (ok bool)

//go:noescape
func pairAVX2(now, scratch *cells) (ok bool)

//go:noescape
func rankAVX2(now, weights *cells, ranks *vector)

//go:noescape
func weighAVX2(now, before, weights *cells)
