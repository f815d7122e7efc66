//go:build !purego

package gridtext

import "example.com/ninefold/solver/grid"

const vectors = true

//go:noescape
func decodeVector(dst *grid.Grid, line *[grid.Cells]byte) bool

//go:noescape
func encodeVector(line *[grid.Cells]byte, cells *grid.Grid)
