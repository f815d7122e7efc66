package order

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// MostEffort stands for the open end of a range of efforts.
const MostEffort = 1_000_000

func (o *Order) readKind(text string) error {
	if plain(text) == "any" {
		o.Kinds, o.AnyKind = nil, true
		return nil
	}
	kind, err := puzzle.ParseKind(plain(text))
	if err == nil && !o.AnyKind {
		o.Kinds = append(o.Kinds, kind)
	}
	return err
}

func (o *Order) readBand(text string) error {
	text = plain(text)
	if text == "any" {
		o.anyBand = true
		return nil
	}
	band, err := rating.ParseBand(text)
	if err != nil {
		return fmt.Errorf("unknown band %.40q: choose from %s, any", text, join(rating.Bands()))
	}
	o.Bands = append(o.Bands, band)
	return nil
}

func (o *Order) readRating(text string) error {
	from, to := cutRange(text, rating.MinScore.String(), rating.MaxScore.String())
	least, fromErr := rating.ParseScore(from)
	most, toErr := rating.ParseScore(to)
	switch {
	case fromErr != nil || toErr != nil:
		return fmt.Errorf("cannot read the rating %.40q: write 4.2, 4.5-5.4 or 9.0+, from %v to %v",
			text, rating.MinScore, rating.MaxScore)
	case least > most:
		return fmt.Errorf("the rating %s runs backward", plain(text))
	}
	o.MinER, o.MaxER = least, most
	return nil
}

func (o *Order) readEffort(text string) error {
	least, most, ok := wholeRange(text, 0, MostEffort)
	switch {
	case !ok || most < 1 || max(least, most) > MostEffort:
		return fmt.Errorf("cannot read the effort %.40q: write whole seconds, as in 300-400 or 900+", text)
	case least > most:
		return fmt.Errorf("the effort %s runs backward", plain(text))
	}
	o.MinEffort, o.MaxEffort = least, most
	return nil
}

// readClues leaves the bounds to [Order.Check], since they depend on the kind.
func (o *Order) readClues(text string) error {
	least, most, ok := wholeRange(text, 0, math.MaxInt32)
	switch {
	case !ok || most < 0:
		return fmt.Errorf("cannot read the clues %.40q: write 24, 22-26 or 30+", text)
	case least > most:
		return fmt.Errorf("the clues %s run backward", plain(text))
	}
	o.MinClues, o.MaxClues, o.NoClues = least, most, most == 0
	if most == math.MaxInt32 {
		o.MaxClues = 0
	}
	return nil
}

// SimpleOnly returns the techniques that the catalogue has and the rating lacks.
func SimpleOnly() []catalog.Technique {
	return slices.DeleteFunc(slices.Clone(catalog.All()), func(technique catalog.Technique) bool {
		_, rated := technique.Rated()
		return rated
	})
}

// readTechnique looks for an id of the rating on the rated path, and for any
// other on the simple path.
func (o *Order) readTechnique(text string) error {
	text = plain(text)
	if text == "direct-claiming" {
		return errors.New("no puzzle needs direct-claiming: a single or direct-pointing always comes first")
	}
	if technique, err := rating.ParseTechnique(text); err == nil && technique != rating.Unknown {
		o.Techniques = append(o.Techniques, technique)
		return nil
	}
	if technique, err := catalog.Parse(text); err == nil && technique != catalog.Unknown {
		o.SimpleTechniques = append(o.SimpleTechniques, technique)
		return nil
	}
	return fmt.Errorf("unknown technique %.40q: choose from %s, %s", text, join(rating.Techniques()), join(SimpleOnly()))
}

func (o *Order) readHardest(text string) (err error) {
	from, to, ranged := strings.Cut(strings.ReplaceAll(plain(text), "…", ".."), "..")
	if !ranged {
		to = from
	}
	o.MinHardest, o.MaxHardest = catalog.Unknown, catalog.Unknown
	if from != "" || to == "" {
		o.MinHardest, err = parseTechnique("hardest takes techniques", from)
	}
	if to != "" && err == nil {
		o.MaxHardest, err = parseTechnique("hardest takes techniques", to)
	}
	if err == nil && to != "" && o.MinHardest > o.MaxHardest {
		return fmt.Errorf("hardest %s runs backward: %v comes first in the catalogue", plain(text), o.MaxHardest)
	}
	return err
}

func (o *Order) readNeeds(text string) (err error) {
	o.Needs, err = parseTechnique("needs takes one technique", text)
	return err
}

func parseTechnique(takes, text string) (catalog.Technique, error) {
	technique, err := catalog.Parse(plain(text))
	if err != nil || !slices.Contains(catalog.All(), technique) {
		return catalog.Unknown, fmt.Errorf("%s of the catalogue, not %.40q: choose from %s", takes, text, join(catalog.All()))
	}
	return technique, nil
}

func (o *Order) readBesides(text string) (err error) {
	o.hasBesides = true
	o.Besides, err = paths.ParseBesides(plain(text))
	return err
}

func (o *Order) readSymmetry(text string) error {
	o.ByOrbit = true
	text = plain(text)
	if text == "random" {
		o.Symmetries = append(o.Symmetries, RandomSymmetries...)
		return nil
	}
	symmetry, err := grid.ParseSymmetry(text)
	if err != nil {
		return fmt.Errorf("%w, random", err)
	}
	o.Symmetries = append(o.Symmetries, symmetry)
	return nil
}

func (o *Order) readMinimal(text string) (err error) {
	o.Minimal, err = strconv.ParseBool(text)
	return err
}

func (o *Order) readPattern(text string) (err error) {
	o.Pattern, err = ParsePattern(text)
	return err
}

func (o *Order) readFrom(text string) error {
	if text == "" { // as from an unset shell variable
		return errors.New("from needs a file, or random")
	}
	o.From = text
	return checkLabel("from", text)
}

func (o *Order) readPerFamily(text string) error {
	n, err := strconv.Atoi(plain(text))
	if err != nil || n < 1 {
		return fmt.Errorf("per-family must be a whole number, 1 or more, not %.40q", text)
	}
	o.PerFamily = n
	return nil
}

// checkLabel refuses text that is not fit to name a quota in a log, a metric or a book.
func checkLabel(key, text string) error {
	const longest = 1000
	if len(text) > longest || !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
		return fmt.Errorf("%s must be one line of UTF-8 text, of at most %d bytes", key, longest)
	}
	return nil
}

func plain(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

// wholeRange is cutRange for whole numbers.
func wholeRange(text string, lowest, highest int) (least, most int, ok bool) {
	from, to := cutRange(text, strconv.Itoa(lowest), strconv.Itoa(highest))
	least, fromErr := strconv.Atoi(from)
	most, toErr := strconv.Atoi(to)
	return least, most, fromErr == nil && toErr == nil
}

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
