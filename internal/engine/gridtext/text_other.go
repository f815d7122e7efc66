//go:build !(amd64 || arm64) || purego

package gridtext

import "example.com/ninefold/solver/grid"

const vectors = false

func decodeVector(dst *grid.Grid, line *[grid.Cells]byte) bool { return decodePortable(dst, line) }

func encodeVector(line *[grid.Cells]byte, g *grid.Grid) { encodePortable(line, g) }
