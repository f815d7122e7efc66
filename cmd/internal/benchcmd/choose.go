package benchcmd

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/internal/bench"
)

const noEngine = "none"

func engineChoices() []string {
	var names []string
	for _, engine := range bench.Engines {
		names = append(names, string(engine))
	}
	return append(names, noEngine)
}

// chooseSolvers reads --solver, --external and the flags that name an external.
func (o *options) chooseSolvers(c *cli.Context) ([]*bench.Solver, error) {
	solvers, err := o.builtins(c)
	if err != nil {
		return nil, err
	}
	builtins := len(solvers)
	find := func(name string) int {
		return slices.IndexFunc(solvers, func(s *bench.Solver) bool { return s.Name == name })
	}
	for _, spec := range o.externals {
		s, err := bench.External(spec)
		if err != nil {
			return nil, cmdline.Usagef("--external %q: %w", spec, err)
		}
		if find(s.Name) >= 0 {
			return nil, cmdline.Usagef("two solvers are called %q", s.Name)
		}
		solvers = append(solvers, s)
	}
	for _, name := range slices.Concat(o.trusted, o.countsOnly) {
		if find(name) < builtins {
			return nil, cmdline.Usagef("no --external is called %q", name)
		}
		s := solvers[find(name)]
		s.Trusted, s.CountsOnly = slices.Contains(o.trusted, name), slices.Contains(o.countsOnly, name)
		if s.Trusted && s.CountsOnly {
			return nil, cmdline.Usagef("with --trust-unique and --counts-only, nothing of %q would be checked", name)
		}
	}
	if len(solvers) == 0 {
		return nil, cmdline.Usagef("--solver none needs an --external")
	}
	return solvers, nil
}

func (o *options) builtins(c *cli.Context) (solvers []*bench.Solver, err error) {
	var self []string
	if len(o.externals) > 0 {
		path, err := os.Executable()
		if err != nil {
			return nil, err
		}
		self = []string{path, serveFlag}
	}
	for _, engine := range bench.Engines {
		standsIn := engine == bench.General && len(solvers) > 0
		if o.engines != nil && !slices.Contains(o.engines, string(engine)) && !standsIn {
			continue
		}
		s, err := bench.Builtin(engine, self)
		switch {
		case err == nil:
			solvers = append(solvers, s)
		case errors.Is(err, errors.ErrUnsupported) && o.engines == nil:
			fmt.Fprintf(c.App.ErrWriter, "leaving out %s: %v\n", engine, err)
		default:
			return nil, err
		}
	}
	return solvers, nil
}

// chooseSets reads --set and --corpus.
func (o *options) chooseSets(c *cli.Context) (sets []*bench.Set, err error) {
	if o.corpus.Path != "" {
		sets, err = o.corpus.Sets(c.Context, c.App.ErrWriter)
		if err != nil {
			return nil, err
		}
	}
	if o.config.Baseline != nil {
		sets = slices.Clone(sets)
		for i, set := range sets {
			sets[i], err = o.config.Baseline.Fix(set)
			if err != nil {
				return nil, err
			}
		}
	}
	names, load := o.sets, func(name string) (*bench.Set, error) { return loadSet(c, name) }
	if names == nil && sets == nil {
		names = bench.DefaultSets(o.config.Mode)
		load = bench.BuiltinSet
	}
	for _, name := range names {
		set, err := load(name)
		if err != nil {
			return nil, err
		}
		sets = append(sets, set)
	}
	bench.DistinguishNames(sets)
	return sets, nil
}

func loadSet(c *cli.Context, name string) (*bench.Set, error) {
	if isBuiltinSet(name) {
		return bench.BuiltinSet(name)
	}
	if _, err := os.Stat(name); name != "-" && errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("--set %q is no file, and none of %s", name, cmdline.List(bench.BuiltinSets()))
	}
	return bench.FileSet(c.Context, name, c.App.Reader, c.App.ErrWriter)
}

// isBuiltinSet lets a file go before a built-in set of its name, unless that is
// one of the default sets.
func isBuiltinSet(name string) bool {
	if slices.Contains(bench.DefaultSets(bench.Auto), name) {
		return true
	}
	_, err := os.Stat(name)
	return err != nil && slices.Contains(bench.BuiltinSets(), name)
}
