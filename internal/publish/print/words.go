package print

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/ninefold/internal/support/lazy"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/solver/puzzle"
)

// A word is the key of a fixed text of a book, which a plan can replace. The
// name of a band, of a technique or of a kind is one too.
type word string

const (
	wordContents      word = "contents"
	wordRulesTitle    word = "rules_title"
	wordRules         word = "rules"
	wordPuzzles       word = "puzzles"
	wordLessons       word = "lessons"
	wordHints         word = "hints"
	wordSolutions     word = "solutions"
	wordRating        word = "rating"
	wordRatingAtLeast word = "rating_at_least"
	wordTarget        word = "target"
	wordAntiKnight    word = "knight_note"
	wordSolutionPage  word = "solution_page"
	wordHintPage      word = "hint_page"
	wordHintsIntro    word = "hints_intro"
	wordHint          word = "hint"
	wordDate          word = "date"
)

// These follow a technique's id and a kind's name.
const (
	lessonSuffix = "_lesson"
	rulesSuffix  = "_rules"
)

// A phrase is a word's text, and the blanks that it may have.
type phrase struct {
	text   string
	blanks []string
}

var english = map[word]phrase{
	wordContents:   {text: "Contents"},
	wordRulesTitle: {text: "How to play"},
	wordRules: {text: "Fill the empty cells so that every row, every column and every 3 × 3 box " +
		"holds each of the digits 1 to 9 exactly once. The picture has one of each shaded.\n" +
		"Each puzzle has one solution, and logic alone will find it. " +
		"To begin, pick a digit and look for a box where only one cell can take it."},
	wordPuzzles:       {text: "Puzzles"},
	wordLessons:       {text: "New in this chapter"},
	wordHints:         {text: "Hints"},
	wordSolutions:     {text: "Solutions"},
	"easy":            {text: "Easy"},
	"medium":          {text: "Medium"},
	"hard":            {text: "Hard"},
	"expert":          {text: "Expert"},
	"extreme":         {text: "Extreme"},
	wordRating:        {text: "rating {rating}", blanks: []string{"{rating}"}},
	wordRatingAtLeast: {text: "rating at least {rating}", blanks: []string{"{rating}"}},
	wordTarget:        {text: "Target time: {minutes} min", blanks: []string{"{minutes}"}},
	wordAntiKnight:    {text: "Cells a knight’s move apart must differ."},
	wordSolutionPage:  {text: "Solution on page {page}", blanks: []string{"{page}"}},
	wordHintPage:      {text: "Hint on page {page}", blanks: []string{"{page}"}},
	wordHintsIntro: {text: "Each hint ends with the key step of its puzzle, after the steps that lead up to it. " +
		"Before each step, fill in all the singles that you can, and keep the candidates pencilled in. " +
		"Rows count from the top and columns from the left: r3c7 is the cell in row 3, column 7. " +
		"The boxes, or other outlined regions, are numbered in reading order."},
	wordHint: {text: "With {filled} cells filled: {sentence}", blanks: []string{"{filled}", "{sentence}", "{moves}"}},
	wordDate: {text: "{year}-{month}-{day}", blanks: []string{"{year}", "{month}", "{day}"}},
}

var blank = lazy.Regexp(`\{\w*\}`)

func (s *Settings) setWords(value any) error {
	table, ok := value.(map[string]any)
	if !ok {
		return errors.New("need a table: start it with the line [book.words]")
	}
	s.words = map[word]string{}
	for _, key := range slices.Sorted(maps.Keys(table)) {
		if err := s.setWord(key, table[key]); err != nil {
			return fmt.Errorf("%.40q: %w", key, err)
		}
	}
	return nil
}

// parseWord returns the one spelling of a key.
func parseWord(key string) (word, error) {
	if _, ok := english[word(key)]; ok {
		return word(key), nil
	}
	name := strings.TrimSuffix(key, lessonSuffix)
	if technique, err := catalog.Parse(name); err == nil {
		return word(technique.String() + key[len(name):]), nil
	}
	name = strings.TrimSuffix(key, rulesSuffix)
	if kind, err := puzzle.ParseKind(name); err == nil {
		return word(kind.String() + key[len(name):]), nil
	}
	return "", fmt.Errorf("unknown word: choose from %s, or give a technique's id, a kind, x-wing%s or killer%s",
		slices.Sorted(maps.Keys(english)), lessonSuffix, rulesSuffix)
}

func (s *Settings) setWord(key string, value any) error {
	w, err := parseWord(key)
	if err != nil {
		return err
	}
	var text string
	if err := setText(&text, longestText)(value); err != nil {
		return err
	}
	if text == "" {
		return errors.New("it is empty")
	}
	for _, used := range blank().FindAllString(text, -1) {
		if !slices.Contains(english[w].blanks, used) {
			return fmt.Errorf("it has no blank %s: in English it is %.60q", used, english[w].text)
		}
	}
	s.words[w] = text
	return nil
}

// say returns a word with its blanks filled, in the order of [phrase.blanks].
func (s *Settings) say(w word, values ...any) string {
	text := cmp.Or(s.words[w], english[w].text)
	for i, value := range values {
		text = strings.ReplaceAll(text, english[w].blanks[i], fmt.Sprint(value))
	}
	return text
}

func (s *Settings) techniqueName(t catalog.Technique, inEnglish string) string {
	return cmp.Or(s.words[word(t.String())], inEnglish)
}

// kindName is "Killer" or "6x6 jigsaw".
func (s *Settings) kindName(kind puzzle.Kind) string {
	name := strings.ReplaceAll(kind.String(), "+", " ")
	return cmp.Or(s.words[word(kind.String())], strings.ToUpper(name[:1])+name[1:])
}
