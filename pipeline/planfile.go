package pipeline

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxPlanBytes = 1 << 20
	quotaKeys    = "count, band, rating, technique, clues, symmetry, minimal, patience"
)

// ReadPlan reads and checks a plan in TOML:
//
//	[[quota]]
//	count = 20
//	technique = "jellyfish"
//
// The keys are the fields of [Quota], in lower case, and any other is a
// mistake. An error starts with name and the line.
func ReadPlan(r io.Reader, name string) (Plan, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(encoding.Nop.NewDecoder())), maxPlanBytes+1))
	if err != nil {
		return Plan{}, fmt.Errorf("%s: %w", name, err)
	}
	if len(text) > maxPlanBytes {
		return Plan{}, fmt.Errorf("%s: a plan may have at most 1 MiB", name)
	}
	plan, line, err := decodePlan(text)
	switch {
	case err == nil:
		return plan, nil
	case line == 0:
		return Plan{}, fmt.Errorf("%s: %w", name, err)
	default:
		return Plan{}, fmt.Errorf("%s:%d: %w", name, line, err)
	}
}

// decodePlan returns the line of an error, or 0 if it has none.
func decodePlan(text []byte) (plan Plan, line int, err error) {
	// Decoding into a struct would ignore the case of keys, and name Go's types
	// in its errors.
	var document map[string]any
	if err := toml.Unmarshal(text, &document); err != nil {
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ = syntax.Position()
		}
		return plan, line, fmt.Errorf("not valid TOML: %s", strings.TrimPrefix(err.Error(), "toml: "))
	}
	for _, key := range slices.Sorted(maps.Keys(document)) {
		if key != "quota" {
			return plan, lineOf(text, -1, key), fmt.Errorf("unknown key %.40q: a plan holds only [[quota]] tables, with the keys %s", key, quotaKeys)
		}
	}
	tables, ok := document["quota"].([]any)
	if !ok {
		return plan, lineOf(text, -1, "quota"), errors.New("the plan has no quota: start each with the line [[quota]]")
	}
	plan.Quotas = make([]Quota, len(tables))
	for i := 0; i < len(tables) && err == nil; i++ {
		err = plan.Quotas[i].decode(i, tables[i])
	}
	if err == nil {
		err = plan.Check()
	}
	if mistake, ok := errors.AsType[*quotaError](err); ok {
		line = cmp.Or(lineOf(text, mistake.index, mistake.key), lineOf(text, mistake.index, ""), lineOf(text, -1, "quota"))
	}
	return plan, line, err
}

func (q *Quota) decode(index int, value any) error {
	table, ok := value.(map[string]any)
	if !ok {
		return &quotaError{index: index, err: errors.New("it must be a table with the keys " + quotaKeys)}
	}
	for _, key := range slices.Sorted(maps.Keys(table)) {
		if err := q.set(key, table[key]); err != nil {
			return &quotaError{index, key, err}
		}
	}
	if _, ok := table["count"]; !ok {
		return &quotaError{index: index, err: errors.New("it has no count")}
	}
	return nil
}

func (q *Quota) set(key string, value any) error {
	words := map[string]*string{"band": &q.Band, "rating": &q.Rating, "technique": &q.Technique, "clues": &q.Clues, "symmetry": &q.Symmetry}
	switch {
	case key == "count":
		count, ok := value.(int64)
		if !ok || count < 1 || count > maxCount {
			return fmt.Errorf("%w, without quotes", errCount)
		}
		q.Count = int(count)
	case key == "patience":
		if q.Patience, _ = value.(int64); q.Patience < 1 {
			return errPatience
		}
	case key == "minimal":
		var ok bool
		if q.Minimal, ok = value.(bool); !ok {
			return errors.New("minimal must be true or false, without quotes")
		}
	case words[key] != nil:
		if *words[key] = word(value); *words[key] == "" {
			example := map[string]string{"band": "hard,expert", "rating": "4.5-5.4", "technique": "x-wing", "clues": "22-26", "symmetry": "mirror"}
			return fmt.Errorf("%s takes one word or number, as in %[1]s = %q", key, example[key])
		}
	default:
		return fmt.Errorf("unknown key %.40q: choose from %s", key, quotaKeys)
	}
	return nil
}

// word returns a string or a number as text, and anything else as "".
func word(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case int64:
		return strconv.FormatInt(value, 10)
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return ""
}

// lineOf returns the line of a key in the quota with that index, or 0. Index
// -1 is the top of the document, and the key "" is the start of the quota.
func lineOf(text []byte, index int, key string) int {
	offset := -1
	walkKeys(text, func(i int, name string, node *unstable.Node) {
		if offset < 0 && i == index && name == key {
			offset = int(node.Raw.Offset)
		}
	})
	if offset < 0 {
		return 0
	}
	return 1 + bytes.Count(text[:offset], []byte("\n"))
}

// walkKeys visits the places that lineOf can find, in a document that is valid.
func walkKeys(text []byte, visit func(index int, key string, node *unstable.Node)) {
	var parser unstable.Parser
	parser.Reset(text)
	const elsewhere = -2
	last, current := -1, -1
	for parser.NextExpression() {
		expression := parser.Expression()
		key := firstKey(expression)
		name := string(key.Data)
		switch {
		case expression.Kind == unstable.KeyValue:
			visit(current, name, key)
			if current == -1 && name == "quota" && expression.Value().Kind == unstable.Array {
				walkInline(expression.Value(), visit)
			}
		case name == "quota" && key.Next() != nil && last >= 0: // [quota.something]
			visit(last, string(key.Next().Data), key)
			current = elsewhere
		case name == "quota" && expression.Kind == unstable.ArrayTable:
			last++
			current = last
			visit(current, "", key)
		default:
			visit(-1, name, key)
			current = elsewhere
		}
	}
}

// walkInline visits quotas that are written as quota = [{...}, {...}].
func walkInline(array *unstable.Node, visit func(index int, key string, node *unstable.Node)) {
	for index, tables := 0, array.Children(); tables.Next(); index++ {
		if tables.Node().Kind != unstable.InlineTable {
			continue
		}
		for pairs := tables.Node().Children(); pairs.Next(); {
			key := firstKey(pairs.Node())
			visit(index, "", key)
			visit(index, string(key.Data), key)
		}
	}
}

func firstKey(node *unstable.Node) *unstable.Node {
	keys := node.Key()
	keys.Next()
	return keys.Node()
}
