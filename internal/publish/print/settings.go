package print

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"
)

// Settings say how a book and its images look. The zero value has every
// default, and [Settings.Set] changes one.
type Settings struct {
	title, subtitle, author, copyright string

	paper                     Paper
	perPage, solutionsPerPage int // 0 is as many as suit the paper
	largePrint                bool
	hints, lessons, targets   bool
	noIDs, noRatings          bool
	noFrontMatter             bool

	font, boldFont string          // paths
	words          map[word]string // the publisher's own
	pixels         int
}

const (
	longestLine = 80
	longestText = 5000
	longestPath = 4096

	defaultPixels = 1200
	fewestPixels  = 180
	mostPixels    = 6000
)

// setters has a function for each key of a plan's [book] table.
func (s *Settings) setters() map[string]func(value any) error {
	return map[string]func(any) error{
		"title":              setText(&s.title, longestLine),
		"subtitle":           setText(&s.subtitle, 2*longestLine),
		"author":             setText(&s.author, longestLine),
		"copyright":          setText(&s.copyright, longestText),
		"paper":              s.setPaper,
		"per_page":           setChoice(&s.perPage, puzzleChoices, "a page holds 1, 2, 4 or 6 puzzles"),
		"solutions_per_page": setChoice(&s.solutionsPerPage, solutionChoices, "a page holds 1, 2, 4, 6, 9 or 12 solutions"),
		"large_print":        setWhen(&s.largePrint, true),
		"hints":              setWhen(&s.hints, true),
		"lessons":            setWhen(&s.lessons, true),
		"target_times":       setWhen(&s.targets, true),
		"ids":                setWhen(&s.noIDs, false),
		"ratings":            setWhen(&s.noRatings, false),
		"front_matter":       setWhen(&s.noFrontMatter, false),
		"font":               setText(&s.font, longestPath),
		"bold_font":          setText(&s.boldFont, longestPath),
		"png_pixels":         s.setPixels,
		"words":              s.setWords,
	}
}

// Set takes one key of a plan's [book] table, with its value as TOML decodes
// it: a string, an int64, a bool or a map. It opens no file.
func (s *Settings) Set(key string, value any) error {
	setters := s.setters()
	set, ok := setters[key]
	if !ok {
		return fmt.Errorf("unknown key %.40q: choose from %s", key, strings.Join(slices.Sorted(maps.Keys(setters)), ", "))
	}
	if err := set(value); err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	return nil
}

// Title returns the book's title.
func (s *Settings) Title() string { return cmp.Or(strings.TrimSpace(s.title), "Sudoku") }

// FindFontsIn makes the relative paths of fonts start from a folder.
func (s *Settings) FindFontsIn(folder string) {
	for _, path := range []*string{&s.font, &s.boldFont} {
		if *path != "" && !filepath.IsAbs(*path) {
			*path = filepath.Join(folder, *path)
		}
	}
}

func setText(into *string, longest int) func(any) error {
	return func(value any) error {
		text, ok := value.(string)
		if !ok {
			return errors.New("need text in quotes")
		}
		if length := utf8.RuneCountInString(text); length > longest {
			return fmt.Errorf("it has %d characters, and may have %d", length, longest)
		}
		*into = text
		return nil
	}
}

// setWhen sets *into to whether the value is the one given.
func setWhen(into *bool, when bool) func(any) error {
	return func(value any) error {
		on, ok := value.(bool)
		if !ok {
			return errors.New("need true or false, without quotes")
		}
		*into = on == when
		return nil
	}
}

func setChoice(into *int, choices []int, refusal string) func(any) error {
	return func(value any) error {
		n, _ := value.(int64) // No choice is 0.
		if !slices.Contains(choices, int(n)) {
			return errors.New(refusal)
		}
		*into = int(n)
		return nil
	}
}

func (s *Settings) setPaper(value any) (err error) {
	s.paper, err = parsePaper(fmt.Sprint(value))
	return err
}

func (s *Settings) setPixels(value any) error {
	n, _ := value.(int64)
	if n < fewestPixels || n > mostPixels {
		return fmt.Errorf("need a whole number from %d to %d", fewestPixels, mostPixels)
	}
	s.pixels = int(n)
	return nil
}

func (s Settings) withDefaults() Settings {
	s.title = s.Title()
	s.paper = cmp.Or(s.paper, namedPapers["a4"])
	s.pixels = cmp.Or(s.pixels, defaultPixels)
	return s
}
