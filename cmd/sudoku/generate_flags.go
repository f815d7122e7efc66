package main

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/internal/search/shard"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/rating"
)

const allBands = "easy,medium,hard,expert,extreme"

var (
	quotaFlags = []string{"count", "band", "rating", "technique", "clues", "symmetry", "minimal", "patience"}
	ratedFlags = []string{"band", "rating", "technique", "plan", "resume", "parquet", "nats", "metrics-addr", "metrics-file", "push-gateway"}
)

func generateDescription() string {
	var techniques strings.Builder
	width := 0
	for _, technique := range rating.Techniques() {
		if width += len(technique.String()) + 1; width > 72 {
			techniques.WriteString("\n ")
			width = len(technique.String()) + 1
		}
		techniques.WriteString(" " + technique.String())
	}
	return `Makes exactly --count puzzles that the corpus does not have, each with one
solution. The same seed and starting corpus give the same puzzles on any number
of cores. An easy puzzle has 36 to 45 clues unless --clues or --minimal is given.
The exit status is 3 if a quota fell short.

Techniques:
 ` + techniques.String() + `

Examples:
  sudoku generate --count 1000 --parquet corpus.parquet
  sudoku generate --count 50 --band hard,expert --symmetry mirror --seed 7
  sudoku generate --count 20 --technique jellyfish
  sudoku generate --count 10 --rating 9.0+ --time-limit 10m
  sudoku generate --plan nightly.toml --metrics-file sudoku.prom
  sudoku generate --resume
  sudoku generate --plan nightly.toml --nats nats://127.0.0.1:4222
  sudoku generate --unrated --count 100000 --symmetry none > puzzles.txt`
}

func (j *generateJob) flags() []cli.Flag {
	text := func(name, usage, byDefault string, into *string, env ...string) cli.Flag {
		return &cli.StringFlag{Name: name, Usage: usage, DefaultText: byDefault, Destination: into, EnvVars: env}
	}
	toggle := func(name, usage string, into *bool) cli.Flag {
		return &cli.BoolFlag{Name: name, Usage: usage, Destination: into, DisableDefaultText: true}
	}
	band := cmdline.Flag("band", "split the count evenly over `BANDS` such as easy,hard: easy, medium, hard, expert, extreme, or any to take them as they fall",
		&j.quota.Band, func(more string) (string, error) { return strings.TrimPrefix(j.quota.Band+","+more, ","), nil })
	band.DefaultText = "all five; any with --rating or --technique"
	patience := cmdline.Flag("patience", "give up a quota after `N` units of work with no new puzzle; a unit is about one candidate", &j.quota.Patience, cmdline.ParsePositive)
	patience.DefaultText = humanize.Count(shard.Patience) + "; no end with --time-limit"
	seed := cmdline.Uint64("seed", "draw the puzzles from seed `N`", &j.seed, cmdline.Env("seed")...)
	seed.DefaultText = "random"

	return slices.Concat([]cli.Flag{
		cmdline.Int("count", "make `N` new puzzles in all", &j.quota.Count, 1, 1_000_000_000, cmdline.Env("count")...),
		band,
		text("rating", "want an ER of `MIN-MAX`, such as 4.5-5.4, 4.2 or 9.0+", "", &j.quota.Rating),
		text("technique", "want a solving path that uses `TECHNIQUE`", "", &j.quota.Technique),
		text("clues", "want `MIN-MAX` clues, such as 22-26 or 24", "", &j.quota.Clues),
		text("symmetry", "place the clues by `SYMMETRY`: none, rotate180, rotate90, mirror, flip, diagonal or random", "rotate180", &j.quota.Symmetry),
		toggle("minimal", "want puzzles from which no clue, or under a symmetry no orbit of clues, can go", &j.quota.Minimal),
		patience,
		text("plan", "take the quotas from the TOML `FILE` instead", "", &j.plan, cmdline.Env("plan")...),
		seed,
		cmdline.Flag("time-limit", "stop after `DURATION`, and keep what was made", &j.options.TimeLimit, parseTimeLimit, cmdline.Env("time-limit")...),
		toggle("resume", "finish the run that was broken off", &j.options.Resume),
		toggle("unrated", "print minimal puzzles, one a line, and touch no corpus", &j.unrated),
		cmdline.Corpus(&j.corpus),
		text("parquet", "at the end, export the whole corpus to `FILE`", "", &j.parquet, cmdline.Env("parquet")...),
		cmdline.Workers(&j.options.Workers),
	}, cmdline.Metrics(&j.metrics), natsFlags(&j.nats, "leave the work to the workers on the NATS server at `URL`"))
}

func parseTimeLimit(text string) (time.Duration, error) {
	limit, err := time.ParseDuration(text)
	if err != nil || limit < 0 {
		return 0, errors.New("need a duration such as 90s or 1h30m")
	}
	return limit, nil
}

// firstTyped returns the first of the flags that is on the command line, or "".
// One that comes from the environment gives way where a typed one would clash.
func firstTyped(c *cli.Context, names ...string) string {
	for _, name := range names {
		if cmdline.Typed(c, name) {
			return name
		}
	}
	return ""
}
