package main

import (
	"fmt"
	"io"
	"os"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/internal/support/testenv/scripts"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"sudoku-bench": main,
		"parrot":       parrot,
	})
}

// parrot repeats its input, after the pause that its argument gives, if any.
func parrot() {
	pause, _ := time.ParseDuration(os.Args[len(os.Args)-1])
	time.Sleep(pause)
	_, _ = io.Copy(os.Stdout, os.Stdin)
}

func TestScripts(t *testing.T) {
	puzzles := storetest.Real(t, 3)
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": scripts.Status,
			// "corpus FILE" makes a corpus of two nights and an import. The second
			// night has one easy puzzle.
			"corpus": func(ts *testscript.TestScript, _ bool, args []string) {
				path := ts.MkAbs(args[0])
				storetest.Add(t, path, store.Run{}, puzzles[2:])
				storetest.Add(t, path, store.Run{Started: storetest.Night.Add(24 * time.Hour)}, puzzles[:1])
				storetest.Add(t, path, store.Run{Kind: store.Imported, Source: "x.txt"}, puzzles[1:2])
			},
			// "variants FILE" adds two killers and two 6x6s to a corpus.
			"variants": func(ts *testscript.TestScript, _ bool, args []string) {
				storetest.Add(t, ts.MkAbs(args[0]), store.Run{}, storetest.Variants(t, 2, "killer", "6x6"))
			},
			// "kept FILE" prints the benchmark results that a corpus holds.
			"kept": func(ts *testscript.TestScript, _ bool, args []string) {
				kept, err := storetest.Open(t, ts.MkAbs(args[0])).Benchmarks(t.Context())
				ts.Check(err)
				fmt.Fprintln(ts.Stdout(), len(kept), "kept")
				for _, b := range kept {
					fmt.Fprintf(ts.Stdout(), "run %d %s %s %s %s %.0f\n", b.Run, b.Set, b.Mode, b.Solver, b.Status, b.Rate)
				}
			},
		},
	})
}
