package benchcmd

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"slices"
)

// planKeys are the flags that a plan's [bench] table may set. The night sets the others.
var planKeys = []string{
	"solver", "external", "trust-unique", "counts-only", "set", "kind", "band", "mode", "size", "rounds", "time",
	"timeout", "seed", "cpu", "html", "save", "baseline", "threshold",
}

// CheckPlanKey reports a mistake in one key of a plan's [bench] table.
func CheckPlanKey(key string, value any) error {
	_, err := PlanFlags(key, value)
	return err
}

// PlanFlags turns one key of a plan's [bench] table into flags, each as
// "--name=value". A list repeats the flag, and so does a table of NAME = COMMAND.
func PlanFlags(key string, value any) (flags []string, err error) {
	if !slices.Contains(planKeys, key) {
		return nil, fmt.Errorf("[bench] has no key %q: its keys are %v", key, planKeys)
	}
	values := []any{value}
	switch value := value.(type) {
	case []any:
		values = value
	case map[string]any:
		if key != "external" {
			return nil, errors.New("need a value, not a table")
		}
		values = nil
		for _, name := range slices.Sorted(maps.Keys(value)) {
			values = append(values, fmt.Sprintf("%s=%v", name, value[name]))
		}
	}
	set := flag.NewFlagSet("", flag.ContinueOnError)
	for _, f := range App().Flags {
		err = errors.Join(err, f.Apply(set))
	}
	for _, value := range values {
		err = errors.Join(err, set.Set(key, fmt.Sprint(value)))
		flags = append(flags, fmt.Sprintf("--%s=%v", key, value))
	}
	return flags, err
}
