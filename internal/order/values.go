package order

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/ninefold/internal/search/dig"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/rating"
	"example.com/ninefold/solver/grid"
)

// MostEffort stands for the open end of a range of efforts.
const MostEffort = 1_000_000

func (c *Conditions) readBand(text string) error {
	text = plain(text)
	if text == "any" {
		c.Bands = append(c.Bands, rating.Bands()...)
		return nil
	}
	band, err := rating.ParseBand(text)
	if err != nil {
		return fmt.Errorf("unknown band %.40q: choose from %s, any", text, join(rating.Bands()))
	}
	c.Bands = append(c.Bands, band)
	return nil
}

func (c *Conditions) readRating(text string) error {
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
	c.Min, c.Max = least, most
	return nil
}

func (c *Conditions) readEffort(text string) error {
	least, most, ok := wholeRange(text, 0, MostEffort)
	switch {
	case !ok || most < 1 || max(least, most) > MostEffort:
		return fmt.Errorf("cannot read the effort %.40q: write whole seconds, as in 300-400 or 900+", text)
	case least > most:
		return fmt.Errorf("the effort %s runs backward", plain(text))
	}
	c.MinEffort, c.MaxEffort = least, most
	return nil
}

func (c *Conditions) readClues(text string) error {
	least, most, ok := wholeRange(text, grid.FewestClues, grid.Cells)
	text = plain(text)
	switch {
	case !ok:
		return fmt.Errorf("cannot read the clues %.40q: write 24 or 22-26, from %d to %d",
			text, grid.FewestClues, dig.MostClues)
	case min(least, most) < grid.FewestClues:
		return fmt.Errorf("clues %s: %w", text, dig.ErrTooFewClues)
	case least > most:
		return fmt.Errorf("the clues %s run backward", text)
	case least > dig.MostClues || most > grid.Cells:
		return fmt.Errorf("clues %s: a puzzle has at most %d", text, dig.MostClues)
	}
	c.MinClues, c.MaxClues = least, min(most, dig.MostClues)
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
func (c *Conditions) readTechnique(text string) error {
	text = plain(text)
	if text == "direct-claiming" {
		return errors.New("no puzzle needs direct-claiming: a single or direct-pointing always comes first")
	}
	if technique, err := rating.ParseTechnique(text); err == nil && technique != rating.Unknown {
		c.Techniques = append(c.Techniques, technique)
		return nil
	}
	if technique, err := catalog.Parse(text); err == nil && technique != catalog.Unknown {
		c.AllUses = append(c.AllUses, technique)
		return nil
	}
	return fmt.Errorf("unknown technique %.40q: choose from %s, %s", text, join(rating.Techniques()), join(SimpleOnly()))
}

func (c *Conditions) readNeeds(text string) error {
	technique, err := catalog.Parse(plain(text))
	if err != nil || !slices.Contains(catalog.All(), technique) {
		return fmt.Errorf("needs takes one technique of the catalogue, not %.40q: choose from %s", text, join(catalog.All()))
	}
	if c.Needs != catalog.Unknown {
		return fmt.Errorf("needs takes one technique, and has %v already", c.Needs)
	}
	c.Needs = technique
	return nil
}

func (c *Conditions) readBesides(text string) (err error) {
	c.hasBesides = true
	c.Besides, err = paths.ParseBesides(plain(text))
	return err
}

// readSymmetry takes "random", in a filter, for every symmetry that it can draw.
func (c *Conditions) readSymmetry(text string) error {
	c.byOrbit = true
	text = plain(text)
	if text == "random" {
		c.RandomSymmetry = true
		c.Symmetries = append(c.Symmetries, dig.RandomSymmetries...)
		return nil
	}
	symmetry, err := grid.ParseSymmetry(text)
	if err != nil {
		return fmt.Errorf("%w, random", err)
	}
	c.Symmetries = append(c.Symmetries, symmetry)
	return nil
}

func (c *Conditions) readMinimal(text string) (err error) {
	c.Minimal, err = strconv.ParseBool(text)
	return err
}

func (c *Conditions) readPattern(text string) (err error) {
	c.Pattern, err = ParsePattern(text)
	return err
}

func (c *Conditions) readFrom(text string) error {
	c.From = text
	return checkLabel("from", text)
}

func (c *Conditions) readPerFamily(text string) error {
	n, err := strconv.Atoi(plain(text))
	if err != nil || n < 1 {
		return fmt.Errorf("per-family must be a whole number, 1 or more, not %.40q", text)
	}
	c.PerFamily = n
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
