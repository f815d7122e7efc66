package order

import (
	"fmt"
	"maps"
	"reflect"
	"strings"
	"testing"

	"example.com/ninefold/internal/teach"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// read reads words such as "band=hard minimal=true". An underscore stands for a space.
func read(words string) (q Quota, err error) {
	q.Count = 1
	for word := range strings.FieldsSeq(words) {
		key, text, _ := strings.Cut(word, "=")
		if err := q.Order.Set(key, strings.ReplaceAll(text, "_", " ")); err != nil {
			return q, err
		}
	}
	return q, q.Check()
}

func shareOf(t *testing.T, words string) *Order {
	t.Helper()
	q, err := read(words)
	if err != nil {
		t.Fatalf("%s: %v", words, err)
	}
	return &q.Shares()[0].Order
}

func TestNames(t *testing.T) {
	for words, want := range map[string]string{
		"":                                       "any",
		"band=Easy":                              "easy",
		"rating=7+":                              "extreme",
		"rating=4.2":                             "rating 4.2",
		"rating=4.5_–_5":                         "rating 4.5-5.0",
		"rating=9+":                              "rating 9.0+",
		"rating=-2.5":                            "rating 1.0-2.5",
		"clues=022-26":                           "any, 22-26 clues",
		"clues=30+":                              "any, 30-80 clues",
		"effort=-200":                            "effort 0-200",
		"effort=900+":                            "effort 900+",
		"band=hard technique=x-wing clues=22-24": "hard, x-wing, 22-24 clues",
		"clues=21 symmetry=none minimal=true":    "any, 21 clues, symmetry none, minimal",
		"hardest=X-Wing_.._w-wing":               "hardest x-wing..w-wing",
		"hardest=..pointing":                     "hardest ..pointing",
		"hardest=aic":                            "hardest aic",
		"kind=classic band=hard":                 "hard",
		"kind=Jigsaw+6x6 band=easy":              "6x6+jigsaw, easy",
		"kind=killer clues=0":                    "killer, 0 clues",
	} {
		if got := shareOf(t, words).String(); got != want {
			t.Errorf("%s: got %q, want %q", words, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for words, want := range map[string]string{
		"rating=5-4":                        "backward",
		"rating=4.25":                       "cannot read",
		"rating=-":                          "cannot read",
		"rating=":                           "cannot read",
		"clues=16-20":                       "fewer than 17",
		"clues=0":                           "fewer than 17",
		"clues=26-22":                       "backward",
		"clues=81":                          "at most 80",
		"clues=16 kind=4x4":                 "at most 15",
		"clues=many":                        "cannot read",
		"effort=400-300":                    "backward",
		"effort=0":                          "cannot read",
		"effort=2.5":                        "cannot read",
		"effort=3-5":                        "effort is given in seconds",
		"band=hard,any":                     "any by itself",
		"hardest=w-wing..x-wing":            "runs backward",
		"hardest=..":                        "hardest takes techniques",
		"hardest=x-wing..xwing":             `not "xwing"`,
		"hardest=x-wing band=easy":          "needs x-wing is rated 3.2 or more",
		"hardest=..naked-single band=hard":  "nothing harder than naked-single is rated 2.3 or less",
		"hardest=..x-wing technique=w-wing": "cannot be the hardest",
		"kind=killer rating=3+":             "only for classic puzzles, not for killer",
		"kind=classic,6x6 effort=100+":      "only for classic puzzles, not for 6x6",
		"kind=diagonal pattern=heart":       "a pattern is for classic puzzles",
		"kind=4x4 band=hard":                "no puzzle of kind 4x4 is hard",
		"needs=innie-outie":                 "no puzzle of kind classic takes innie-outie",
		"kind=diagonal technique=unique-rectangle": "no puzzle of kind diagonal takes unique-rectangle",
		"kind=jigsaw hardest=cage-split":           "no puzzle of kind jigsaw takes cage-split",
		"kind=diagonal band=easy needs=x-wing":     "make it hard or harder, and others easy or easier",
		"kind=thermo":                              "thermo",
		"rating=1.9":                               "no puzzle is rated 1.9: the nearest ratings are 1.7 and 2.0",
		"rating=1.3-1.4":                           "no puzzle is rated 1.3-1.4: the nearest ratings are 1.2 and 1.5",
		"rating=6.3-6.4":                           "the nearest ratings are 6.2 and 6.5",
		"rating=20":                                "the highest rating is",
		"band=easy technique=jellyfish":            "needs jellyfish is rated 5.2 or more, so it cannot be easy",
		"rating=2.6-3 technique=x-wing":            "cannot be rated 2.6-3.0",
		"rating=1-1.1 clues=30-59":                 "60 clues or more",
		"rating=1 minimal=true":                    "too many clues to be minimal",
		"band=medium needs=skyscraper":             "needs skyscraper is rated 3.2 or more, so it cannot be medium",
		"band=easy technique=w-wing":               "needs w-wing is rated 3.2 or more",
		"band=easy needs=pointing":                 "needs pointing is rated 1.7 or more",
		"needs=avoidable-rectangle":                "no puzzle needs avoidable-rectangle",
		"pattern=heart clues=24-26":                "the pattern has 23 clues, not 24-26",
		"pattern=heart symmetry=flip":              "does not have the symmetry flip",
		"pattern=heart symmetry=random":            "cannot go with a random one",
		"pattern=heart rating=1.0":                 "60 clues or more",
		"band=hard,easy technique=x-wing":          "cannot be easy", // though that share's count is 0
		"band=easy rating=3+":                      "the rating 3.0+ is outside the band easy",
	} {
		if _, err := read(words); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", words, err, want)
		}
	}
}

func TestSharesSplitTheCountOverKindsAndBands(t *testing.T) {
	q, err := read("kind=classic,killer band=easy,hard")
	q.Count = 10
	var got []string
	for _, share := range q.Shares() {
		got = append(got, fmt.Sprint(share.Count, " ", share.Order))
	}
	if want := "3 easy; 3 killer, easy; 2 hard; 2 killer, hard"; strings.Join(got, "; ") != want || err != nil {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestEveryTechniqueCanBeOrderedAtItsOwnRating(t *testing.T) {
	for _, technique := range rating.Techniques() {
		lowest, _ := technique.Range()
		q := Quota{Count: 1, Order: Order{MinER: lowest, MaxER: lowest, Techniques: []rating.Technique{technique}}}
		if err := q.Check(); err != nil {
			t.Error(err)
		}
	}
}

func TestAnIDOfTheRatingKeepsItsMeaning(t *testing.T) {
	for _, technique := range catalog.All() {
		var o Order
		err := o.Set("technique", technique.String())
		_, rated := technique.Rated()
		if err != nil || list(o.Techniques) != textIf(rated, technique) ||
			list(o.SimpleTechniques) != textIf(!rated, technique) {
			t.Errorf("%v: got %#v, %v", technique, o, err)
		}
	}
}

// Orders that shared a key would share a ledger, and those that shared a name
// would be mixed up on a cluster. A run is resumed from the words of its orders.
func TestEveryWordIsKept(t *testing.T) {
	const base = "needs=xy-wing "
	keys, names := map[string]bool{shareOf(t, base).Key(): true}, map[string]bool{shareOf(t, base).String(): true}
	for _, word := range Words {
		words := base + word.Key + "=" + word.Example + textIf(word.Example == "", true)
		o := shareOf(t, words)
		if keys[o.Key()] || names[o.String()] {
			t.Errorf("%s gives a key or a name that is taken: %q, %q", word.Key, o.Key(), o)
		}
		keys[o.Key()], names[o.String()] = true, true

		q, _ := read(words)
		var again Order
		if err := again.SetAll(maps.Collect(q.Order.Words())); err != nil || !reflect.DeepEqual(again, q.Order) {
			t.Errorf("%s came back as %v, %v", words, again, err)
		}
	}
}

// Corpora hold these keys.
func TestKeysStayAsTheyAre(t *testing.T) {
	for words, want := range map[string]string{
		"": "er=1.0-20.0 technique=any clues=0-0 symmetry=rotate180 minimal=false",
		"band=hard technique=x-wing clues=22-24 symmetry=random minimal=true": "er=2.6-4.4 technique=x-wing " +
			"clues=22-24 symmetry=random minimal=true",
		"technique=w-wing effort=900+ clues=30+ from=random": "er=1.0-20.0 technique=any clues=30-80 symmetry=none " +
			"minimal=false effort=900-1000000 uses=w-wing from=random",
		"kind=killer band=easy": "band=easy technique=any clues=0-0 symmetry=none minimal=false kind=killer",
	} {
		if got := shareOf(t, words).Key(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestALowerBoundMeetsOnlyAnOpenOrder(t *testing.T) {
	atLeast := &rating.Rating{ER: 95}
	if _, rejected := shareOf(t, "rating=9+").rejectsRating(atLeast); rejected {
		t.Error("at least 9.5 does not meet 9.0+")
	}
	if _, rejected := shareOf(t, "rating=9-10").rejectsRating(atLeast); !rejected {
		t.Error("at least 9.5 meets 9.0-10.0")
	}
}

func TestAStoredPuzzleIsJudgedByEveryWord(t *testing.T) {
	// It has 28 clues, rates 4.2, and its simple path takes a skyscraper.
	givens, _ := grid.Parse("..9..32..1......3746...5..9....2..1.6.1...4.5.3..6....9..3...5237......1..64..9..")
	solution, _ := solver.Unique(givens)
	stored := teach.Graded{Puzzle: puzzle.Of(givens), Solution: puzzle.GridOf(solution), Symmetry: grid.Rotate180}
	judge := NewJudge()
	if _, err := judge.Rate(t.Context(), &stored, rating.MaxScore); err != nil {
		t.Fatal(err)
	}
	for words, want := range map[string]bool{
		"": true, "kind=any": true, "kind=killer": false, "kind=killer,classic": true,
		"band=easy,hard": true, "band=expert": false, "rating=4.2": true, "rating=4.4+": false,
		"clues=28+": true, "clues=-27": false, "symmetry=random": true, "symmetry=mirror": false,
		"technique=skyscraper,xy-wing": true, "technique=jellyfish": false, "technique=w-wing": false,
		"hardest=skyscraper": true, "hardest=x-wing..": true, "hardest=..x-wing": false, "hardest=w-wing..": false,
		"needs=skyscraper": true, "needs=naked-pair": false, "pattern=heart": false,
		"minimal=true": false, "minimal=true symmetry=rotate180": true,
	} {
		q, err := read(words)
		got, judgeErr := judge.Meets(t.Context(), &q.Order, &stored)
		if got != want || err != nil || judgeErr != nil || stored.Tagged() {
			t.Errorf("%s: got %t, %v, %v", words, got, err, judgeErr)
		}
	}
}
