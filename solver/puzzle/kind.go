package puzzle

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Rule is one way in which a kind differs from plain Sudoku.
type Rule uint8

// The rules, in the order in which a kind names them.
const (
	Jigsaw       Rule = iota // regions of any shape take the place of the boxes
	Diagonal                 // both long diagonals are houses
	Windoku                  // the windows between the boxes are houses
	ExtraRegions             // any other further houses, or a single diagonal
	AntiKnight               // cells a knight's move apart differ
	Killer                   // the digits of a cage differ, and add up to its sum
)

// A definition is all that the package knows of a rule. Each has a file.
type definition struct {
	word string // in the name of a kind

	// parts read the rule's parts of the one-line text into a layout, by name.
	parts map[string]func(l *Layout, arguments []string) error
	// write adds those parts to the text.
	write func(l *Layout, text *notation)
	// build checks the rule's share of r.layout, puts it in its one form, and
	// adds its houses and peers to r. It reports whether the puzzle has the rule.
	build func(r *Rules) (bool, error)
	// move moves the rule's share of a layout with the cells, and leaves it in its
	// one form. It must not change the slices that it finds there. It is nil if no
	// turn changes the rule.
	move func(l *Layout, to *motion)
}

var definitions = [...]definition{
	Jigsaw:       jigsaw,
	Diagonal:     diagonal,
	Windoku:      windoku,
	ExtraRegions: extraRegions,
	AntiKnight:   antiKnight,
	Killer:       killer,
}

// String returns the rule's word in the name of a kind.
func (r Rule) String() string { return definitions[r].word }

// A Kind is a size and a set of rules, such as "6x6+jigsaw". Kinds compare with
// ==, and the zero Kind is classic.
type Kind struct {
	side  uint8 // 0 for 9
	rules uint8 // bit r for Rule r
}

func kindOfSide(side int) Kind {
	if side == 9 {
		return Kind{}
	}
	return Kind{side: uint8(side)}
}

// ParseKind reads "classic", or a size and rules joined by "+", in any order and
// any case.
func ParseKind(name string) (Kind, error) {
	var k Kind
	side := 0
	for word := range strings.SplitSeq(strings.ToLower(name), "+") {
		word = strings.TrimSpace(word)
		rule := slices.IndexFunc(definitions[:], func(d definition) bool {
			return word == d.word || word == strings.ReplaceAll(d.word, "-", "")
		})
		n, isSize := parseSize(word)
		switch {
		case rule >= 0:
			k.rules |= 1 << rule
		case isSize && side != 0 && side != n:
			return Kind{}, fmt.Errorf("kind %.60q has two sizes", name)
		case isSize:
			side = n
		case word != "classic":
			return Kind{}, fmt.Errorf("unknown kind %.60q: give classic, or join with + any of %s", word, kindWords())
		}
	}
	side = cmp.Or(side, 9)
	if err := checkSide(side); err != nil {
		return Kind{}, err
	}
	k.side = kindOfSide(side).side
	if !k.Has(Jigsaw) && !slices.Contains(plainSides, side) {
		return Kind{}, fmt.Errorf("%dx%d has no usual boxes: ask for %[1]dx%[1]d+jigsaw", side, side)
	}
	if k.Has(Windoku) && windows(side) == nil {
		return Kind{}, errWindokuSide
	}
	return k, nil
}

func kindWords() string {
	words := []string{"4x4", "6x6", "8x8", "12x12", "16x16"}
	for _, d := range definitions {
		words = append(words, d.word)
	}
	return strings.Join(words, ", ")
}

// Side returns the number of rows, of columns and of digits.
func (k Kind) Side() int { return int(cmp.Or(k.side, 9)) }

// Has reports whether the kind has a rule.
func (k Kind) Has(r Rule) bool { return k.rules>>r&1 != 0 }

// IsClassic reports whether the kind is 9x9 with no further rule.
func (k Kind) IsClassic() bool { return k == Kind{} }

// String returns the kind's stable name: "classic", "killer", "6x6+jigsaw".
func (k Kind) String() string {
	if k.IsClassic() {
		return "classic"
	}
	var words []string
	if k.side != 0 {
		words = append(words, fmt.Sprintf("%dx%[1]d", k.side))
	}
	for rule, d := range definitions {
		if k.Has(Rule(rule)) {
			words = append(words, d.word)
		}
	}
	return strings.Join(words, "+")
}

// MarshalText returns the text of [Kind.String].
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads what [ParseKind] reads.
func (k *Kind) UnmarshalText(text []byte) (err error) {
	*k, err = ParseKind(string(text))
	return err
}

// Layout returns what all puzzles of the kind share. A jigsaw's regions, extra
// regions and a killer's cages are the caller's to add.
func (k Kind) Layout() Layout {
	return Layout{
		Side:     k.Side(),
		Diagonal: k.Has(Diagonal), AntiDiagonal: k.Has(Diagonal),
		Windoku: k.Has(Windoku), AntiKnight: k.Has(AntiKnight),
	}
}
