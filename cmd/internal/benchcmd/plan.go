package benchcmd

import (
	"flag"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"example.com/ninefold/cmd/internal/cmdline"
	"example.com/ninefold/internal/bench"
)

// planKeys are the flags that a plan's [bench] table may set. The night sets the others.
var planKeys = []string{
	"solver", "external", "trust-unique", "counts-only", "set", "kind", "band",
	"mode", "size", "rounds", "time", "timeout", "seed", "cpu", "html", "save", "baseline", "threshold",
}

// listKeys is how many of those, from the first, take a list.
const listKeys = 7

// CheckPlanKey reports a mistake in one key of a plan's [bench] table.
func CheckPlanKey(key string, value any) error {
	_, err := PlanFlags(key, value, ".")
	return err
}

// PlanFlags turns one key of a plan's [bench] table into flags, each as
// "--name=value". A list repeats the flag, and so does a table of NAME = COMMAND.
// Files are found from dir, the plan's folder.
func PlanFlags(key string, value any, dir string) (flags []string, err error) {
	if !slices.Contains(planKeys, key) {
		return nil, fmt.Errorf("unknown key %q: choose %s", key, cmdline.List(planKeys))
	}
	values := []any{value}
	switch value := value.(type) {
	case []any:
		values = value
	case map[string]any:
		if key != "external" {
			return nil, fmt.Errorf("%s takes no table", key)
		}
		values = nil
		for _, name := range slices.Sorted(maps.Keys(value)) {
			values = append(values, fmt.Sprintf("%s=%v", name, value[name]))
		}
	}
	var o options
	set := flag.NewFlagSet("", flag.ContinueOnError)
	for _, f := range slices.Concat(o.entryFlags(), o.methodFlags(), o.outputFlags()) {
		if err := f.Apply(set); err != nil {
			return nil, err
		}
	}
	if _, isList := value.([]any); isList && !slices.Contains(planKeys[:listKeys], key) {
		return nil, fmt.Errorf("%s takes one value, not a list", key)
	}
	for _, value := range values {
		text, err := fromFolder(dir, key, fmt.Sprint(value))
		if err == nil {
			err = set.Set(key, text)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", key, err)
		}
		flags = append(flags, "--"+key+"="+text)
	}
	return flags, nil
}

// fromFolder returns a flag's value as it must be outside dir.
func fromFolder(dir, key, text string) (string, error) {
	if key == "external" {
		return bench.ExternalIn(dir, text)
	}
	isFile := key == "html" || key == "save" || key == "baseline" ||
		key == "set" && !slices.Contains(bench.BuiltinSets(), text)
	if isFile && !filepath.IsAbs(text) {
		text = filepath.Join(dir, text)
	}
	return text, nil
}
