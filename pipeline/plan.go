package pipeline

import (
	"cmp"
	"fmt"
	"io"
	"strconv"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/order/plan"
	"example.com/ninefold/internal/search/spec"
)

// A Plan is a list of quotas. Quotas that ask for the same thing count as one,
// with the sum of their counts.
type Plan struct {
	Quotas []Quota `toml:"quota"`

	// Exclude names files of puzzles. No new puzzle is equivalent to one of those, or
	// shares its family or its solution grid.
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
	// "random". PerFamily caps the corpus's puzzles that were grown from one ancestor.
	From      string `toml:"from,omitempty"`
	PerFamily int    `toml:"per-family,omitempty"`

	Kind    string `toml:"kind,omitempty"`    // such as "killer" or "6x6+jigsaw"; classic if empty; a list splits Count
	Hardest string `toml:"hardest,omitempty"` // on the simple path: "x-wing", or a stretch such as "x-wing..w-wing"
}

// texts returns the quota's words that are text, by their keys.
func (q *Quota) texts() map[string]*string {
	return map[string]*string{
		"kind": &q.Kind, "band": &q.Band, "rating": &q.Rating, "effort": &q.Effort, "technique": &q.Technique,
		"hardest": &q.Hardest, "needs": &q.Needs, "besides": &q.Besides, "clues": &q.Clues, "symmetry": &q.Symmetry,
		"pattern": &q.Pattern, "from": &q.From,
	}
}

func (q *Quota) read() (order.Quota, error) {
	read := order.Quota{Name: q.Name, Count: q.Count, Patience: q.Patience, Order: order.Order{Minimal: q.Minimal}}
	texts := map[string]string{}
	for key, text := range q.texts() {
		texts[key] = *text
	}
	if q.PerFamily != 0 {
		texts["per-family"] = strconv.Itoa(q.PerFamily)
	}
	err := read.Order.SetAll(texts)
	return read, err
}

// inWords returns the plan that reads as these quotas.
func inWords(quotas []order.Quota) (p Plan) {
	for _, read := range quotas {
		q := Quota{
			Name: read.Name, Count: read.Count, Patience: read.Patience,
			Minimal: read.Order.Minimal, PerFamily: read.Order.PerFamily,
		}
		texts := q.texts()
		for key, text := range read.Order.Words() {
			if field := texts[key]; field != nil {
				*field = text
			}
		}
		p.Quotas = append(p.Quotas, q)
	}
	return p
}

// ReadPlan reads and checks a plan in TOML:
//
//	[[quota]]
//	count = 20
//	technique = "jellyfish"
//
// The keys are the fields of [Quota], in lower case, with "per-family" for
// PerFamily. Any other is a mistake. The tables [book] and [bench] are passed over.
//
// An error starts with name and the line. The files of patterns and of starting
// puzzles are looked for in the folder of name.
func ReadPlan(r io.Reader, name string) (Plan, error) {
	file, err := plan.Read(r, name, spec.Check)
	if err != nil {
		return Plan{}, err
	}
	return inWords(file.Quotas), nil
}

// Check returns the first mistake in the plan: a word that is not known, or a
// quota that contradicts itself.
func (p Plan) Check() error {
	_, err := p.read()
	return err
}

func (p Plan) read() (quotas []order.Quota, err error) {
	quotas = make([]order.Quota, len(p.Quotas))
	for i := range p.Quotas {
		quotas[i], err = p.Quotas[i].read()
		if err != nil {
			return nil, &plan.QuotaError{Index: i, Err: err}
		}
	}
	return quotas, plan.Check(quotas, spec.Check)
}

// sharesOf returns the shares of all the quotas, and joins those that ask for the same thing.
func sharesOf(quotas []order.Quota) (shares []order.Quota) {
	for i := range quotas {
		shares = append(shares, quotas[i].Shares()...)
	}
	return join(shares, keyWithFile)
}

// keyWithFile tells orders apart before their starting puzzles have been read.
func keyWithFile(o *order.Order) string { return o.Key() + o.From }

// join makes one of the shares whose orders have the same key.
func join(shares []order.Quota, key func(*order.Order) string) (joined []order.Quota) {
	places := map[string]int{}
	for _, share := range shares {
		i, ok := places[key(&share.Order)]
		if !ok {
			places[key(&share.Order)] = len(joined)
			joined = append(joined, share)
			continue
		}
		first := &joined[i]
		first.Count += share.Count
		first.Patience = max(first.Patience, share.Patience)
		if first.Name != "" && share.Name != "" && share.Name != first.Name {
			share.Name = first.Name + " + " + share.Name
		}
		first.Name = cmp.Or(share.Name, first.Name)
	}
	return joined
}

// labelsOf gives each share a label of its own, for the summary and the metrics.
func labelsOf(shares []order.Quota) []string {
	labels, uses := make([]string, len(shares)), map[string]int{}
	for i, share := range shares {
		labels[i] = cmp.Or(share.Name, share.Order.String())
		uses[labels[i]]++
	}
	for i, share := range shares {
		if share.Name != "" && uses[share.Name] > 1 {
			labels[i] = fmt.Sprintf("%s: %v", share.Name, share.Order)
		}
	}
	return labels
}
