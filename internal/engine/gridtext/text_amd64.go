//go:build !purego

package gridtext

import (
	"golang.org/x/sys/cpu"

	"example.com/ninefold/solver/grid"
)

var vectors = cpu.X86.HasAVX2

//go:noescape
func decodeVector(dst *grid.Grid, line *[grid.Cells]byte) bool

//go:noescape
func encodeVector(line *[grid.Cells]byte, cells *grid.Grid)
