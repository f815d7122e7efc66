//go:build !purego

package reach

func closeFastest(g *Graphs) { closeNEON(g) }

//go:noescape
func closeNEON(graphs *Graphs)
