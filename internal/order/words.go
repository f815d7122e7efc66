package order

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// MostCount is the most puzzles that a quota can ask for.
const MostCount = 1_000_000_000

// A Quota asks for Count puzzles, in the words of a plan file or of flags. A
// field that is left empty sets no condition. pipeline.Quota has the same
// fields, and describes them.
type Quota struct {
	Count     int    `toml:"count"`
	Band      string `toml:"band,omitempty"`
	Rating    string `toml:"rating,omitempty"`
	Technique string `toml:"technique,omitempty"`
	Clues     string `toml:"clues,omitempty"`
	Symmetry  string `toml:"symmetry,omitempty"`
	Minimal   bool   `toml:"minimal,omitempty"`
	Patience  int64  `toml:"patience,omitempty"`
	Name      string `toml:"name,omitempty"`
	Effort    string `toml:"effort,omitempty"`
	Needs     string `toml:"needs,omitempty"`
	Besides   string `toml:"besides,omitempty"`
	Pattern   string `toml:"pattern,omitempty"`
	From      string `toml:"from,omitempty"`
	PerFamily int    `toml:"per-family,omitempty"`
}

// Conditions are words that have been read. They hold lists where a filter can
// take several values, and the fields of Order that those replace are not set.
type Conditions struct {
	Order
	Bands      []rating.Band       // any of these
	Symmetries []grid.Symmetry     // any of these
	Techniques []rating.Technique  // the rated path uses all of these
	AllUses    []catalog.Technique // the simple path uses all of these

	hasBesides bool
	byOrbit    bool // a symmetry is asked for, so Minimal counts orbits of clues, and not single ones
}

// NoConditions returns the conditions that every puzzle meets.
func NoConditions() Conditions { return Conditions{Order: Any()} }

// A Word is one condition. Its key is the name of a flag, and a key of a plan.
type Word struct {
	Key     string
	Example string // of its value; "" for a switch, which is on or off
	List    bool   // the flag may be repeated, and takes values between commas

	// The help of the flag, for generate and for a filter. A word that says how
	// to search, and nothing about the puzzles, has no FilterUsage.
	OrderUsage, FilterUsage string
	OrderDefault            string

	Field func(*Quota) any // points to the string, bool or int in which a quota keeps the word
	read  func(c *Conditions, text string) error
}

