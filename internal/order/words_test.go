package order

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
)

func TestRanges(t *testing.T) {
	for _, c := range []struct{ key, text, want string }{
		{key: "rating", text: "4.2", want: "rating 4.2"},
		{key: "rating", text: "4.5 – 5", want: "rating 4.5-5.0"},
		{key: "rating", text: "9+", want: "rating 9.0+"},
		{key: "rating", text: "-2.5", want: "rating 1.0-2.5"},
		{key: "rating", text: "5-4", want: "backward"},
		{key: "rating", text: "4.25", want: "cannot read"},
		{key: "rating", text: "-", want: "cannot read"},
		{key: "rating", text: "", want: "cannot read"},
		{key: "clues", text: "24", want: " 24 clues"},
		{key: "clues", text: "022-26", want: "22-26 clues"},
		{key: "clues", text: "30+", want: "30-80 clues"},
		{key: "clues", text: "16-20", want: "fewer than 17"},
		{key: "clues", text: "26-22", want: "backward"},
		{key: "clues", text: "81", want: "at most 80"},
		{key: "clues", text: "many", want: "cannot read"},
		{key: "effort", text: "300-400", want: "effort 300-400"},
		{key: "effort", text: "-200", want: "effort 0-200"},
		{key: "effort", text: "900+", want: "effort 900+"},
		{key: "effort", text: "400-300", want: "backward"},
		{key: "effort", text: "0", want: "cannot read"},
		{key: "effort", text: "2.5", want: "cannot read"},
	} {
		conditions := NoConditions()
		word := Words[slices.IndexFunc(Words, func(word Word) bool { return word.Key == c.key })]
		err := word.Read(&conditions, c.text)
		got := conditions.String()
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s %q: got %q, want %q", c.key, c.text, got, c.want)
		}
	}
}

func orderOf(t *testing.T, quota Quota) Order {
	t.Helper()
	quota.Count = 1
	shares, err := quota.Shares()
	if err != nil {
		t.Fatalf("%+v: %v", quota, err)
	}
	return shares[0].Order
}

func TestAnIDOfTheRatingKeepsItsMeaning(t *testing.T) {
	for _, technique := range catalog.All() {
		o := orderOf(t, Quota{Technique: technique.String()})
		if rated, ok := technique.Rated(); ok {
			if o.Technique != rated || o.Uses != catalog.Unknown {
				t.Errorf("%v: got %+v", technique, o)
			}
		} else if o.Technique != rating.Unknown || o.Uses != technique {
			t.Errorf("%v: got %+v", technique, o)
		}
		if c, err := (Quota{Count: 1, Needs: technique.String()}).Conditions(); err != nil || c.Needs != technique {
			t.Errorf("needs %v: got %+v, %v", technique, c, err)
		}
	}
}

// Orders that shared a key would share a ledger, and those that shared a name
// would be mixed up on a cluster.
func TestEveryWordChangesTheKeyAndTheName(t *testing.T) {
	base := Quota{Needs: "w-wing"}
	keys, names := map[string]bool{orderOf(t, base).Key(): true}, map[string]bool{orderOf(t, base).String(): true}
	for _, word := range Words {
		quota := base
		switch field := word.Field(&quota).(type) {
		case *bool:
			*field = true
		case *int:
			*field = 2
		case *string:
			*field = word.Example
		}
		o := orderOf(t, quota)
		if keys[o.Key()] || names[o.String()] {
			t.Errorf("%s gives a key or a name that is taken: %q, %q", word.Key, o.Key(), o)
		}
		keys[o.Key()], names[o.String()] = true, true
	}
	named := base
	named.Name = "Monday"
	if orderOf(t, named) != orderOf(t, base) {
		t.Error("a name changes the order")
	}
}

func TestContradictions(t *testing.T) {
	for want, quota := range map[string]Quota{
		"needs skyscraper is rated 3.2 or more, so it cannot be medium": {Band: "medium", Needs: "skyscraper"},
		"needs w-wing is rated 3.2 or more":                             {Band: "easy", Technique: "w-wing"},
		"needs pointing is rated 1.7 or more":                           {Band: "easy", Needs: "pointing"},
		"no puzzle needs avoidable-rectangle":                           {Needs: "avoidable-rectangle"},
		"effort is given in seconds":                                    {Effort: "3-5"},
		"the pattern has 23 clues, not 24-26":                           {Pattern: "heart", Clues: "24-26"},
		"does not have the symmetry flip":                               {Pattern: "heart", Symmetry: "flip"},
		"cannot go with a random one":                                   {Pattern: "heart", Symmetry: "random"},
		"60 clues or more":                                              {Pattern: "heart", Rating: "1.0"},
	} {
		quota.Count = 1
		if _, err := quota.Shares(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%+v: got %v, want %q", quota, err, want)
		}
	}
}

func TestEveryEffortGivesCluesThatCanBeDug(t *testing.T) {
	for _, symmetry := range []string{"rotate90", "none"} {
		for least := leastEffort; least < 800; least += 7 {
			for _, band := range []string{"any", "hard"} {
				orderOf(t, Quota{Effort: fmt.Sprint(least), Band: band, Symmetry: symmetry})
				orderOf(t, Quota{Effort: fmt.Sprint(least, "+"), Band: band, Symmetry: symmetry})
			}
		}
	}
}
