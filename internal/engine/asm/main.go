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

//go:generate go run . -part lanes -out ../lanes/kernel_amd64.s
//go:generate go run . -part lanes-arm64 -neon ../lanes/kernel_arm64.s
//go:generate go run . -part gridtext -out ../gridtext/text_amd64.s

func main() {
	part := flag.String("part", "", "what to generate: lanes, lanes-arm64 or gridtext")
	neonFile := flag.String("neon", "", "the file for arm64; -out, which is avo's, names that for x86")
	flag.Parse()
	switch *part {
	case "lanes":
		x86.Lanes()
	case "gridtext":
		x86.GridText()
	case "lanes-arm64":
		if err := os.WriteFile(*neonFile, neon.Lanes(), 0o644); err != nil {
			log.Fatal(err)
		}
	default:
		log.Fatalf("unknown part %q", *part)
	}
}
