package bench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"example.com/ninefold/internal/support/version"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/puzzle"
)

// General is the built-in solver for any size and rules. It takes the place of the
// others on a set that holds variants.
const General solver.Engine = "general"

// Engines lists the built-in solvers.
var Engines = []solver.Engine{solver.Vector, solver.Portable, solver.DancingLinks, solver.Backtracking, General}

// A Solver is a built-in engine or an external program.
type Solver struct {
	Name string
	// Trusted marks a program that proves uniqueness but does not report it for
	// each puzzle, so that its word must be taken.
	Trusted bool
	// CountsOnly marks a program that reports the number of solutions, and need
	// not print one.
	CountsOnly bool

	program program // takes the timed turns; nil if the engine does, in process
	engine  *engine // nil for an external program
	command string  // as the user gave it
	version string
}

// run runs the solver once. Its error is the harness's own, or the context's:
// whatever the solver does wrong is in the outcome.
func (s *Solver) run(ctx context.Context, j job) (outcome, error) {
	switch {
	case s.program == nil:
		return s.engine.run(ctx, j)
	case s.engine != nil:
		return append(slices.Clone(s.program), string(j.mode)).run(ctx, j)
	}
	return s.program.run(ctx, j)
}

type job struct {
	puzzles []puzzle.Puzzle
	mode    Mode
	timeout time.Duration
	scratch string
}

type outcome struct {
	transcript
	elapsed time.Duration
	cpu     time.Duration // of the thread, or of a process and its children
	status  Status        // OK, Crashed or TimedOut; the answers are not checked yet
	reason  string
	// complained is set for exit status 1, which is also how a sound program
	// says that some puzzle had no solution, or many.
	complained bool
	stderr     string // its most telling line
}

// Builtin returns a built-in solver. The error wraps [errors.ErrUnsupported] if
// this machine cannot run it.
//
// If self is a command that runs [Serve], the timed turns go through it, so that
// the solver pays for starting, reading and printing as an external one does.
func Builtin(name solver.Engine, self []string) (*Solver, error) {
	inner, err := newEngine(name)
	if err != nil {
		return nil, err
	}
	s := &Solver{Name: string(name), engine: inner, version: version.String()}
	if self != nil {
		s.program = append(slices.Clone(self), string(name))
	}
	return s, nil
}

const maxNameLength = 40

// validName keeps to what can go into labels, tables and benchmark lines.
func validName(name string) bool {
	for i, r := range []rune(name) {
		allowed := unicode.IsLetter(r) || unicode.IsDigit(r) || i > 0 && strings.ContainsRune("._+@- ", r)
		if !allowed || i >= maxNameLength {
			return false
		}
	}
	return name != ""
}

// External returns the solver that NAME=COMMAND describes. A program that is
// missing is no error here: it fails its contests.
func External(spec string) (*Solver, error) {
	name, command, found := strings.Cut(spec, "=")
	name = strings.TrimSpace(name)
	if !found || strings.Contains(name, " -") {
		return nil, errors.New("need NAME=COMMAND, such as 'qqwing=qqwing --solve --one-line'")
	}
	if !validName(name) {
		return nil, fmt.Errorf("the name %q must be 1 to %d letters, digits, spaces or . _ + @ -, "+
			"and start with a letter or digit", name, maxNameLength)
	}
	words, err := splitCommand(command)
	if err != nil {
		return nil, err
	}
	return &Solver{
		Name: name, program: words, command: strings.TrimSpace(command), version: fingerprint(words[0]),
	}, nil
}

// ExternalIn rewrites NAME=COMMAND so that it finds the files that it names in dir.
func ExternalIn(dir, spec string) (string, error) {
	s, err := External(spec)
	if err != nil || filepath.Clean(dir) == "." {
		return spec, err
	}
	words := s.program
	for i, word := range words {
		path := filepath.Join(dir, word)
		info, err := os.Stat(path)
		onPath := i == 0 && filepath.Base(word) == word
		if err == nil && info.Mode().IsRegular() && !filepath.IsAbs(word) && !onPath {
			words[i] = path
		}
		words[i] = "'" + strings.ReplaceAll(words[i], "'", `'\''`) + "'"
	}
	return s.Name + "=" + strings.Join(words, " "), nil
}

// Files returns the files that a program's command names: the
// program, and such as its script.
func (s *Solver) Files() (paths []string) {
	for _, word := range s.program {
		if info, err := os.Stat(word); err == nil && info.Mode().IsRegular() {
			paths = append(paths, word)
		}
	}
	return paths
}

// Takes reports whether the solver can be measured on a set.
func (s *Solver) Takes(set *Set) bool {
	return s.engine == nil || s.engine.general == set.hasVariants()
}

// process reports whether the solver is timed as a whole process.
func (s *Solver) process() bool { return s.program != nil }
