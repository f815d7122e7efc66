//go:build !purego

package reach

import "golang.org/x/sys/cpu"

func closeFastest(g *Graphs) {
	if cpu.X86.HasAVX2 {
		closeAVX2(g)
	} else {
		closePortable(g)
	}
}

//go:noescape
func closeAVX2(graphs *Graphs)