// Words is the vocabulary of orders and filters.
var Words = []Word{
	{
		Key: "band", Example: "hard,expert", List: true,
		OrderUsage: "split the count evenly over `BANDS` such as easy,hard: easy, medium, hard, expert, extreme, " +
			"or any to take them as they fall",
		OrderDefault: "all five, unless another flag says how hard, or gives --pattern or --from",
		FilterUsage:  "only these `BANDS`, such as easy,hard: easy, medium, hard, expert, extreme or any",
		Field:        func(q *Quota) any { return &q.Band },
		read:         (*Conditions).readBand,
	},
	{
		Key: "rating", Example: "4.5-5.4",
		OrderUsage:  "want an ER of `MIN-MAX`, such as 4.5-5.4, 4.2 or 9.0+",
		FilterUsage: "only an ER of `MIN-MAX`, such as 4.5-5.4, 4.2 or 9.0+",
		Field:       func(q *Quota) any { return &q.Rating },
		read:        (*Conditions).readRating,
	},
	{
		Key: "effort", Example: "300-400",
		OrderUsage:  "want puzzles that take a practised player `MIN-MAX` seconds, such as 300-400 or 900+",
		FilterUsage: "only puzzles that take a practised player `MIN-MAX` seconds, such as 300-400 or 900+",
		Field:       func(q *Quota) any { return &q.Effort },
		read:        (*Conditions).readEffort,
	},
	{
		Key: "technique", Example: "x-wing", List: true,
		OrderUsage:  "want a solving path that uses `TECHNIQUE`",
		FilterUsage: "only puzzles whose solving path uses all these `TECHNIQUES`; generate --help lists them",
		Field:       func(q *Quota) any { return &q.Technique },
		read:        (*Conditions).readTechnique,
	},
	{
		Key: "needs", Example: "skyscraper",
		OrderUsage:  "want puzzles on which the basics get stuck, and which they solve together with `TECHNIQUE`",
		FilterUsage: "only puzzles on which the basics get stuck, and which they solve together with `TECHNIQUE`",
		Field:       func(q *Quota) any { return &q.Needs },
		read:        (*Conditions).readNeeds,
	},
	{
		Key: "besides", Example: "singles",
		OrderUsage:   "with --needs, what else the solving may take: `STEPS` is singles or basics",
		OrderDefault: "basics",
		FilterUsage:  "with --needs, what else the solving may take: `STEPS` is singles or basics",
		Field:        func(q *Quota) any { return &q.Besides },
		read:         (*Conditions).readBesides,
	},
	{
		Key: "clues", Example: "22-26",
		OrderUsage:  "want `MIN-MAX` clues, such as 22-26 or 24",
		FilterUsage: "only `MIN-MAX` clues, such as 22-26 or 24",
		Field:       func(q *Quota) any { return &q.Clues },
		read:        (*Conditions).readClues,
	},
	{
		Key: "symmetry", Example: "mirror", List: true,
		OrderUsage: "place the clues by `SYMMETRY`: none, rotate180, rotate90, mirror, flip, diagonal, " +
			"anti-diagonal or random",
		OrderDefault: "rotate180; none with --from",
		FilterUsage:  "only these `SYMMETRIES`: none, rotate180, rotate90, mirror, flip, diagonal or anti-diagonal",
		Field:        func(q *Quota) any { return &q.Symmetry },
		read:         (*Conditions).readSymmetry,
	},
	{
		Key:         "minimal",
		OrderUsage:  "want puzzles from which no clue, or under a symmetry no orbit of clues, can go",
		FilterUsage: "only puzzles from which no clue, or with --symmetry no orbit of clues, can go",
		Field:       func(q *Quota) any { return &q.Minimal },
		read:        (*Conditions).readMinimal,
	},
	{
		Key: "pattern", Example: "heart",
		OrderUsage:  "put clues on exactly the cells marked in `FILE`, or on a shape: " + strings.Join(Shapes(), ", "),
		FilterUsage: "only puzzles with clues on exactly the cells marked in `FILE`, or on a shape of generate",
		Field:       func(q *Quota) any { return &q.Pattern },
		read:        (*Conditions).readPattern,
	},
	{
		Key: "from", Example: "hardest.txt",
		OrderUsage: "grow the puzzles from those in `FILE`, which may be a corpus; or from random ones, with random",
		Field:      func(q *Quota) any { return &q.From },
		read:       (*Conditions).readFrom,
	},
	{
		Key: "per-family", Example: "2",
		OrderUsage:  "with --from, take at most `N` puzzles that descend from one ancestor",
		FilterUsage: "at most `N` puzzles that descend from one ancestor, the oldest",
		Field:       func(q *Quota) any { return &q.PerFamily },
		read:        (*Conditions).readPerFamily,
	},
}

// Read adds the word's condition to c. Letter case and outer spaces are free.
// A pattern's file must have been read by [LoadPattern].
func (w *Word) Read(c *Conditions, text string) error {
	if !w.List {
		return w.read(c, text)
	}
	for item := range strings.SplitSeq(text, ",") {
		if err := w.read(c, item); err != nil {
			return err
		}
	}
	return nil
}

// In returns the word's value in a quota, or "" if the quota lacks it.
func (w *Word) In(q *Quota) string {
	value := reflect.ValueOf(w.Field(q)).Elem()
	if value.IsZero() {
		return ""
	}
	return fmt.Sprint(value)
}

