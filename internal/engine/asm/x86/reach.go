package x86

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"example.com/ninefold/internal/engine/asm/sweep"
)

// Reach writes the assembly of package reach: Warshall's algorithm on sixteen
// graphs at a time.
func Reach() {
	const registerSize = 32
	build.ConstraintExpr("!purego")
	build.TEXT("closeAVX2", attr.NOSPLIT, "func(graphs *struct{})")
	graphs, end, set := pointer("graphs"), build.GP64(), newAVX2()
	build.LEAQ(graphs.Offset(sweep.NodeSize), end)

	build.Label("next")
	var links [sweep.Nodes]value
	for node := range links {
		links[node] = set.Load(graphs.Offset(node * sweep.NodeSize))
	}
	for via := range links {
		build.Commentf("Paths through node %d.", via)
		bit := set.Load(words(0x00010001 << via))
		for node := range links {
			if node != via {
				// VPSIGNW keeps its first input where the second is positive, and else gives 0.
				onward := set.emit(build.VPSIGNW, links[via], set.And(links[node], bit))
				links[node] = set.Or(links[node], onward)
			}
		}
	}
	for node := range links {
		build.VMOVDQU(set.operand(links[node]), graphs.Offset(node*sweep.NodeSize))
	}
	build.ADDQ(operand.U8(registerSize), graphs.Base)
	build.CMPQ(graphs.Base, end)
	build.JNE(operand.LabelRef("next"))

	build.VZEROUPPER()
	build.RET()
	build.Generate()
}
