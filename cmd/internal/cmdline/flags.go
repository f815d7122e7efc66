package cmdline

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/internal/puzzlefile/records"
	"example.com/ninefold/internal/support/metrics"
	"example.com/ninefold/rating"
)

// MaxWorkers bounds --workers.
const MaxWorkers = 1024

const envPrefix = "SUDOKU_"

// Env returns the environment twin of a flag: SUDOKU_TIME_LIMIT for
// "time-limit".
func Env(flag string) []string {
	return []string{envPrefix + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))}
}

// List joins choices for a message: "a, b or c".
func List(choices []string) string {
	last := len(choices) - 1
	if last < 1 {
		return strings.Join(choices, "")
	}
	return strings.Join(choices[:last], ", ") + " or " + choices[last]
}

// parsed is a flag value that a function reads.
type parsed[T any] struct {
	into  *T
	parse func(string) (T, error)
}

func (p *parsed[T]) Set(text string) error {
	value, err := p.parse(text)
	if err == nil {
		*p.into = value
	}
	return err
}

// String gives the default in the help. A zero value is no default.
func (p *parsed[T]) String() string {
	var zero T
	if p.into == nil || fmt.Sprint(*p.into) == fmt.Sprint(zero) {
		return ""
	}
	return fmt.Sprint(*p.into)
}

// Flag returns a flag whose text parse turns into *into. What *into holds is
// the default, and an error from parse is a usage error. The names in env are
// its environment twins.
func Flag[T any](name, usage string, into *T, parse func(string) (T, error), env ...string) *cli.GenericFlag {
	return &cli.GenericFlag{Name: name, Usage: usage, Value: &parsed[T]{into: into, parse: parse}, EnvVars: env}
}

// Text returns a flag that hands its text to read.
func Text(name, usage string, read func(text string) error) *cli.GenericFlag {
	return Flag(name, usage, new(bool), func(text string) (bool, error) { return false, read(text) })
}

// String returns a flag for any text, such as a file's name. What *into holds is the default.
func String(name, usage string, into *string, env ...string) *cli.StringFlag {
	return &cli.StringFlag{Name: name, Usage: usage, Value: *into, Destination: into, EnvVars: env}
}

// Setting is [String] with an environment twin, and any further variables.
func Setting(name, usage string, into *string, env ...string) *cli.StringFlag {
	return String(name, usage, into, append(Env(name), env...)...)
}

// each is the value of a flag that may be repeated.
type each func(string) error

func (e each) Set(text string) error { return e(text) }
func (e each) String() string        { return "" }

// Each returns a flag that may be repeated, and hands each value to read. Any
// other flag is refused if it is given two values.
func Each(name, usage string, read func(text string) error, env ...string) *cli.GenericFlag {
	return &cli.GenericFlag{Name: name, Usage: usage, Value: each(read), EnvVars: env}
}

// Strings returns a flag that may be repeated, and adds each value to *into.
func Strings(name, usage string, into *[]string, env ...string) cli.Flag {
	return Each(name, usage+"; repeatable", func(text string) error {
		*into = append(*into, text)
		return nil
	}, env...)
}

// Words returns a flag that may be repeated, and hands each of its comma-separated words to read.
func Words(name, usage string, read func(word string) error) cli.Flag {
	return Each(name, usage, func(text string) error {
		for word := range strings.SplitSeq(text, ",") {
			if err := read(strings.TrimSpace(word)); err != nil {
				return err
			}
		}
		return nil
	})
}

// OneOf returns a reader of a flag that takes one of some words.
func OneOf[T ~string](choices ...T) func(string) (T, error) {
	return func(text string) (T, error) {
		var names []string
		for _, choice := range choices {
			if choice == T(text) {
				return choice, nil
			}
			names = append(names, string(choice))
		}
		return "", errors.New("choose " + List(names))
	}
}

// Int returns a flag for a decimal number from least to most, which are not
// negative. The library's own would read 010 as eight.
func Int[N int | int64 | uint64](name, usage string, into *N, least, most N, env ...string) *cli.GenericFlag {
	return Flag(name, usage, into, func(text string) (N, error) {
		n, err := strconv.ParseUint(strings.TrimPrefix(text, "+"), 10, 64)
		switch {
		case err == nil && uint64(least) <= n && n <= uint64(most):
			return N(n), nil
		case uint64(most) == math.MaxInt64:
			return 0, fmt.Errorf("need a whole number, %d or more", least)
		default:
			return 0, fmt.Errorf("need a whole number from %d to %d", least, most)
		}
	}, env...)
}

// Duration returns a flag for a length of time.
func Duration(name, usage string, into *time.Duration, least time.Duration, env ...string) cli.Flag {
	return Flag(name, usage, into, func(text string) (time.Duration, error) {
		d, err := time.ParseDuration(text)
		if err != nil || d < least {
			return 0, errors.New("need a duration above zero, such as 90s or 1h30m")
		}
		return d, nil
	}, env...)
}

// Workers returns --workers, which defaults to all cores.
func Workers(into *int) cli.Flag {
	*into = min(runtime.GOMAXPROCS(0), MaxWorkers)
	flag := Int("workers", "work on `N` cores", into, 1, MaxWorkers, Env("workers")...)
	flag.DefaultText = "all"
	return flag
}

// Corpus returns --corpus, which defaults to corpus.db.
func Corpus(into *string) cli.Flag {
	*into = "corpus.db"
	return Setting("corpus", "the corpus `FILE`", into)
}

// Switch returns a flag that takes no value, and is off unless it is given.
func Switch(name, usage string, into *bool) cli.Flag {
	return &cli.BoolFlag{Name: name, Usage: usage, Destination: into, DisableDefaultText: true}
}

// Force returns --force, for a command that writes files.
func Force(into *bool) cli.Flag {
	return Switch("force", "replace a file even if it is a database, an input, a used list or an edition's", into)
}

// Budget returns --budget, the limit on the work of rating one puzzle.
func Budget(into *int64) cli.Flag {
	*into = rating.DefaultBudget
	const usage = "give up on a puzzle after `N` units of work, and rate it \"at least\""
	return Int("budget", usage, into, 1, math.MaxInt64, Env("budget")...)
}

// Format returns --format, which defaults to text.
func Format(into *records.Format) cli.Flag {
	*into = records.Text
	return Flag("format", "print records as `FORMAT`: text, tsv, csv or jsonl", into, records.ParseFormat)
}

// Metrics returns the metrics flags of a batch job, bound to o.
func Metrics(o *metrics.Options) []cli.Flag {
	const fileUsage = "write Prometheus metrics to `FILE` at the end, for node_exporter's textfile collector"
	gateway := Setting("push-gateway", "push Prometheus metrics to the Pushgateway at `URL` at the end", &o.Gateway)
	// The library's error for a bad value would repeat it, and with it any password.
	gateway.Action = func(*cli.Context, string) error { return Usage(o.Check()) }
	return []cli.Flag{MetricsAddr(o), Setting("metrics-file", fileUsage, &o.File), gateway}
}

// MetricsAddr returns the one flag that a server needs, bound to o.
func MetricsAddr(o *metrics.Options) cli.Flag {
	const usage = "serve Prometheus metrics at http://`HOST:PORT`/metrics while running; a bare :PORT is loopback"
	flag := Setting("metrics-addr", usage, &o.Addr)
	flag.Action = func(*cli.Context, string) error { return Usage(o.Check()) }
	return flag
}
