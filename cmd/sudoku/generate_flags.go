package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/search/shard"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
)

const allBands = "easy,medium,hard,expert,extreme"

// quotaFlags returns the names of the flags that a plan takes the place of.
func quotaFlags() []string {
	names := []string{"count", "patience"}
	for _, word := range order.Words {
		names = append(names, word.Key)
	}
	return names
}

// ratedFlags are those that make no sense with --unrated.
var ratedFlags = []string{
	"band", "rating", "effort", "technique", "hardest", "needs", "besides", "from", "per-family", "exclude",
	"plan", "resume", "parquet", "nats", "metrics-addr", "metrics-file", "push-gateway",
}

// wrapIDs lists techniques in indented lines.
func wrapIDs[T fmt.Stringer](techniques []T) string {
	const widest = 76
	lines := []string{" "}
	for _, technique := range techniques {
		if len(lines[len(lines)-1])+len(technique.String()) >= widest {
			lines = append(lines, " ")
		}
		lines[len(lines)-1] += " " + technique.String()
	}
	return strings.Join(lines, "\n")
}

func generateDescription() string {
	return `Makes exactly --count puzzles that the corpus does not have, each with one
solution. The same seed and starting corpus give the same puzzles on any number
of cores. An easy puzzle has 36 to 45 clues unless another flag decides that.
The exit status is 3 if a quota fell short.

Techniques that players use, for --needs, --hardest and --technique:
` + wrapIDs(catalog.All()) + `

Techniques of the rating. For these, --technique looks at the rated path, and
for the others at the simple one:
` + wrapIDs(rating.Techniques()) + `

Examples:
  sudoku generate --count 1000 --parquet corpus.parquet
  sudoku generate --count 50 --band hard,expert --symmetry mirror --seed 7
  sudoku generate --count 200 --kind killer,6x6+jigsaw --band easy,medium
  sudoku generate --count 20 --technique jellyfish
  sudoku generate --count 10 --needs x-wing --besides singles
  sudoku generate --count 30 --effort 300-400 --exclude printed.txt
  sudoku generate --count 5 --pattern heart --band medium
  sudoku generate --count 10 --rating 10.0+ --time-limit 10m
  sudoku generate --count 30 --rating 10.5+ --from hardest.txt --per-family 1
  sudoku generate --plan nightly.toml --metrics-file sudoku.prom
  sudoku generate --resume
  sudoku generate --plan nightly.toml --nats nats://127.0.0.1:4222
  sudoku generate --unrated --count 100000 --symmetry none > puzzles.txt`
}

func (j *generateJob) flags() []cli.Flag {
	count := cmdline.Int("count", "make `N` new puzzles in all", &j.quota.Count, 1, order.MostCount,
		cmdline.Env("count")...)
	patience := cmdline.Int("patience",
		"give up a quota after `N` units of work with no new puzzle; a unit is about one candidate",
		&j.quota.Patience, 1, math.MaxInt64)
	patience.DefaultText = humanize.Count(shard.UsualPatience) + " for most orders; no end with --time-limit"
	seed := cmdline.Int("seed", "draw the puzzles from seed `N`", &j.seed, 0, math.MaxUint64, cmdline.Env("seed")...)
	seed.DefaultText = "random"

	return slices.Concat([]cli.Flag{count}, j.wordFlags(), []cli.Flag{
		patience,
		cmdline.Setting("plan", "take the quotas from the TOML `FILE` instead", &j.plan),
		cmdline.Strings("exclude", "make none of the puzzles of `FILE`, their equivalents or their kin", &j.exclude),
		seed,
		cmdline.Duration("time-limit", "stop after `DURATION`, and keep what was made",
			&j.options.TimeLimit, 0, cmdline.Env("time-limit")...),
		cmdline.Switch("resume", "finish the run that was broken off", &j.options.Resume),
		cmdline.Switch("unrated", "print minimal puzzles, one a line, and touch no corpus", &j.unrated),
		cmdline.Corpus(&j.corpus),
		cmdline.Setting("parquet", "at the end, export all the corpus's puzzles of the run's kinds to `FILE`", &j.parquet),
		cmdline.Force(&j.force),
		cmdline.Workers(&j.options.Workers),
	}, cmdline.Metrics(&j.metrics), natsFlags(&j.nats, "leave the work to the workers on the NATS server at `URL`"))
}

// wordFlags returns a flag for each word of an order. They only gather its
// text, so that a mistake in it reaches the metrics like any other failure.
func (j *generateJob) wordFlags() (flags []cli.Flag) {
	for _, word := range order.Words {
		flag := wordFlag(&word, word.OrderUsage, func(text string) error {
			if text == "" { // as from an unset shell variable
				return errors.New("need a value such as " + word.Example)
			}
			if earlier := j.words[word.Key]; word.List && earlier != "" {
				text = earlier + "," + text
			}
			j.words[word.Key] = text
			return nil
		})
		if flag, ok := flag.(*cli.GenericFlag); ok {
			flag.DefaultText = word.OrderDefault
		}
		flags = append(flags, flag)
	}
	return flags
}
