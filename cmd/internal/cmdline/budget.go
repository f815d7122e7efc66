package cmdline

import (
	"errors"
	"strconv"

	"github.com/urfave/cli/v2"

	"example.com/ninefold/rating"
)

// Budget returns --budget, the limit on the work of rating one puzzle.
func Budget(into *int64) cli.Flag {
	*into = rating.DefaultBudget
	const usage = "give up on a puzzle after `N` units of work, and rate it \"at least\""
	return Flag("budget", usage, into, ParsePositive, Env("budget")...)
}

// ParsePositive reads a flag's amount of work.
func ParsePositive(text string) (int64, error) {
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil || n < 1 {
		return 0, errors.New("need a whole number, 1 or more")
	}
	return n, nil
}
