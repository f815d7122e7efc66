package puzzlefile

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	"example.com/ninefold/internal/puzzlefile/notation"
)

// readJSON reads JSON Lines, or a list of objects.
func (a *answerReader) readJSON() error {
	first, _ := a.in.peekLine()
	first = bytes.TrimSpace(first)
	if first[0] == '[' || len(first) <= MaxLine && bytes.ContainsAny(first[len(first)-1:], "{[,") {
		return a.readDocument(first[0] == '[')
	}
	for {
		line, err := a.nextLine()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if strings.TrimSpace(line.text) == "" {
			a.in.skipEmptyLines()
			continue
		}
		text := []byte(line.text)
		new(nanQuoter).quote(text)
		var object map[string]json.RawMessage
		if err := json.Unmarshal(text, &object); err != nil {
			a.add(line.number, notation.Faulty(notation.Syntax, "bad JSON: %s", notation.Printable(err.Error())), "")
		} else {
			a.addObject(line.number, object)
		}
	}
}

// readDocument reads objects that may each take several lines. Their places
// count the objects.
func (a *answerReader) readDocument(inList bool) error {
	limited := &io.LimitedReader{R: a.in, N: maxAnswer}
	decoder := json.NewDecoder(&nanQuoter{r: limited})
	var err error
	if inList {
		_, err = decoder.Token()
	}
	for err == nil && a.ctx.Err() == nil && decoder.More() {
		var object map[string]json.RawMessage
		err = decoder.Decode(&object)
		if err == nil {
			limited.N = maxAnswer
			a.addObject(a.rows+1, object)
		}
	}
	if err == nil && inList {
		_, err = decoder.Token()
	}
	switch {
	case limited.N == 0:
		return errLongRow
	case err != nil:
		return notation.Faultf(notation.Syntax, "bad JSON in row %d: %s", a.rows+1, notation.Printable(err.Error()))
	}
	return nil
}

// A nanQuoter makes JSON of what Python writes for a missing value, by turning a
// bare NaN into the string "a". Outside a string, JSON has no other capital N.
type nanQuoter struct {
	r                 io.Reader
	inString, escaped bool
}

func (q *nanQuoter) Read(p []byte) (int, error) {
	n, err := q.r.Read(p)
	q.quote(p[:n])
	return n, err
}

func (q *nanQuoter) quote(text []byte) {
	for i, c := range text {
		switch {
		case c == '"' && !q.escaped:
			q.inString = !q.inString
		case c == 'N' && !q.inString:
			text[i] = '"'
		}
		q.escaped = c == '\\' && !q.escaped
	}
}

// addObject takes an object without the answer's key as a missing answer.
func (a *answerReader) addObject(line int, object map[string]json.RawMessage) {
	names := slices.Sorted(maps.Keys(object))
	columns, err := a.choose(names)
	if columns == nil {
		a.add(line, notation.Faulty(notation.BadValue, "%v", err), "")
		return
	}
	var fields [2]string
	for i, column := range columns {
		if value := object[names[column]]; json.Unmarshal(value, &fields[i]) != nil {
			fields[i] = string(value) // a list or a number
		}
	}
	a.add(line, a.parsePuzzle(fields[0]), fields[1])
}
