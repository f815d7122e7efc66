package hint

import (
	"testing"

	"example.com/ninefold/internal/teach/catalog"
)

// A change to a finder may take a pattern away from a position. If this fails,
// run "go generate ./internal/teach/hint".
func TestEveryPositionInStockHasItsTechnique(t *testing.T) {
	t.Parallel()
	for technique := catalog.HiddenSingle; technique < catalog.Count; technique++ {
		positions := stocked(technique)
		if technique.LastResort() && len(positions) == 0 {
			t.Errorf("%v is not in stock", technique)
		}
		for i, position := range positions {
			u, err := shuffled(position, technique, uint64(i)).uses(t.Context())
			if err != nil {
				t.Errorf("%v, position %d: %v", technique, i+1, err)
			} else if name := u.steps[0].Technique; name != technique && !technique.RatingOnly() {
				t.Errorf("%v, position %d: the worked answer is a %v", technique, i+1, name)
			}
		}
	}
}
