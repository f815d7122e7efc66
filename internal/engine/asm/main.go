// Asm generates the project's assembly. It is a module of its own, so that avo
// stays out of the programs' dependencies. Run "make generate" after a change.
package main

import (
	"flag"
	"log"

	"github.com/mmcloughlin/avo/build"
)

//go:generate go run . -part lanes -out ../lanes/kernel_amd64.s
//go:generate go run . -part gridtext -out ../gridtext/text_amd64.s

func main() {
	part := flag.String("part", "", "the package to generate for: lanes or gridtext")
	flag.Parse()
	build.ConstraintExpr("!purego")
	switch *part {
	case "lanes":
		sweep("sweepAVX2", &avx2{})
		sweep("sweepAVX512", &avx512{})
		load()
		read()
	case "gridtext":
		decode()
		encode()
	default:
		log.Fatalf("unknown part %q", *part)
	}
	build.Generate()
}
