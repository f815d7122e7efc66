package pipeline

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/order/plan"
	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/internal/search/shard"
	"example.com/ninefold/internal/storage/store"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
)

// checkResumable refuses to create a corpus in which there could be nothing to resume.
func checkResumable(path string, r request) error {
	if _, err := os.Stat(path); len(r.quotas) == 0 && errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: there is no such corpus, so there is no run to resume", path)
	}
	return nil
}

// begin takes up an old run, or records a new one, whose job may have been
// prepared already. The outcome of the run is still Done if there was nothing
// left of it.
func begin(ctx context.Context, writer *store.Writer, r request, j *job, options Options) (store.Run, *job, error) {
	if options.Resume {
		runs, err := writer.Runs(ctx)
		if err != nil {
			return store.Run{}, nil, err
		}
		run, err := pickRun(runs, r.quotas, options.Seed)
		if err != nil {
			return store.Run{}, nil, fmt.Errorf("%s: %w", writer.Path(), err)
		}
		if run != nil {
			j, err = resume(ctx, writer, *run, r.exclude, options)
			return *run, j, err
		}
		j, err = prepare(ctx, writer.Path(), r, options.Log)
		if err != nil {
			return store.Run{}, nil, err
		}
	}
	text, textErr := toml.Marshal(inWords(r.quotas))
	inputs, inputsErr := j.inputs()
	if err := errors.Join(textErr, inputsErr); err != nil {
		return store.Run{}, nil, err
	}
	run, err := writer.StartRun(context.WithoutCancel(ctx), store.Run{
		Seed: options.seed(), Plan: string(text), Started: time.Now(),
		GeneratorVersion: dig.Version, RaterVersion: rating.Version,
	}, inputs...)
	if err == nil {
		fmt.Fprintf(options.Log, "run %d, seed %d\n", run.ID, run.Seed)
	}
	return run, j, err
}

// resume leaves out what the run has always left out, and the puzzles of more files.
func resume(ctx context.Context, writer *store.Writer, run store.Run, exclude []string, options Options) (*job, error) {
	j, err := restore(ctx, writer, run)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", writer.Path(), err)
	}
	if run.Outcome == store.Done {
		fmt.Fprintf(options.Log, "nothing to resume: run %d, seed %d, is finished\n", run.ID, run.Seed)
		return j, nil
	}
	if version := shard.VersionOf(run.GeneratorVersion, run.RaterVersion); version != shard.Version() {
		return nil, fmt.Errorf("%s: run %d was begun under %s, and this program has %s, "+
			"so it would make other puzzles: start a new run", writer.Path(), run.ID, version, shard.Version())
	}
	if j.catalogVersion != catalog.Version {
		return nil, fmt.Errorf("%s: run %d orders by the techniques of catalogue %d, and this program has %d: "+
			"start a new run", writer.Path(), run.ID, j.catalogVersion, catalog.Version)
	}
	if err := j.exclude(ctx, writer.Path(), exclude, options.Log); err != nil {
		return nil, err
	}
	if err := writer.ResumeRun(context.WithoutCancel(ctx), run); err != nil {
		return nil, err
	}
	fmt.Fprintf(options.Log, "resuming run %d, seed %d\n", run.ID, run.Seed)
	return j, nil
}

// pickRun chooses among the runs that have the plan and the seed, where those
// are given: the newest, unless that is finished and an older one was broken
// off. It returns nil when the plan is to be begun, as after a kill that came
// before the run was recorded.
func pickRun(runs []store.Run, quotas []order.Quota, seed *uint64) (*store.Run, error) {
	runs = slices.DeleteFunc(runs, func(run store.Run) bool { return run.Kind != store.Generated })
	slices.Reverse(runs)
	planned := len(quotas) > 0
	var finished *store.Run
	for _, run := range runs {
		switch {
		case seed != nil && run.Seed != *seed, planned && !hasPlan(run, quotas):
		case brokenOff(run), run.Outcome == store.Short && finished == nil:
			return &run, nil
		case finished == nil:
			finished = &run
		}
	}
	switch {
	case len(runs) > 0 && brokenOff(runs[0]) && finished == nil:
		return nil, fmt.Errorf("the unfinished run %d, with seed %d, has another plan or seed: give neither to resume it",
			runs[0].ID, runs[0].Seed)
	case finished == nil && !planned:
		return nil, errors.New("there is no run to resume")
	}
	return finished, nil
}

func brokenOff(run store.Run) bool { return run.Outcome != store.Done && run.Outcome != store.Short }

func sharesOfRun(run store.Run) ([]order.Quota, error) {
	file, err := plan.Read(strings.NewReader(run.Plan), fmt.Sprintf("the plan of run %d", run.ID))
	if err != nil {
		return nil, err
	}
	return sharesOf(file.Quotas), nil
}

// hasPlan reports whether a run asks for what the quotas do, in any order and under any names.
func hasPlan(run store.Run, quotas []order.Quota) bool {
	describe := func(shares []order.Quota) (lines []string) {
		for _, share := range shares {
			lines = append(lines, fmt.Sprintln(keyWithFile(&share.Order), share.Count, share.Patience))
		}
		slices.Sort(lines)
		return lines
	}
	stored, err := sharesOfRun(run)
	return err == nil && slices.Equal(describe(stored), describe(sharesOf(quotas)))
}

// runName tells a run from all others that may share a pool's workers, those
// with the same seed and those on a copy of the corpus included.
func runName(path string, run store.Run) string {
	host, _ := os.Hostname()
	path, _ = filepath.Abs(path)
	sum := sha256.Sum256(fmt.Appendln(nil, host, path, run.ID, run.Seed, run.Started.UnixMilli()))
	return fmt.Sprintf("%x", sum[:12])
}
