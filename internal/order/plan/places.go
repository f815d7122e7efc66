package plan

import (
	"bytes"

	"github.com/pelletier/go-toml/v2/unstable"
)

// A place is a key in a plan. The key "" is the start of a quota.
type place struct {
	table int // the index of a quota, or one of the constants below
	key   string
}

const (
	top        = -1 // the document itself
	bookTable  = -2
	benchTable = -3
	otherTable = -4
)

// settingTables are those whose keys another package reads.
var settingTables = map[string]int{"book": bookTable, "bench": benchTable}

// places holds the first line of each place.
type places map[place]int

// findPlaces reads a document that is valid TOML.
func findPlaces(text []byte) places {
	w := &walker{text: text, line: 1, found: places{}, table: top}
	var parser unstable.Parser
	parser.Reset(text)
	for parser.NextExpression() {
		if expression := parser.Expression(); expression.Kind == unstable.KeyValue {
			w.keyValue(expression)
		} else {
			w.header(expression)
		}
	}
	return w.found
}

type walker struct {
	text         []byte
	offset, line int // of the last key seen
	found        places
	table        int // that the next key belongs to
	quotas       int
}

func (w *walker) note(table int, name string, key *unstable.Node) {
	if offset := int(key.Raw.Offset); offset > w.offset {
		w.line += bytes.Count(w.text[w.offset:offset], []byte("\n"))
		w.offset = offset
	}
	if at := (place{table: table, key: name}); w.found[at] == 0 {
		w.found[at] = w.line
	}
}

func (w *walker) header(expression *unstable.Node) {
	key := firstKey(expression)
	name, inner := string(key.Data), key.Next()
	settings, isSettings := settingTables[name]
	w.table = otherTable
	switch {
	case name == "quota" && inner != nil && w.quotas > 0: // [quota.something]
		w.note(w.quotas-1, string(inner.Data), key)
	case name == "quota" && expression.Kind == unstable.ArrayTable:
		w.table = w.quotas
		w.quotas++
		w.note(w.table, "", key)
	case isSettings && inner != nil: // [book.words]
		w.note(settings, string(inner.Data), key)
	case isSettings:
		w.table = settings
		w.note(top, name, key)
	default:
		w.note(top, name, key)
	}
}

func (w *walker) keyValue(expression *unstable.Node) {
	key := firstKey(expression)
	name := string(key.Data)
	w.note(w.table, name, key)
	if w.table == top && name == "quota" && expression.Value().Kind == unstable.Array {
		w.inlineQuotas(expression.Value())
	}
}

// inlineQuotas visits quotas that are written as quota = [{...}, {...}].
func (w *walker) inlineQuotas(array *unstable.Node) {
	for index, tables := 0, array.Children(); tables.Next(); index++ {
		if tables.Node().Kind != unstable.InlineTable {
			continue
		}
		for pairs := tables.Node().Children(); pairs.Next(); {
			key := firstKey(pairs.Node())
			w.note(index, "", key)
			w.note(index, string(key.Data), key)
		}
	}
}

func firstKey(node *unstable.Node) *unstable.Node {
	keys := node.Key()
	keys.Next()
	return keys.Node()
}
