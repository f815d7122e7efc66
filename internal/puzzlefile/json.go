package puzzlefile

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	"example.com/ninefold/internal/puzzlefile/form"
)

// A node is a JSON value: a list, an object, or text. Null is "".
type node struct {
	opener    json.Delim // 0 for text
	key, text string
	role      // of the key
	line      int
	items     []node
	// yielded is set for a list or an object that has had puzzles among its items.
	yielded bool
}

// spillAt is the size at which a value is known to be a collection, whose items are
// read as they come so that a file of any size takes little memory.
const spillAt = 256 << 10

// A jsonReader builds the nodes of a value.
type jsonReader struct {
	*textReader
	source  literal
	decoder *json.Decoder
	// path is the lists and objects that are open.
	path    []*node
	spilled bool
}

// readLiteral reads the value that starts so many bytes into the line ahead. If that
// proves to be no data it takes nothing, and reports false.
func (t *textReader) readLiteral(start int) bool {
	paused, line := t.paused, t.in.line
	t.paused = nil // A pause inside a value ends no grid.
	defer func() { t.paused = paused }()
	j := &t.json
	j.textReader, j.spilled = t, false
	j.source = literal{in: t.in, at: start, line: line, token: j.source.token}
	if j.decoder == nil {
		j.decoder = json.NewDecoder(&j.source)
	}
	var value node
	err := j.build(&value)
	if err != nil {
		j.decoder = nil
	}
	found := j.puzzlesIn(&value, scope{isList: true})
	if value.opener == '{' && err == nil && found == nil && !j.spilled && t.started {
		found = []*Record{recordAt(line, form.Faulty(form.BadValue, `the object has no "puzzle"`))}
	}
	isData := j.source.sure && (j.source.line > line || value.opener == '{' || !t.inList && j.source.fault == errCutOff)
	fault, _ := errors.AsType[*Fault](err)
	if found == nil && !j.spilled && !isData && (fault == nil || fault.Cause != form.Limit) {
		return false
	}
	j.addAll(found)
	t.inList = j.source.oneLine && t.started
	if err == nil {
		t.in.take(j.source.at)
		return true
	}
	if fault == nil {
		fault = form.Faultf(form.Syntax, "bad JSON: %v", err)
	}
	j.skipRest(line, fault)
	return true
}

func (j *jsonReader) addAll(found []*Record) {
	for _, record := range found {
		j.settle()
		j.add(record)
	}
}

// skipRest reports a fault, and takes the rest of its value: the lines that are
// indented, or start as a member or a closing bracket does.
func (j *jsonReader) skipRest(first int, fault *Fault) {
	j.settle()
	at := j.source.line
	if fault.Cause == form.Limit {
		j.abandon(at, fault)
		return
	}
	j.in.take(j.source.start)
	// A line that starts with the fault may be a sound one, after a value that was cut off.
	belongs := at == first || j.source.start > 0 && j.in.data[j.in.pos-1] >= ' '
	for last := at; j.going(); belongs = false {
		line, next := j.in.lineAt(0, MaxLine)
		if next == 0 || !belongs && (j.source.oneLine || len(line) > 0 && !bytes.ContainsAny(line[:1], " \t\"']})")) {
			if last > at {
				fault = form.Faultf(fault.Cause, "%s; the value is not read up to line %d", fault.Text, last)
			}
			break
		}
		last = j.in.line
		j.in.take(next)
	}
	j.fault(at, fault)
}

// build reads a value. After an error, n has the items that were whole, and the
// lists that were open.
func (j *jsonReader) build(n *node) error {
	token, err := j.decoder.Token()
	n.line = j.source.line
	n.text, _ = token.(string)
	n.opener, _ = token.(json.Delim)
	if err != nil || n.opener == 0 {
		return err
	}
	j.path = append(j.path, n)
	defer func() { j.path = j.path[:len(j.path)-1] }()
	for j.going() && j.decoder.More() {
		var item node
		if n.opener == '{' {
			token, err = j.decoder.Token()
			item.key, _ = token.(string)
			item.role = j.roleOf(item.key)
		}
		if err == nil {
			err = j.build(&item)
		}
		if err == nil || item.opener != 0 {
			n.items = append(n.items, item)
		}
		if err != nil {
			n.text = cutOff
			return err
		}
		j.spill(n)
	}
	_, err = j.decoder.Token()
	if err != nil {
		n.text = cutOff
	}
	return err
}

// cutOff is the text of a list or an object that was not closed.
const cutOff = "cut off"

// spill reads the items so far of a large value, and lets go of them.
func (j *jsonReader) spill(n *node) {
	const mostItems = 1000 // more than any puzzle has
	last := &n.items[len(n.items)-1]
	if j.source.at < spillAt ||
		len(n.items) < mostItems && (n.opener == '{' || last.opener != '{' || j.source.at < MaxValue/2) {
		return
	}
	where := scope{isList: true}
	for i, outer := range j.path[:len(j.path)-1] {
		where = where.inside(outer).under(j.path[i+1])
	}
	j.nameColumns(&node{items: []node{*j.path[0].member("columns"), *n}})
	found := j.puzzlesIn(n, where)
	n.items, n.yielded = n.items[:0], n.yielded || found != nil
	if found != nil || j.source.sure {
		j.addAll(found)
		j.in.take(j.source.at)
		j.source.at, j.source.start, j.spilled = 0, 0, true
	}
}

// member returns the value under a key, or an empty one.
func (n *node) member(key string) *node {
	for i := range n.items {
		if strings.EqualFold(n.items[i].key, key) {
			return &n.items[i]
		}
	}
	return &noNode
}

var noNode node

// value returns the node for encoding/json. Text that spells a whole number or a
// truth is that again, unless it is as long as a puzzle.
func (n *node) value() any {
	const longestNumber = 6
	switch {
	case n.opener == '[':
		list := make([]any, len(n.items))
		for i := range list {
			list[i] = n.items[i].value()
		}
		return list
	case n.opener == '{':
		object := map[string]any{}
		for i := range n.items {
			object[n.items[i].key] = n.items[i].value()
		}
		return object
	case n.text == "":
		return nil
	case strings.EqualFold(n.text, "true"), strings.EqualFold(n.text, "false"):
		return strings.EqualFold(n.text, "true")
	case len(n.text) <= longestNumber && json.Valid([]byte(form.CellText(n.text))) && form.IsDigit(rune(n.text[0])):
		return json.RawMessage(form.CellText(n.text))
	}
	return n.text
}

func (n *node) json() []byte {
	text, _ := json.Marshal(n.value()) // It has only what JSON has.
	return text
}

// flat returns the texts in a node, joined with commas. With keys, each follows its
// key, and those that are false or empty are left out.
func (n *node) flat(keys bool) string {
	if n.opener == 0 {
		return n.text
	}
	var parts []string
	for i := range n.items {
		switch item, text := &n.items[i], n.items[i].flat(keys); {
		case !keys:
			parts = append(parts, text)
		case text == "" || strings.EqualFold(text, "false"):
		case strings.EqualFold(text, "true") && !form.Every(item.key, form.IsDigit):
			parts = append(parts, item.key)
		default:
			parts = append(parts, strings.TrimPrefix(item.key+","+text, ","))
		}
	}
	return strings.Join(parts, ",")
}
