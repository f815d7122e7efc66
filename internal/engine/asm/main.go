// Asm generates the project's assembly. It is a module of its own, so that avo
// stays out of the programs' dependencies. Run "make generate" after a change.
//
// Package sweep describes the solver's sweep for any vector unit. Packages x86
// and neon turn that into instructions.
package main

import (
	"flag"
	"log"
	"os"

	"example.com/ninefold/internal/engine/asm/neon"
	"example.com/ninefold/internal/engine/asm/x86"
)

//go:generate go run . -part lanes -out ../lanes/kernel_amd64.s -neon ../lanes/kernel_arm64.s
//go:generate go run . -part reach -out ../reach/reach_amd64.s -neon ../reach/reach_arm64.s
//go:generate go run . -part gridtext -out ../gridtext/text_amd64.s -neon ../gridtext/text_arm64.s

func main() {
	part := flag.String("part", "", "the package to generate for: lanes, reach or gridtext")
	neonFile := flag.String("neon", "", "the file for arm64; -out, which is avo's, names that for x86")
	flag.Parse()
	var forArm []byte
	switch *part {
	case "lanes":
		x86.Lanes()
		forArm = neon.Lanes()
	case "reach":
		x86.Reach()
		forArm = neon.Reach()
	case "gridtext":
		x86.GridText()
		forArm = neon.GridText()
	default:
		log.Fatalf("unknown part %q", *part)
	}
	if err := os.WriteFile(*neonFile, forArm, 0o644); err != nil {
		log.Fatal(err)
	}
}
