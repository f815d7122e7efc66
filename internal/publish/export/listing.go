package export

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/ninefold/internal/storage/output"
	"example.com/ninefold/solver/puzzle"
)

// A list of used puzzles is text with a puzzle first on each line. Version 2 adds
// a heading, and after each puzzle a comment that says where it was published.
// Each line stands by itself, so lists can be sorted, joined and added to by hand.
const (
	listHeading     = output.UsedListHeading
	listVersion     = 2
	largestUsedList = 1 << 30
	noteStart       = ` # {"edition":`
)

// A listing is a line of a list. Only its puzzle is sure to be there.
type listing struct {
	puzzle puzzle.Puzzle

	Edition string `json:"edition"`
	Number  int    `json:"n"`                 // in the edition, from 1
	Quota   int    `json:"quota,omitempty"`   // in the plan, from 1
	Name    string `json:"name,omitempty"`    // of the quota
	Unnamed bool   `json:"unnamed,omitempty"` // Name only describes the quota
	Date    string `json:"date,omitempty"`
	Family  string `json:"family,omitempty"` // unless that is its own id
}

// lineOf returns a puzzle's text for a file that may mix sizes, where a short line
// of cells would pass for a damaged puzzle.
func lineOf(p puzzle.Puzzle) string {
	if p.Rules.Side() < 9 {
		return p.Notation(nil)
	}
	return p.String()
}

func (l *listing) appendTo(text []byte) []byte {
	note, _ := json.Marshal(l) // Strings and numbers always encode.
	return fmt.Appendf(text, "%s # %s\n", lineOf(l.puzzle), note)
}

func parseListing(line string) (l listing, err error) {
	l.puzzle, err = puzzle.Parse(strings.Fields(line)[0])
	if err == nil && l.puzzle.Rules.Side() < 9 && !puzzle.IsNotation(strings.Fields(line)[0]) {
		err = errors.New("the line is short of cells, or is a small puzzle without .Shape")
	}
	if err != nil {
		return l, fmt.Errorf("a list of used puzzles has one a line (--exclude reads other formats): %w", err)
	}
	start := strings.Index(line, noteStart)
	if start < 0 {
		return l, nil
	}
	err = json.NewDecoder(strings.NewReader(line[start+len(" # "):])).Decode(&l)
	if err == nil && l.Date != "" {
		_, err = time.Parse(time.DateOnly, l.Date)
	}
	if err != nil {
		return l, fmt.Errorf("the record of its edition is damaged: %w", err)
	}
	return l, nil
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// parseListings returns the puzzles of a list, up to any error.
func parseListings(name string, text []byte) (listings []listing, err error) {
	for i, line := range strings.Split(lineEnds.Replace(string(text)), "\n") {
		line = strings.TrimSpace(line)
		version, isHeading := strings.CutPrefix(line, listHeading)
		if isHeading && !strings.HasPrefix(version+" ", strconv.Itoa(listVersion)+" ") {
			return nil, fmt.Errorf("%s is a list of version %.10s, and this program reads up to %d", name, version, listVersion)
		}
		if line == "" || line[0] == '#' {
			continue
		}
		l, err := parseListing(line)
		if err != nil {
			return listings, fmt.Errorf("%s:%d: %w", name, i+1, err)
		}
		listings = append(listings, l)
	}
	return listings, nil
}

// asUTF8 reads text as its byte order mark says, if an editor has given it one.
func asUTF8(text []byte) []byte {
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), text) // It replaces what it cannot read.
	return decoded
}

// readList returns a file's text, or none if it is missing.
func readList(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular() || info.Size() > largestUsedList:
		return nil, fmt.Errorf("%s: a list of used puzzles is a file of at most 1 GiB", path)
	}
	text, err := os.ReadFile(path)
	return asUTF8(text), err
}

// looksLikeList reports whether a file starts as a list of any version does.
func looksLikeList(path string) bool {
	start, _ := output.StartOf(path)
	listings, _ := parseListings(path, start)
	return len(listings) > 0 || output.IsUsedList(start)
}
