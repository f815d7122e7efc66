package reach

import (
	"math/rand/v2"
	"testing"
)

// walk follows the links of one graph from a node until it finds nothing new.
func walk(g *Graphs, word, field, start int) uint64 {
	shift := field * FieldBits
	linksOf := func(node int) uint64 { return g[node][word] & ((1<<Nodes - 1) << shift) }
	reached := linksOf(start)
	for range Nodes {
		for node := range Nodes {
			if reached>>(shift+node)&1 == 1 {
				reached |= linksOf(node)
			}
		}
	}
	return reached
}

func TestCloseAgreesWithAWalk(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		var links, want Graphs
		for graph := range 4 * Words {
			word, field := graph/4, graph%4
			for range random.IntN(20) {
				links[random.IntN(Nodes)][word] |= 1 << (field*FieldBits + random.IntN(Nodes))
			}
			for node := range Nodes {
				want[node][word] |= walk(&links, word, field, node)
			}
		}
		for name, closeGraphs := range map[string]func(*Graphs){"fastest": (*Graphs).Close, "portable": closePortable} {
			got := links
			closeGraphs(&got)
			if got != want {
				t.Fatalf("%s:\n got %x\nwant %x", name, got, want)
			}
		}
	}
}
