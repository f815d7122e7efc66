package schema

import (
	"fmt"
	"iter"
	"strconv"
	"strings"

	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/rating"
)

// A technique is one of the rating's, or one of the catalogue's.
type technique interface {
	~uint8
	String() string
}

func used[T technique](counts []uint16) iter.Seq2[T, int] {
	return func(yield func(T, int) bool) {
		for t, steps := range counts {
			if steps > 0 && !yield(T(t), int(steps)) {
				return
			}
		}
	}
}

// Counts yields the techniques of a rating's path with their numbers of
// steps, in the order of the ladder.
func Counts(r *rating.Rating) iter.Seq2[rating.Technique, int] {
	return used[rating.Technique](r.Counts[:])
}

// SimpleCounts yields the techniques of a simple path with their numbers of
// steps, from the easiest.
func SimpleCounts(tags *paths.Tags) iter.Seq2[catalog.Technique, int] {
	return used[catalog.Technique](tags.Counts[:])
}

// appendCounts appends a JSON object: {"hidden-single":52,"x-wing":1}.
func appendCounts[T technique](text []byte, counts []uint16) []byte {
	text = append(text, '{')
	for t, steps := range used[T](counts) {
		text = appendCount(text, t.String(), uint16(steps))
	}
	return append(text, '}')
}

// appendCount appends a member to an object that has been opened.
func appendCount(text []byte, name string, steps uint16) []byte {
	if text[len(text)-1] != '{' {
		text = append(text, ',')
	}
	text = append(text, '"')
	text = append(text, name...)
	text = append(text, `":`...)
	return strconv.AppendUint(text, uint64(steps), 10)
}

func countsValue[T technique](counts []uint16) Value {
	var buffer [256]byte
	return Value{Text: string(appendCounts[T](buffer[:0], counts))}
}

// ParseCounts yields the techniques and the numbers of steps in the text of a
// [StepCounts] column.
func ParseCounts(text string) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for rest := strings.Trim(text, "{}"); rest != ""; {
			var entry string
			entry, rest, _ = strings.Cut(rest, ",")
			name, number, _ := strings.Cut(entry, ":")
			steps, _ := strconv.Atoi(number) // setCounts refuses what is no number.
			if !yield(strings.Trim(name, `"`), steps) {
				return
			}
		}
	}
}

// setCounts reads only what appendCounts could write, which filters rely on. The
// order is free, since a later catalogue may rank its techniques otherwise.
func setCounts[T technique](counts []uint16, text string, parse func(string) (T, error)) error {
	var buffer [256]byte
	again := append(buffer[:0], '{')
	for name, steps := range ParseCounts(text) {
		t, err := parse(name)
		if err != nil {
			return err
		}
		if counts[t] == 0 && uint16(steps) > 0 {
			counts[t] = uint16(steps)
			again = appendCount(again, t.String(), counts[t])
		}
	}
	if string(append(again, '}')) != text {
		return fmt.Errorf("%.60q is not a list of counts", text)
	}
	return nil
}
