package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/ninefold/internal/support/testenv/scripts"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"sudoku": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/script",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": scripts.Status},
	})
}
