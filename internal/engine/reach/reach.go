// Package reach finds what each node can reach, in many small graphs at once. The
// generator uses it to list the cycles of a full grid.
package reach

// The sizes of a [Graphs]. The assembly knows them.
const (
	Nodes = 9
	Words = 36
)

// A word holds a set of nodes in each of its four fields.
const (
	FieldBits   = 16
	FieldStarts = 1 | 1<<FieldBits | 1<<(2*FieldBits) | 1<<(3*FieldBits)
)

// Graphs holds, for each node, the nodes that it links to. Each field of each word
// belongs to another graph.
type Graphs [Nodes][Words]uint64

// Close links each node to all that it can reach.
func (g *Graphs) Close() { closeFastest(g) }

// closePortable is Warshall's algorithm.
func closePortable(g *Graphs) {
	for via := range Nodes {
		for node := range Nodes {
			links, onward := &g[node], &g[via]
			for word := range Words {
				linksToVia := links[word] >> via & FieldStarts
				links[word] |= onward[word] & (linksToVia * (1<<Nodes - 1))
			}
		}
	}
}
