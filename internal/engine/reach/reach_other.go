//go:build !(amd64 || arm64) || purego

package reach

func closeFastest(g *Graphs) { closePortable(g) }
