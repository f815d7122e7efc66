package schema

import (
	"testing"

	"example.com/ninefold/internal/teach/catalog"
)

func TestCountsAreReadInAnyOrderButOneSpelling(t *testing.T) {
	for text, valid := range map[string]bool{
		`{"hidden-single":52,"x-wing":1}`: true,
		`{"x-wing":1,"hidden-single":52}`: true,
		`{}`:                              true,
		``:                                false,
		`{"x-wing":1,"x-wing":1}`:         false,
		`{"x-wing":0}`:                    false,
		`{"x-wing":65537}`:                false,
		`{"x-wing": 1}`:                   false,
		`{x-wing:1}`:                      false,
		`{"guess":1}`:                     false,
	} {
		var counts [catalog.Count]uint16
		if err := setCounts(counts[:], text, catalog.Parse); (err == nil) != valid {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
