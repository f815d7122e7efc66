package print

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/rating"
)

// A word is a fixed text of a book, which a plan can replace.
type word int

const (
	wordContents word = iota
	wordRulesTitle
	wordRules
	wordPuzzles
	wordHints
	wordSolutions
	wordEasy
	wordMedium
	wordHard
	wordExpert
	wordExtreme
	wordRating
	wordRatingAtLeast
	wordSolutionPage
	wordHintPage
	wordHintsIntro
	wordHint
	wordDate
	wordCount
)

// A phrase is a word's key in [book.words], its text, and the blanks that it may have.
type phrase struct {
	key, text string
	blanks    []string
}

var english = [wordCount]phrase{
	wordContents:   {key: "contents", text: "Contents"},
	wordRulesTitle: {key: "rules_title", text: "How to play"},
	wordRules: {key: "rules", text: "Fill the empty cells so that every row, every column and every 3 × 3 box " +
		"holds each of the digits 1 to 9 exactly once. The picture has one of each shaded.\n" +
		"Each puzzle has one solution, and logic alone will find it. " +
		"To begin, pick a digit and look for a box where only one cell can take it."},
	wordPuzzles:       {key: "puzzles", text: "Puzzles"},
	wordHints:         {key: "hints", text: "Hints"},
	wordSolutions:     {key: "solutions", text: "Solutions"},
	wordEasy:          {key: "easy", text: "Easy"},
	wordMedium:        {key: "medium", text: "Medium"},
	wordHard:          {key: "hard", text: "Hard"},
	wordExpert:        {key: "expert", text: "Expert"},
	wordExtreme:       {key: "extreme", text: "Extreme"},
	wordRating:        {key: "rating", text: "rating {rating}", blanks: []string{"{rating}"}},
	wordRatingAtLeast: {key: "rating_at_least", text: "rating at least {rating}", blanks: []string{"{rating}"}},
	wordSolutionPage:  {key: "solution_page", text: "Solution on page {page}", blanks: []string{"{page}"}},
	wordHintPage:      {key: "hint_page", text: "Hint on page {page}", blanks: []string{"{page}"}},
	wordHintsIntro: {key: "hints_intro", text: "Each hint gives the hardest step of its puzzle. " +
		"Go as far as easier steps take you, and pencil in the candidates, before you read it. " +
		"Rows count from the top and columns from the left: r3c7 is the cell in row 3, column 7. " +
		"The boxes are numbered 1 to 9 in reading order."},
	wordHint: {
		key: "hint", text: "With {filled} cells filled: {sentence}",
		blanks: []string{"{filled}", "{sentence}", "{moves}"},
	},
	wordDate: {key: "date", text: "{year}-{month}-{day}", blanks: []string{"{year}", "{month}", "{day}"}},
}

var bandWords = map[rating.Band]word{
	rating.Easy:    wordEasy,
	rating.Medium:  wordMedium,
	rating.Hard:    wordHard,
	rating.Expert:  wordExpert,
	rating.Extreme: wordExtreme,
}

var blank = regexp.MustCompile(`\{\w*\}`)

func (s *Settings) setWords(value any) error {
	table, ok := value.(map[string]any)
	if !ok {
		return errors.New("need a table: start it with the line [book.words]")
	}
	for _, key := range slices.Sorted(maps.Keys(table)) {
		if err := s.setWord(key, table[key]); err != nil {
			return fmt.Errorf("%.40q: %w", key, err)
		}
	}
	return nil
}

func (s *Settings) setWord(key string, value any) error {
	if technique, err := catalog.Parse(key); err == nil {
		return setText(&s.techniqueNames[technique], longestLine)(value)
	}
	var keys []string
	for _, p := range english {
		keys = append(keys, p.key)
	}
	w := slices.Index(keys, key)
	if w < 0 {
		return fmt.Errorf("unknown word: choose from %s, or a technique's id", strings.Join(keys, ", "))
	}
	if err := setText(&s.words[w], longestText)(value); err != nil {
		return err
	}
	if s.words[w] == "" {
		return errors.New("it is empty")
	}
	for _, used := range blank.FindAllString(s.words[w], -1) {
		if !slices.Contains(english[w].blanks, used) {
			return fmt.Errorf("it has no blank %s: in English it is %.60q", used, english[w].text)
		}
	}
	return nil
}

// say returns a word with its blanks filled, in the order of [phrase.blanks].
func (s *Settings) say(w word, values ...any) string {
	var pairs []string
	for i, value := range values {
		pairs = append(pairs, english[w].blanks[i], fmt.Sprint(value))
	}
	return strings.NewReplacer(pairs...).Replace(s.words[w])
}
