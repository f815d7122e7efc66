package neon

import "example.com/ninefold/internal/engine/asm/sweep"

// Reach returns the assembly of package reach.
func Reach() []byte { return file(emitClose) }

// emitClose is Warshall's algorithm on eight graphs at a time.
func emitClose(f *function) {
	const registerSize, end = 16, "R2"
	f.line("// func closeNEON(graphs *Graphs)")
	f.begin("closeNEON", 8)
	f.line("\tMOVD graphs+0(FP), %s", stateBase)
	f.line("\tADD $%d, %s, %s", sweep.NodeSize, stateBase, end)
	var bits, links [sweep.Nodes]register
	for node := range bits {
		bits[node] = f.table(func(i int) byte { return byte(uint16(1) << node >> (i % 2 * 8)) })
	}

	f.line("\nnext:")
	f.loop(func() {
		for node := range links {
			links[node] = f.loadAt(stateBase, node*sweep.NodeSize)
		}
		for via := range links {
			f.line("\n\t// Paths through node %d.", via)
			for node := range links {
				if node != via {
					linksToVia := f.apply("VCMTST", asHalves, links[node], bits[via])
					links[node] = f.apply("VORR", asBytes, links[node], f.apply("VAND", asBytes, links[via], linksToVia))
				}
			}
		}
		for node := range links {
			f.storeAt(links[node], stateBase, node*sweep.NodeSize)
		}
		f.line("\tADD $%d, %s", registerSize, stateBase)
		f.line("\tCMP %s, %s", end, stateBase)
		f.line("\tBNE next")
	})
	f.line("\tRET")
}
