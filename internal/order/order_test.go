package order

import (
	"strings"
	"testing"

	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

func rated(least, most rating.Score) Order {
	return Order{Min: least, Max: most, Symmetry: grid.Rotate180}
}

func (o Order) with(change func(*Order)) Order {
	change(&o)
	return o
}

func (o Order) withClues(least, most int) Order {
	o.MinClues, o.MaxClues = least, most
	return o
}

func (o Order) using(technique rating.Technique) Order {
	o.Technique = technique
	return o
}

var anyOrder = rated(rating.MinScore, rating.MaxScore)

func TestImpossibleOrders(t *testing.T) {
	inFours := anyOrder.with(func(o *Order) { o.Symmetry = grid.Rotate90 })
	for want, order := range map[string]Order{
		"no puzzle is rated 1.9: the nearest ratings are 1.7 and 2.0":     rated(19, 19),
		"no puzzle is rated 1.3-1.4: the nearest ratings are 1.2 and 1.5": rated(13, 14),
		"the nearest ratings are 6.2 and 6.5":                             rated(63, 64),
		"the highest rating is":                                           rated(200, 200),
		"needs jellyfish is rated 5.2 or more, so it cannot be easy":      rated(10, 15).using(rating.Jellyfish),
		"cannot be rated 2.6-3.0":                                         rated(26, 30).using(rating.XWing),
		"in fours":                                                        inFours.withClues(26, 27),
		"60 clues or more":                                                rated(10, 11).withClues(30, 59),
		"too many clues to be minimal":                                    {Min: 10, Max: 10, Minimal: true},
	} {
		if err := order.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", order, err, want)
		}
	}
}

func TestEveryTechniqueCanBeOrderedAtItsOwnRating(t *testing.T) {
	for _, technique := range rating.Techniques() {
		lowest, _ := technique.Range()
		if err := rated(lowest, lowest).using(technique).Check(); err != nil {
			t.Error(err)
		}
	}
}

func TestOrderNames(t *testing.T) {
	for want, order := range map[string]Order{
		"any":                                   anyOrder,
		"easy":                                  rated(10, 15),
		"extreme":                               rated(70, 200),
		"rating 9.0+":                           rated(90, 200),
		"rating 4.2":                            rated(42, 42),
		"jellyfish":                             anyOrder.using(rating.Jellyfish),
		"hard, x-wing, 22-24 clues":             rated(26, 44).using(rating.XWing).withClues(22, 24),
		"any, 21 clues, symmetry none, minimal": {Min: 10, Max: 200, MinClues: 21, MaxClues: 21, Minimal: true},
	} {
		if got := order.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// Corpora hold these keys.
func TestKeysStayAsTheyAre(t *testing.T) {
	for want, order := range map[string]Order{
		"er=1.0-20.0 technique=any clues=0-0 symmetry=rotate180 minimal=false": anyOrder,
		"er=2.6-4.4 technique=x-wing clues=22-24 symmetry=random minimal=true": {
			Min: 26, Max: 44, Technique: rating.XWing, MinClues: 22, MaxClues: 24, RandomSymmetry: true, Minimal: true,
		},
	} {
		if got := order.Key(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestALowerBoundMeetsOnlyAnOpenOrder(t *testing.T) {
	atLeast := &rating.Rating{ER: 95}
	if _, rejected := rated(90, 200).rejectsRating(atLeast); rejected {
		t.Error("at least 9.5 does not meet 9.0+")
	}
	if _, rejected := rated(90, 100).rejectsRating(atLeast); !rejected {
		t.Error("at least 9.5 meets 9.0-10.0")
	}
}
