// Package order says which puzzles are wanted. An [Order] is read from the
// [Words] of flags, plans and filters alike, and a [Judge] holds a puzzle against
// it, whether the puzzle was just made or comes from a corpus.
package order

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// The values of [Order.From] that name no file.
const (
	FromRandom = "random" // puzzles are grown from fresh ones
	FromSelf   = "self"   // from those of the corpus that the run fills
)

// HardestRating is the rating from which puzzles are searched for by their depth,
// and are hardly ever found with a symmetry. Few below it need more than dynamic
// forcing chains.
const HardestRating rating.Score = 94

// An Order is a set of conditions on a puzzle. A field or a bound that is zero
// sets none, so the zero Order takes every classic puzzle.
type Order struct {
	Kinds   []puzzle.Kind // any of these; if there are none, classic
	AnyKind bool

	Bands                []rating.Band // any of these
	MinER, MaxER         rating.Score
	MinEffort, MaxEffort int // in seconds

	// The rated path uses all of Techniques, and the simple path all of
	// SimpleTechniques. A variant has only a simple path, which stands for both.
	Techniques       []rating.Technique
	SimpleTechniques []catalog.Technique

	MinHardest, MaxHardest catalog.Technique // of the simple path
	Needs                  catalog.Technique
	Besides                paths.Besides // what may be used beside Needs

	MinClues, MaxClues int
	NoClues            bool
	Symmetries         []grid.Symmetry // any of these
	Pattern            Pattern         `json:",omitzero"`

	// Minimal wants no clue to be spare, or with ByOrbit no orbit of clues under
	// the puzzle's symmetry.
	Minimal, ByOrbit bool

	PerFamily int // the most puzzles of one family

	// These say how to search, and nothing about a puzzle.
	From    string // the file of starting puzzles, FromRandom or FromSelf
	Starts  string // a digest of what was taken from that file
	Unrated bool   // the puzzles need no rating, tags or ID

	anyBand, hasBesides bool // those words were given, though they set no condition
}

// RandomSymmetries are those that the word "random" stands for. The anti-diagonal
// is left out: every stored seed depends on this list and its order.
var RandomSymmetries = []grid.Symmetry{grid.Rotate180, grid.Rotate90, grid.Mirror, grid.Flip, grid.Diagonal}

// TakesKind reports whether a puzzle of that kind can meet the order.
func (o *Order) TakesKind(kind puzzle.Kind) bool {
	return o.AnyKind || slices.Contains(o.Kinds, kind) || len(o.Kinds) == 0 && kind.IsClassic()
}

// Kind returns the first kind that the order names, which is a share's only one.
func (o *Order) Kind() puzzle.Kind {
	if len(o.Kinds) == 0 {
		return puzzle.Kind{}
	}
	return o.Kinds[0]
}

// Classic reports whether the order takes classic puzzles and no others.
func (o *Order) Classic() bool {
	return !o.AnyKind && !slices.ContainsFunc(o.Kinds, func(kind puzzle.Kind) bool { return !kind.IsClassic() })
}

// HasClues reports whether the order says how many clues it wants.
func (o *Order) HasClues() bool { return o.MinClues > 0 || o.MaxClues > 0 || o.NoClues }

// HasPattern reports whether the order says which cells are the clues.
func (o *Order) HasPattern() bool { return o.Pattern != Pattern{} }

// HasStarts reports whether the order's puzzles are grown from those of a file.
func (o *Order) HasStarts() bool { return o.From != "" && o.From != FromRandom }

// UsesCatalog reports whether the catalogue decides which puzzles meet the order.
func (o *Order) UsesCatalog() bool {
	return o.usesTags() || o.Needs != catalog.Unknown || !o.Classic()
}

func (o *Order) usesTags() bool { return len(o.SimpleTechniques) > 0 || o.hasHardest() }

func (o *Order) hasHardest() bool {
	return o.MinHardest != catalog.Unknown || o.MaxHardest != catalog.Unknown
}

// hasRating reports whether the order leaves out some ER.
func (o *Order) hasRating() bool {
	least, most := o.ratings()
	return least > rating.MinScore || most < rating.MaxScore
}

func (o *Order) ratings() (least, most rating.Score) {
	return cmp.Or(o.MinER, rating.MinScore), cmp.Or(o.MaxER, rating.MaxScore)
}

