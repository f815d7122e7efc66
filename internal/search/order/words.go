// Package order reads the words in which people ask for puzzles, so that an
// order and a filter are written alike. Letter case and outer spaces are free.
package order

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// Bands reads the name of a band, or "any" for all five.
func Bands(text string) ([]rating.Band, error) {
	if text = plain(text); text == "any" {
		return rating.Bands(), nil
	}
	band, err := rating.ParseBand(text)
	if err != nil {
		return nil, fmt.Errorf("unknown band %.40q: choose from %s, any", text, join(rating.Bands()))
	}
	return []rating.Band{band}, nil
}

// Rating reads a range of ER: "4.2", "4.5-5.4" or "9.0+".
func Rating(text string) (least, most rating.Score, err error) {
	from, to := cutRange(text, rating.MinScore.String(), rating.MaxScore.String())
	least, fromErr := rating.ParseScore(from)
	most, toErr := rating.ParseScore(to)
	switch {
	case fromErr != nil || toErr != nil:
		return 0, 0, fmt.Errorf("cannot read the rating %.40q: write 4.2, 4.5-5.4 or 9.0+, from %v to %v", text, rating.MinScore, rating.MaxScore)
	case least > most:
		return 0, 0, fmt.Errorf("the rating %s runs backward", text)
	}
	return least, most, nil
}

// Technique reads the id of a technique.
func Technique(text string) (rating.Technique, error) {
	text = plain(text)
	technique, err := rating.ParseTechnique(text)
	switch {
	case text == "direct-claiming":
		return 0, errors.New("no puzzle needs direct-claiming: a single or direct-pointing always comes first")
	case err != nil || technique == rating.Unknown:
		return 0, fmt.Errorf("unknown technique %.40q: choose from %s", text, join(rating.Techniques()))
	}
	return technique, nil
}

// Clues reads a range of clue counts: "24", "22-26" or "30+".
func Clues(text string) (least, most int, err error) {
	from, to := cutRange(text, strconv.Itoa(dig.FewestClues), strconv.Itoa(grid.Cells))
	least, fromErr := strconv.Atoi(from)
	most, toErr := strconv.Atoi(to)
	switch {
	case fromErr != nil || toErr != nil:
		return 0, 0, fmt.Errorf("cannot read the clues %.40q: write 24 or 22-26, from %d to %d", text, dig.FewestClues, dig.MostClues)
	case min(least, most) < dig.FewestClues:
		return 0, 0, fmt.Errorf("clues %s: no puzzle with fewer than %d clues has one solution", text, dig.FewestClues)
	case least > most:
		return 0, 0, fmt.Errorf("the clues %s run backward", text)
	case least > dig.MostClues || most > grid.Cells:
		return 0, 0, fmt.Errorf("clues %s: a puzzle has at most %d", text, dig.MostClues)
	}
	return least, min(most, dig.MostClues), nil
}

func plain(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

// cutRange splits "A-B" or "A". An end that is left open, as in "A+", "A-" or
// "-B", gets its default. Word processors turn the hyphen into a dash.
func cutRange(text, lowest, highest string) (from, to string) {
	text = strings.ReplaceAll(plain(text), "–", "-")
	if open, ok := strings.CutSuffix(text, "+"); ok {
		text = open + "-"
	}
	from, to, ranged := strings.Cut(text, "-")
	if !ranged || text == "-" {
		return text, text
	}
	return cmp.Or(strings.TrimSpace(from), lowest), cmp.Or(strings.TrimSpace(to), highest)
}

func join[T fmt.Stringer](choices []T) string {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = choice.String()
	}
	return strings.Join(names, ", ")
}
