package rating

import (
	"fmt"
	"strconv"
	"strings"
)

// A Score is a place on the scale, in whole tenths: 42 is 4.2.
type Score uint8

// The ends of the scale. No step scores MaxScore: it is the rating of a puzzle
// on which every level fails.
const (
	MinScore Score = 10
	MaxScore Score = 200
)

// ParseScore reads a score from 1.0 to 20.0, with at most one decimal.
func ParseScore(text string) (Score, error) {
	whole, tenth, dotted := strings.Cut(text, ".")
	if !dotted {
		tenth = "0"
	}
	n, err := strconv.ParseUint(whole+tenth, 10, 8)
	if err != nil || len(tenth) != 1 || Score(n) < MinScore || Score(n) > MaxScore {
		return 0, fmt.Errorf("%q is not a rating: want a number from %v to %v with at most one decimal, such as 4.2",
			text, MinScore, MaxScore)
	}
	return Score(n), nil
}

// String returns the score with one decimal: "4.2".
func (s Score) String() string { return strconv.Itoa(int(s/10)) + "." + string('0'+rune(s%10)) }

// Float returns the score as a number: 4.2.
func (s Score) Float() float64 { return float64(s) / 10 }

// Band returns the band that the score falls in.
func (s Score) Band() Band {
	b := Easy
	for b < Extreme && s > bands[b].highest {
		b++
	}
	return b
}

// A Band is a range of scores that ask alike of a player.
type Band uint8

// The bands, from the easiest.
const (
	Easy    Band = iota // hidden singles
	Medium              // naked singles and direct techniques
	Hard                // locked candidates, subsets, fish and wings
	Expert              // uniqueness, quads and short chains
	Extreme             // long and forcing chains
)

var bands = [...]struct {
	name            string
	lowest, highest Score
}{
	Easy:    {name: "easy", lowest: MinScore, highest: 15},
	Medium:  {name: "medium", lowest: 17, highest: 25},
	Hard:    {name: "hard", lowest: 26, highest: 44},
	Expert:  {name: "expert", lowest: 45, highest: 69},
	Extreme: {name: "extreme", lowest: 70, highest: MaxScore},
}

// Bands returns the five bands, from the easiest.
func Bands() []Band { return []Band{Easy, Medium, Hard, Expert, Extreme} }

// ParseBand returns the band of that name.
func ParseBand(name string) (Band, error) {
	for b, band := range bands {
		if band.name == name {
			return Band(b), nil
		}
	}
	return 0, fmt.Errorf("unknown band %q: want easy, medium, hard, expert or extreme", name)
}

// String returns the band's stable lower-case name.
func (b Band) String() string {
	if b > Extreme {
		return fmt.Sprintf("band(%d)", uint8(b))
	}
	return bands[b].name
}

// Range returns the lowest and the highest score of the band.
func (b Band) Range() (lowest, highest Score) {
	if b > Extreme {
		return 0, 0
	}
	return bands[b].lowest, bands[b].highest
}

// MarshalText returns the band's name.
func (b Band) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText reads what [ParseBand] reads.
func (b *Band) UnmarshalText(text []byte) (err error) {
	*b, err = ParseBand(string(text))
	return err
}
