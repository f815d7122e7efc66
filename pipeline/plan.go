package pipeline

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/order/plan"
)

// A Plan is a list of quotas. Quotas that ask for the same thing count as one,
// with the sum of their counts.
type Plan struct {
	Quotas []Quota `toml:"quota"`

	// Exclude names files of puzzles. No new puzzle is equivalent to one of those.
	Exclude []string `toml:"-"`
}

// A Quota asks for Count new puzzles. Its other fields hold the words of a
// plan file, and one that is left empty sets no condition.
type Quota struct {
	Count     int    `toml:"count"`
	Band      string `toml:"band,omitempty"`      // "easy" to "extreme", or "any"; "easy,hard" splits Count evenly
	Rating    string `toml:"rating,omitempty"`    // of ER: "4.2", "4.5-5.4" or "9.0+"
	Technique string `toml:"technique,omitempty"` // one that the solving path uses, such as "x-wing"
	Clues     string `toml:"clues,omitempty"`     // "24" or "22-26"
	Symmetry  string `toml:"symmetry,omitempty"`  // such as "mirror", or "random"; "rotate180" is usual
	Minimal   bool   `toml:"minimal,omitempty"`   // no clue can go, or under a symmetry no orbit of clues

	// Patience is the work without a new puzzle after which the quota is given
	// up. One unit is about the work of digging one candidate. If it is 0, a run
	// with a time limit never gives up, and any other has a default.
	Patience int64 `toml:"patience,omitempty"`

	Name    string `toml:"name,omitempty"`    // a label, which changes no puzzle
	Effort  string `toml:"effort,omitempty"`  // a practised player's seconds: "300-400" or "900+"
	Needs   string `toml:"needs,omitempty"`   // a technique that solves the puzzle where the basics get stuck
	Besides string `toml:"besides,omitempty"` // what may be used beside Needs: "basics" if empty, or "singles"
	Pattern string `toml:"pattern,omitempty"` // the clues' cells: a shape such as "heart", or 81 of "x" and "."

	// From names a file or corpus of puzzles to grow the new ones from, or is
	// "random". PerFamily caps the puzzles that a run takes from one ancestor.
	From      string `toml:"from,omitempty"`
	PerFamily int    `toml:"per-family,omitempty"`
}

// ReadPlan reads and checks a plan in TOML:
//
//	[[quota]]
//	count = 20
//	technique = "jellyfish"
//
// The keys are the fields of [Quota], in lower case, with "per-family" for
// PerFamily. Any other is a mistake. A [book] table is passed over.
//
// An error starts with name and the line. The files of patterns and of starting
// puzzles are looked for in the folder of name.
func ReadPlan(r io.Reader, name string) (Plan, error) {
	file, err := plan.Read(r, name)
	if err != nil {
		return Plan{}, err
	}
	var p Plan
	for _, quota := range file.Quotas {
		p.Quotas = append(p.Quotas, Quota(quota))
	}
	return p, nil
}

// Check returns the first mistake in the plan: a word that is not known, or a
// quota that contradicts itself.
func (p Plan) Check() error {
	quotas := make([]order.Quota, len(p.Quotas))
	for i, quota := range p.Quotas {
		quotas[i] = order.Quota(quota)
	}
	return plan.Check(quotas)
}

// A demand is a quota as a run sees it.
type demand struct {
	order    order.Order
	count    int
	patience int64
	name     string
	nameUsed bool // by another demand too
}

// same reports whether two demands differ in nothing but their names.
func (d demand) same(other demand) bool {
	return d.order == other.order && d.count == other.count && d.patience == other.patience
}

// label names the demand in the summary and the metrics.
func (d demand) label() string {
	if d.nameUsed {
		return fmt.Sprintf("%s: %v", d.name, d.order)
	}
	return cmp.Or(d.name, d.order.String())
}

// demands reads the quotas, and joins those that ask for the same thing.
func (p Plan) demands() ([]demand, error) {
	if err := p.Check(); err != nil {
		return nil, err
	}
	var demands []demand
	for _, quota := range p.Quotas {
		shares, err := order.Quota(quota).Shares()
		if err != nil {
			return nil, err
		}
		for _, share := range shares {
			demands = append(demands, demand{order: share.Order, count: share.Count, patience: quota.Patience, name: quota.Name})
		}
	}
	return join(demands, func(o order.Order) string { return o.Key() + o.From }), nil
}

// join makes one of the demands whose orders have the same key.
func join(demands []demand, key func(order.Order) string) (joined []demand) {
	places := map[string]int{}
	for _, d := range demands {
		i, ok := places[key(d.order)]
		if !ok {
			places[key(d.order)] = len(joined)
			joined = append(joined, d)
			continue
		}
		first := &joined[i]
		first.count += d.count
		first.patience = max(first.patience, d.patience)
		if first.name != "" && d.name != "" && d.name != first.name {
			d.name = first.name + " + " + d.name
		}
		first.name = cmp.Or(d.name, first.name)
	}
	for i := range joined {
		d := &joined[i]
		d.nameUsed = d.name != "" && slices.ContainsFunc(joined, func(other demand) bool {
			return other.order != d.order && cmp.Or(other.name, other.order.String()) == d.name
		})
	}
	return joined
}
