package order

import (
	"iter"
	"maps"
	"slices"
	"strings"
)

// A Word is one condition. Its key is the name of a flag, and a key of a plan.
type Word struct {
	Key     string
	Example string // of its value; "" for a switch, which is on or off
	List    bool   // the flag may be repeated, and takes values between commas
	Number  bool   // its value is a whole number

	// The help of the flag, for generate and for a filter. A word that says how
	// to search, and nothing about the puzzles, has no FilterUsage.
	OrderUsage, FilterUsage string
	OrderDefault            string

	read  func(o *Order, text string) error
	write func(o *Order) string // what read takes, or "" if the order lacks the word
}

// Words is the vocabulary of orders and filters.
var Words = []Word{
	{
		Key: "kind", Example: "6x6+jigsaw", List: true,
		OrderUsage: "split the count evenly over `KINDS`: classic, or words such as 6x6, 16x16, jigsaw, diagonal, " +
			"windoku, anti-knight and killer, joined by +",
		OrderDefault: "classic",
		FilterUsage:  "only these `KINDS`, such as killer,6x6+jigsaw, or any; by default classic",
		read:         (*Order).readKind,
		write:        (*Order).kindText,
	},
	{
		Key: "band", Example: "hard,expert", List: true,
		OrderUsage: "split the count evenly over `BANDS` such as easy,hard: easy, medium, hard, expert, extreme, " +
			"or any to take them as they fall",
		OrderDefault: "all five; any for a variant, with --pattern or --from, or if another flag says how hard",
		FilterUsage:  "only these `BANDS`, such as easy,hard: easy, medium, hard, expert, extreme or any",
		read:         (*Order).readBand,
		write:        (*Order).bandText,
	},
	{
		Key: "rating", Example: "4.5-5.4",
		OrderUsage:  "want an ER of `MIN-MAX`, such as 4.5-5.4, 4.2 or 9.0+",
		FilterUsage: "only an ER of `MIN-MAX`, such as 4.5-5.4, 4.2 or 9.0+",
		read:        (*Order).readRating,
		write:       (*Order).ratingText,
	},
	{
		Key: "effort", Example: "300-400",
		OrderUsage:  "want puzzles that take a practised player `MIN-MAX` seconds, such as 300-400 or 900+",
		FilterUsage: "only puzzles that take a practised player `MIN-MAX` seconds, such as 300-400 or 900+",
		read:        (*Order).readEffort,
		write:       (*Order).effortText,
	},
	{
		Key: "technique", Example: "x-wing", List: true,
		OrderUsage:  "want a solving path that uses all these `TECHNIQUES`",
		FilterUsage: "only puzzles whose solving path uses all these `TECHNIQUES`; generate --help lists them",
		read:        (*Order).readTechnique,
		write:       (*Order).techniqueText,
	},
	{
		Key: "hardest", Example: "x-wing..w-wing",
		OrderUsage: "want the simple path's hardest technique to be in the stretch `FROM..TO` of the catalogue, " +
			"or to be one id",
		FilterUsage: "only puzzles whose simple path's hardest technique is in the stretch `FROM..TO` of the catalogue, " +
			"or is one id",
		read:  (*Order).readHardest,
		write: (*Order).hardestText,
	},
	{
		Key: "needs", Example: "skyscraper",
		OrderUsage:  "want puzzles on which the basics get stuck, and which they solve together with `TECHNIQUE`",
		FilterUsage: "only puzzles on which the basics get stuck, and which they solve together with `TECHNIQUE`",
		read:        (*Order).readNeeds,
		write:       (*Order).needsText,
	},
	{
		Key: "besides", Example: "singles",
		OrderUsage:   "with --needs, what else the solving may take: `STEPS` is singles or basics",
		OrderDefault: "basics",
		FilterUsage:  "with --needs, what else the solving may take: `STEPS` is singles or basics",
		read:         (*Order).readBesides,
		write:        (*Order).besidesText,
	},
	{
		Key: "clues", Example: "22-26",
		OrderUsage:  "want `MIN-MAX` clues, such as 22-26 or 24",
		FilterUsage: "only `MIN-MAX` clues, such as 22-26 or 24",
		read:        (*Order).readClues,
		write:       (*Order).cluesText,
	},
	{
		Key: "symmetry", Example: "mirror", List: true,
		OrderUsage: "place the clues by `SYMMETRY`: none, rotate180, rotate90, mirror, flip, diagonal, " +
			"anti-diagonal or random",
		OrderDefault: "rotate180; none with --from, from a rating of 9.4, for killers and below 6x6",
		FilterUsage:  "only these `SYMMETRIES`: none, rotate180, rotate90, mirror, flip, diagonal or anti-diagonal",
		read:         (*Order).readSymmetry,
		write:        func(o *Order) string { return symmetryText(o.Symmetries) },
	},
	{
		Key:         "minimal",
		OrderUsage:  "want puzzles from which no clue, or under a symmetry no orbit of clues, can go",
		FilterUsage: "only puzzles from which no clue, or with --symmetry no orbit of clues, can go",
		read:        (*Order).readMinimal,
		write:       func(o *Order) string { return textIf(o.Minimal, true) },
	},
	{
		Key: "pattern", Example: "heart",
		OrderUsage:  "put clues on exactly the cells marked in `FILE`, or on a shape: " + strings.Join(Shapes(), ", "),
		FilterUsage: "only puzzles with clues on exactly the cells marked in `FILE`, or on a shape of generate",
		read:        (*Order).readPattern,
		write:       func(o *Order) string { return textIf(o.HasPattern(), o.Pattern) },
	},
	{
		Key: "from", Example: "hardest.txt",
		OrderUsage: "grow the puzzles from those in `FILE`, which may be a corpus; or say self for the " +
			"corpus that is being filled, or random",
		read:  (*Order).readFrom,
		write: func(o *Order) string { return o.From },
	},
	{
		Key: "per-family", Example: "2", Number: true,
		OrderUsage:  "with --from, let the corpus have at most `N` puzzles that were grown from one ancestor",
		FilterUsage: "at most `N` puzzles that descend from one ancestor, the oldest",
		read:        (*Order).readPerFamily,
		write:       func(o *Order) string { return textIf(o.PerFamily > 0, o.PerFamily) },
	},
}

// WordOf returns the word with that key, or nil.
func WordOf(key string) *Word {
	if i := slices.IndexFunc(Words, func(word Word) bool { return word.Key == key }); i >= 0 {
		return &Words[i]
	}
	return nil
}

// Set adds a word's condition. Letter case and outer spaces are free. A pattern's
// file must have been read by [LoadPattern]. The error is a *KeyError.
func (o *Order) Set(key, text string) error {
	word := WordOf(key)
	if word == nil {
		return keyErrorf(key, "unknown key %.40q", key)
	}
	items := []string{text}
	if word.List {
		items = strings.Split(text, ",")
	}
	for _, item := range items {
		if err := word.read(o, item); err != nil {
			return &KeyError{Key: key, Err: err}
		}
	}
	return nil
}

// SetAll is Set for the text of each key. Empty text sets no condition.
func (o *Order) SetAll(texts map[string]string) error {
	for _, key := range slices.Sorted(maps.Keys(texts)) {
		if texts[key] == "" {
			continue
		}
		if err := o.Set(key, texts[key]); err != nil {
			return err
		}
	}
	return nil
}

// Words yields the key and the text of each of the order's words, as Set takes them.
func (o *Order) Words() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for _, word := range Words {
			if text := word.write(o); text != "" && !yield(word.Key, text) {
				return
			}
		}
	}
}
