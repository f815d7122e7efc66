package ninefold

import _ "embed" // for nightly.toml

//go:embed nightly.toml
var nightlyPlan string

// NightlyPlan returns the plan that "sudoku nightly" runs unless it is given
// another, as TOML for pipeline.ReadPlan.
func NightlyPlan() string { return nightlyPlan }
