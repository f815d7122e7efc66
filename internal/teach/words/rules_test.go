package words_test

import (
	"strings"
	"testing"

	"example.com/ninefold/internal/teach/words"
	"example.com/ninefold/solver/puzzle"
)

func TestEachRuleHasASentence(t *testing.T) {
	for text, want := range map[string][]string{
		".Shape~9x9":                        {"row, column and box holds each of 1 to 9 once"},
		".Shape~9x9.Diagonal~1.Diagonal~-1": {"1 to 9", "two long diagonals"},
		".Shape~9x9.Diagonal~1.Windoku":     {"1 to 9", "The marked diagonal", "window"},
		".Shape~6x6.AntiKnight":             {"1 to 6", "knight's move"},
		".Shape~6x6.Cage~0~R1C1~R2C4":       {"1 to 6", "No digit repeats"},
		".Shape~12x12.Cage~12~R1C1~R1C2":    {"1 to 9 and A to C", "add up", "A = 10, B = 11 and C = 12"},

		".Shape~4x4.NoBoxes.Jigsaw~0001021122312333": {"row, column and outlined region"},
	} {
		z, err := puzzle.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		got := words.Rules(z.Rules)
		for i := range max(len(got), len(want)) {
			if len(got) != len(want) || !strings.Contains(got[i], want[i]) {
				t.Fatalf("the rules of %s are %q, want %q", text, got, want)
			}
		}
	}
}
