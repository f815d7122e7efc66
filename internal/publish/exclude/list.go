package exclude

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/ninefold/internal/storage/output"
	"example.com/ninefold/solver/puzzle"
)

// ListVersion is that of a list of used puzzles, which is text with a puzzle first on each line.
// Version 2 adds a heading, and after each puzzle a comment that says where it was published.
// Each line stands by itself, so lists can be sorted, joined and added to by hand.
const ListVersion = 2

const (
	largestUsedList = 1 << 30
	noteStart       = ` # {"edition":`
)

// A Listing is a line of a list. Only its puzzle is sure to be there.
type Listing struct {
	Puzzle puzzle.Puzzle `json:"-"`

	Edition string `json:"edition"`
	Number  int    `json:"n"`                 // in the edition, from 1
	Quota   int    `json:"quota,omitempty"`   // in the plan, from 1
	Name    string `json:"name,omitempty"`    // of the quota
	Unnamed bool   `json:"unnamed,omitempty"` // Name only describes the quota
	Date    string `json:"date,omitempty"`
	Family  string `json:"family,omitempty"` // unless that is its own id
}

// LineOf returns a puzzle's text for a file that may mix sizes, where a short line
// of cells would pass for a damaged puzzle.
func LineOf(p puzzle.Puzzle) string {
	if p.Rules.Side() < 9 {
		return p.Notation(nil)
	}
	return p.String()
}

// AppendTo appends its line.
func (l *Listing) AppendTo(text []byte) []byte {
	note, _ := json.Marshal(l) // Strings and numbers always encode.
	return fmt.Appendf(text, "%s # %s\n", LineOf(l.Puzzle), note)
}

func parseListing(line string) (l Listing, err error) {
	l.Puzzle, err = puzzle.Parse(strings.Fields(line)[0])
	if err == nil && l.Puzzle.Rules.Side() < 9 && !puzzle.IsNotation(strings.Fields(line)[0]) {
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

func parseListings(name string, text []byte) (listings []Listing, err error) {
	for i, line := range strings.Split(lineEnds.Replace(string(text)), "\n") {
		line = strings.TrimSpace(line)
		version, isHeading := strings.CutPrefix(line, output.ListHeading)
		if isHeading && !strings.HasPrefix(version+" ", strconv.Itoa(ListVersion)+" ") {
			return nil, fmt.Errorf("%s is a list of version %.10s, and this program reads up to %d", name, version, ListVersion)
		}
		if line == "" || line[0] == '#' {
			continue
		}
		l, err := parseListing(line)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, i+1, err)
		}
		listings = append(listings, l)
	}
	return listings, nil
}

// ReadList returns a list's text, in UTF-8, and its puzzles.
func ReadList(path string) (text []byte, listings []Listing, err error) {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > largestUsedList) {
		return nil, nil, fmt.Errorf("%s: a list of used puzzles is a file of at most 1 GiB", path)
	}
	text, err = os.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), text) // It replaces what it cannot read.
	listings, err = parseListings(path, text)
	return text, listings, err
}
