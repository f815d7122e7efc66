package order

import (
	"fmt"
	"strings"
	"testing"
)

func TestRanges(t *testing.T) {
	for text, want := range map[string]string{
		"4.2": "4.2 4.2 <nil>", "4.5 – 5": "4.5 5.0 <nil>", "9+": "9.0 20.0 <nil>", "-2.5": "1.0 2.5 <nil>",
		"5-4": "backward", "4.25": "cannot read", "-": "cannot read", "": "cannot read",
	} {
		if got := fmt.Sprintln(Rating(text)); !strings.Contains(got, want) {
			t.Errorf("Rating(%q) = %s, want %s", text, got, want)
		}
	}
	for text, want := range map[string]string{
		"24": "24 24 <nil>", "022-26": "22 26 <nil>", "30+": "30 80 <nil>",
		"16-20": "fewer than 17", "26-22": "backward", "81": "at most 80", "many": "cannot read",
	} {
		if got := fmt.Sprintln(Clues(text)); !strings.Contains(got, want) {
			t.Errorf("Clues(%q) = %s, want %s", text, got, want)
		}
	}
}
