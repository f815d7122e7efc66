//go:build !(amd64 || arm64) || purego

package lanes

var kernels = []Kernel{Portable}

var routinesOf = [...]routines{Portable: portable}
