package hint

import (
	"reflect"
	"slices"
	"strings"

	"example.com/ninefold/internal/teach/draw"
	"example.com/ninefold/internal/teach/words"
)

// A passage is lines of text, each with what it adds to the drawing. Only the
// lines of a chain add anything.
type passage []draw.Frame

func lines(texts ...string) (p passage) {
	for _, text := range texts {
		p = append(p, draw.Frame{Text: text})
	}
	return p
}

// why returns the argument of an account.
func why(a *words.Account) passage {
	if a.WhyFrames != nil {
		return a.WhyFrames
	}
	return lines(a.Why...)
}

// then returns what follows from the argument of an account.
func then(a *words.Account) passage {
	if a.ThenFrames != nil {
		return a.ThenFrames
	}
	return lines(a.Then...)
}

func (p passage) String() string {
	texts := make([]string, len(p))
	for i := range p {
		texts[i] = p[i].Text
	}
	return strings.Join(texts, "\n")
}

// frames returns the passage if any line of it draws something, and else nil.
func (p passage) frames() []draw.Frame {
	if slices.ContainsFunc(p, func(f draw.Frame) bool { return !reflect.ValueOf(f.Drawing).IsZero() }) {
		return p
	}
	return nil
}