// SaysHowHard reports whether the order has a word about difficulty, if only the band "any".
func (o *Order) SaysHowHard() bool {
	return o.anyBand || len(o.Bands) > 0 || o.MinER > 0 || o.MaxER > 0 || o.MaxEffort > 0 ||
		len(o.Techniques) > 0 || o.usesTags() || o.Needs != catalog.Unknown
}

// Placings returns the symmetries by which the clues of new puzzles are placed.
// One is drawn for each puzzle.
func (o *Order) Placings() []grid.Symmetry {
	if len(o.Symmetries) > 0 {
		return o.Symmetries
	}
	return []grid.Symmetry{o.usualSymmetry()}
}

// usualSymmetry returns the symmetry of an order that names none. A pattern
// brings its own, the hardest puzzles have none, a killer has no clues to place,
// and the smallest grids have too few symmetric puzzles.
func (o *Order) usualSymmetry() grid.Symmetry {
	kind := o.Kind()
	if o.HasPattern() || o.From != "" || kind.IsClassic() && o.Lowest() >= HardestRating ||
		kind.Has(puzzle.Killer) || kind.Side() < 6 {
		return grid.NoSymmetry
	}
	return grid.Rotate180
}

// Key names a share in the ledger. Corpora hold these keys, so a new field may
// add to the key only when it is set.
func (o *Order) Key() string {
	key := "unrated"
	switch {
	case o.Unrated:
	case o.Classic():
		key = fmt.Sprintf("er=%v-%v technique=%s", o.MinER, o.MaxER, cmp.Or(list(o.Techniques), "any"))
	default:
		key = fmt.Sprintf("band=%s technique=%s", cmp.Or(list(o.Bands), "any"), cmp.Or(list(o.Techniques), "any"))
	}
	key += fmt.Sprintf(" clues=%d-%d symmetry=%s minimal=%t",
		o.MinClues, o.MaxClues, symmetryText(o.Placings()), o.Minimal)
	add := func(set bool, format string, args ...any) {
		if set {
			key += fmt.Sprintf(format, args...)
		}
	}
	add(!o.Classic(), " kind=%s", o.kindText())
	add(o.NoClues, " no-clues")
	add(o.MaxEffort > 0, " effort=%d-%d", o.MinEffort, o.MaxEffort)
	add(len(o.SimpleTechniques) > 0, " uses=%s", list(o.SimpleTechniques))
	add(o.hasHardest(), " hardest=%s", o.hardestText())
	add(o.Needs != catalog.Unknown, " needs=%v besides=%v", o.Needs, o.Besides)
	add(o.HasPattern(), " pattern=%v", o.Pattern)
	add(o.HasStarts(), " from=%s", o.Starts)
	add(o.From == FromRandom, " from=%s", FromRandom)
	add(o.PerFamily > 0, " per-family=%d", o.PerFamily)
	return key
}

// String names the order for people, and leaves out what is usual: "hard,
// x-wing, 22-24 clues". Rated shares that differ have different names.
func (o Order) String() string {
	var words []string
	add := func(set bool, format string, args ...any) {
		if set {
			words = append(words, fmt.Sprintf(format, args...))
		}
	}
	add(!o.Classic(), "%s", o.kindText())
	add(o.difficulty() != "", "%s", o.difficulty())
	add(o.MaxEffort > 0, "effort %s", o.effortText())
	add(o.techniqueText() != "", "%s", o.techniqueText())
	add(o.hasHardest(), "hardest %s", o.hardestText())
	add(o.Needs != catalog.Unknown && o.Besides == paths.Basics, "needs %v", o.Needs)
	add(o.Besides != paths.Basics, "needs %v besides %v", o.Needs, o.Besides)
	add(len(words) == 0, "any")
	add(o.HasClues(), "%s clues", o.cluesText())
	add(o.HasPattern(), "pattern %s", o.Pattern.name())
	add(!slices.Equal(o.Placings(), []grid.Symmetry{o.usualSymmetry()}), "symmetry %s", symmetryText(o.Symmetries))
	add(o.Minimal, "minimal")
	add(o.From != "", "from %s", o.From)
	add(o.PerFamily > 0, "%d per family", o.PerFamily)
	return strings.Join(words, ", ")
}

// difficulty names the ratings, by their band if they are just that, or else the bands.
func (o *Order) difficulty() string {
	least, most := o.ratings()
	lowest, highest := least.Band().Range()
	switch {
	case !o.hasRating():
		return list(o.Bands)
	case least == lowest && most == highest:
		return least.Band().String()
	default:
		return "rating " + o.ratingText()
	}
}
