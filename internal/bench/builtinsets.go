package bench

import (
	"embed"
	"fmt"
	"strings"
)

// storedSets holds the built-in sets; docs/reference/bench.md tells how they were
// made. A change to one would make every saved baseline one of other puzzles.
//
//go:embed sets/*.txt
var storedSets embed.FS

// BuiltinSets names the sets that need no file.
func BuiltinSets() []string {
	return []string{
		"easy", "minimal", "hard", "many-solutions", "no-solution", "very-hard", "low-clue", "sparse", "killer", "16x16",
	}
}

// DefaultSets names the sets that are measured when none is chosen. Any solver
// can do them in little time.
func DefaultSets(mode Mode) []string {
	if mode == Count {
		return []string{"many-solutions", "sparse"}
	}
	return []string{"easy", "minimal", "hard", "many-solutions", "no-solution"}
}

// BuiltinSet returns one of the [BuiltinSets].
func BuiltinSet(name string) (*Set, error) {
	text, err := storedSets.ReadFile("sets/" + name + ".txt")
	if err != nil {
		return nil, fmt.Errorf("no built-in set is called %q", name)
	}
	return parseSet(name, name+" #", strings.Fields(string(text)))
}