// A KeyError is a mistake in the value of one key of a quota.
type KeyError struct {
	Key string
	Err error
}

func (e *KeyError) Error() string { return e.Err.Error() }
func (e *KeyError) Unwrap() error { return e.Err }

// The mistakes in a quota's numbers.
var (
	ErrCount    = errors.New("count must be a whole number from 1 to " + humanize.Count(MostCount))
	ErrPatience = errors.New("patience must be a whole number, 1 or more")
)

// Conditions reads the quota's words. The error is a *KeyError.
func (q Quota) Conditions() (Conditions, error) {
	c := NoConditions()
	if q.Count < 1 || q.Count > MostCount {
		return c, &KeyError{Key: "count", Err: ErrCount}
	}
	if q.Patience < 0 {
		return c, &KeyError{Key: "patience", Err: ErrPatience}
	}
	if err := checkLabel("name", q.Name); err != nil {
		return c, &KeyError{Key: "name", Err: err}
	}
	for _, word := range Words {
		if text := word.In(&q); text != "" {
			if err := word.Read(&c, text); err != nil {
				return c, &KeyError{Key: word.Key, Err: err}
			}
		}
	}
	c.byOrbit = c.byOrbit || c.usualSymmetry() != grid.NoSymmetry
	return c, c.Check()
}

// Check refuses a word that lacks the word it belongs to.
func (c *Conditions) Check() error {
	if c.hasBesides && c.Needs == catalog.Unknown {
		return &KeyError{Key: "besides", Err: errors.New("besides goes with needs, which names the technique")}
	}
	return nil
}

// A Share is the part of a quota's count that goes to one order.
type Share struct {
	Order Order
	Count int
}

// Shares reads the quota as orders: one for each band of a list, unless its
// share of the count is 0. A mistake in one key is a *KeyError.
func (q Quota) Shares() ([]Share, error) {
	bands := strings.Split(q.Band, ",")
	if _, err := q.Conditions(); err != nil {
		return nil, err
	}
	var shares []Share
	for i, band := range bands {
		q.Band = band
		o, err := q.order()
		if err != nil {
			return nil, err
		}
		if count := (q.Count + len(bands) - 1 - i) / len(bands); count > 0 {
			shares = append(shares, Share{Order: o, Count: count})
		}
	}
	return shares, nil
}

// order reads a quota that has no list of bands.
func (q Quota) order() (Order, error) {
	c, err := q.Conditions()
	if err != nil {
		return Order{}, err
	}
	o := c.Order
	if len(c.Bands) == 1 {
		lowest, highest := c.Bands[0].Range()
		if o.Min > highest || o.Max < lowest {
			err := fmt.Errorf("the rating %s is outside the band %v, which is %v-%v",
				plain(q.Rating), c.Bands[0], lowest, highest)
			return o, &KeyError{Key: "rating", Err: err}
		}
		o.Min, o.Max = max(o.Min, lowest), min(o.Max, highest)
	}
	switch {
	case len(c.Techniques)+len(c.AllUses) > 1:
		return o, &KeyError{Key: "technique", Err: errors.New("an order takes one technique: give each a quota")}
	case len(c.Techniques) == 1:
		o.Technique = c.Techniques[0]
	case len(c.AllUses) == 1:
		o.Uses = c.AllUses[0]
	}
	switch {
	case strings.Contains(q.Symmetry, ","):
		return o, &KeyError{Key: "symmetry", Err: errors.New("an order takes one symmetry, or random")}
	case o.RandomSymmetry:
	case len(c.Symmetries) == 1:
		o.Symmetry = c.Symmetries[0]
	default:
		o.Symmetry = o.usualSymmetry()
	}
	return o, o.Check()
}

// SaysHowHard reports whether the quota has a word that only a rated puzzle can meet.
func (q Quota) SaysHowHard() bool {
	return q.Band+q.Rating+q.Effort+q.Technique+q.Needs != ""
}
