//go:build !amd64 || purego

package gridtext

import "example.com/ninefold/solver/grid"

const vectors = false

func decodeAVX2(dst *grid.Grid, line *[grid.Cells]byte) bool { return decodePortable(dst, line) }

func encodeAVX2(line *[grid.Cells]byte, g *grid.Grid) { encodePortable(line, g) }
