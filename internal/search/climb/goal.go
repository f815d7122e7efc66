package climb

import (
	"slices"

	"example.com/ninefold/internal/order"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// A goal is an order, and what makes it rare. What is decided here decides the
// puzzles of every seed.
type goal struct {
	order.Order
	technique  rating.Technique  // the hardest that the rated path must use, or Unknown
	uses       catalog.Technique // the same for the simple path
	sparse     bool              // it has fewer clues than digging often reaches
	quad       rating.Technique  // the pattern of four that it needs, or Unknown
	highRating rating.Score      // the rating to climb for, or 0 if its own is not rare
	steered    bool              // a climb follows what the judge says a puzzle lacks
	minimal    bool              // every puzzle on the way is made minimal
	screened   bool              // a climb follows the screen, and not a walk
	onDecoys   bool              // a climb with no start sets out from a tridagon
}

// The ratings from which random search is too slow, and from which a climb is long.
const (
	rareRating     rating.Score = 88
	veryRareRating rating.Score = 91
)

func newGoal(o order.Order) goal {
	g := goal{Order: o, uses: slices.Max(append([]catalog.Technique{o.MinHardest}, o.SimpleTechniques...))}
	if len(o.Techniques) > 0 {
		g.technique = slices.Max(o.Techniques)
	}
	g.quad = g.quadNeeded()
	fewestDug := 23
	if o.Placings()[0] == grid.NoSymmetry {
		fewestDug = 21
	}
	g.sparse = o.MaxClues != 0 && o.MaxClues < fewestDug && !o.HasPattern()
	if lowest := o.Lowest(); lowest >= rareRating {
		g.highRating = lowest
	}
	if g.technique == rating.DynamicForcingChainsPlus {
		g.highRating = max(g.highRating, min(order.HardestRating, o.MaxER))
	}
	cluesMatter := o.MaxClues > 0 || o.MaxEffort > 0 || o.MaxER.Band() == rating.Easy
	g.minimal = !o.HasPattern() && (o.Minimal || o.HasStarts() && !cluesMatter)
	g.screened = g.highRating != 0 && (o.HasPattern() || o.HasStarts()) || g.highRating >= order.HardestRating
	g.onDecoys = g.highRating >= order.HardestRating && o.Placings()[0] == grid.NoSymmetry && !g.sparse
	g.steered = g.quad == rating.Unknown && g.highRating == 0 &&
		(o.HasPattern() || o.From != "" || o.UsesCatalog() || o.MaxEffort > 0)
	return g
}

// Helps reports whether an order is met by climbing, and not by random search.
func Helps(o order.Order) bool {
	g := newGoal(o)
	return g.sparse || g.quad != rating.Unknown || g.highRating != 0 ||
		o.HasPattern() || o.From != "" || g.rareTechnique() || rareEffort(o)
}

// quadNeeded returns the pattern of four that the order needs, by name or by a
// rating that hardly anything else gives.
func (g *goal) quadNeeded() rating.Technique {
	const below, above = 49, 55 // no other step scores from one to the other
	byRating := g.technique == rating.Unknown && g.MinER >= below && g.MaxER <= above
	for _, technique := range []rating.Technique{rating.NakedQuad, rating.Jellyfish, rating.HiddenQuad} {
		score, _ := technique.Range()
		// A jellyfish often stands in for a smaller fish, so many random puzzles need one.
		needed := g.Needs == catalog.Of(technique) && technique != rating.Jellyfish
		if g.technique == technique || needed || byRating && g.MinER <= score && score <= g.MaxER {
			return technique
		}
	}
	return rating.Unknown
}

// rarelyUsed are the techniques of the simple path that climbs find sooner than
// random search does: see BenchmarkRare.
var rarelyUsed = []catalog.Technique{
	catalog.SashimiJellyfish, catalog.DeathBlossom, catalog.FrankenFish, catalog.MutantFish,
}

// rareTechnique leaves a stretch of the catalogue to random search.
func (g *goal) rareTechnique() bool {
	return slices.Contains(rarelyUsed, g.uses) && (g.uses != g.MinHardest || g.uses == g.MaxHardest)
}

// commonEfforts holds, in seconds, the efforts that digging often gives in each band.
var commonEfforts = [...]struct{ least, most int }{
	rating.Easy:    {least: 0, most: 600},
	rating.Medium:  {least: 270, most: 850},
	rating.Hard:    {least: 340, most: 1100},
	rating.Expert:  {least: 380, most: 1300},
	rating.Extreme: {least: 550, most: 2800},
}

func rareEffort(o order.Order) bool {
	return o.MaxEffort > 0 &&
		(o.MaxEffort < commonEfforts[o.Lowest().Band()].least || o.MinEffort > commonEfforts[o.MaxER.Band()].most)
}

// Work is counted, never timed, in units of about one random candidate dug. A
// climb ends with the step in which its work passes the most that it may take.
const (
	broodWork      = 4 // making, solving and judging one brood
	usualWork      = 5_000
	highRatingWork = 200_000
)

// MostWork returns the work after which a climb for an order ends.
func MostWork(o order.Order) int64 {
	g := newGoal(o)
	return g.mostWork()
}

func (g *goal) mostWork() int64 {
	switch {
	case g.highRating >= nestedRating:
		return 20 * highRatingWork
	case g.highRating >= deepRating && g.HasStarts(): // The next climb from there would rate the same puzzles first.
		return 3 * highRatingWork
	case g.highRating >= veryRareRating || g.screened:
		return highRatingWork
	}
	return usualWork
}

// patience returns how many broods in a row may bring the order no nearer.
func (g *goal) patience() int {
	switch {
	case g.highRating >= veryRareRating:
		return 300
	case g.quad != rating.Unknown:
		return 150
	default:
		return 50
	}
}
