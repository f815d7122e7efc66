package words_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/teachtest"
	"example.com/ninefold/internal/teach/words"
)

func TestNoSetIsNamedLikeADigit(t *testing.T) {
	puzzles := teachtest.Solo(t)
	p := puzzles[slices.IndexFunc(puzzles, func(z teachtest.Puzzle) bool { return z.Rules.Side() == 12 })].Start()
	steps, err := catalog.Steps(t.Context(), &p, catalog.ALSXZ)
	if err != nil || len(steps) == 0 {
		t.Fatal(len(steps), err)
	}
	account := words.Tell(&p, &steps[0])
	text := strings.Join(account.Why, "\n")
	if !strings.Contains(text, "Set P is") || !strings.Contains(text, "Set Q is") ||
		strings.Contains(strings.ToLower(text), "set a ") || account.Result.Sets[0].Label != "P" {
		t.Errorf("the sets are %+v in:\n%s", account.Result.Sets, text)
	}
}
