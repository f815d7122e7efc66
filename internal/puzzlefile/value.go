package puzzlefile

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/ninefold/internal/puzzlefile/form"
)

// A value is a field of a table, or a part of a JSON document. A row of a table and a
// JSON object are both a slice of values, and are read by the same rules.
type value struct {
	key  string
	role role // of the key
	// opener is '[' or '{' if text is the JSON of a list or an object, and else 0.
	opener byte
	text   string // Null is "".
	line   int
	items  []value // once they have been asked for
}

// A role is what the name of a column or a key says of its values.
type role int

const (
	otherRole    role = iota
	aboutRole         // a title or metadata, which may name rules
	cellRole          // one of the columns that hold a cell each
	solutionRole      // It is checked, and not kept.
	progressRole      // a game in progress, which is no second puzzle
	ruleRole
	answerRole // with [Input.Answers]
	// puzzleRole is the least of the roles of puzzleNames. The likelier a name is to
	// hold the puzzle, the greater its role, and from surestRole on it must.
	puzzleRole
	surestRole = puzzleRole + 9
)

// The names that have a role, as [form.Fold] gives them.
var (
	puzzleNames = []string{
		"board", "grid", "sudoku", "initial", "initialgrid", "initialboard", "problem", "questions", "puzzles",
		"question", "quiz", "quizzes", "puzzle",
	}
	solutionNames = []string{"solution", "solutions", "answer", "answers", "solved", "solvedboard"}
	progressNames = []string{"savedgames", "currentboard", "current", "progress"}
	aboutNames    = []string{
		"title", "name", "description", "prompt", "instruction",
		"meta", "metadata", "info", "config", "settings", "options", "extra", "extras", "details", "properties", "params",
	}
)

func (r *reader) roleOf(name string) role {
	const mostKept = 1000
	known, ok := r.roles[name]
	if ok {
		return known
	}
	switch folded := form.Fold(name); {
	case r.Answers != "" && folded == form.Fold(r.Answers):
		known = answerRole
	case form.Every(folded, form.IsDigit):
	case slices.Contains(puzzleNames, folded):
		known = puzzleRole + role(slices.Index(puzzleNames, folded))
	case slices.Contains(solutionNames, folded):
		known = solutionRole
	case slices.Contains(progressNames, folded):
		known = progressRole
	case slices.Contains(aboutNames, folded):
		known = aboutRole
	case form.NamesRule(name):
		known = ruleRole
	}
	if len(r.roles) < mostKept {
		r.roles[name] = known
	}
	return known
}

// A size is the length of a JSON value. Decoding into one passes over the value.
type size int

func (s *size) UnmarshalJSON(text []byte) error {
	*s = size(len(text))
	return nil
}

// itemsOf returns the items of a list or the members of an object. Those stay text until
// they are asked for in turn, so a large document takes little more room than its text.
func (r *reader) itemsOf(v *value) []value {
	if v.opener == 0 || v.items != nil {
		return v.items
	}
	if r.decoder == nil {
		r.decoder = json.NewDecoder(&r.decoded)
	}
	r.decoded.Reset(v.text)
	start, line, counted := r.decoder.InputOffset(), v.line, 0
	var length size
	_, err := r.decoder.Token()
	for v.items = make([]value, 0, 4); err == nil && r.decoder.More(); {
		var key json.Token
		if v.opener == '{' {
			key, _ = r.decoder.Token() // Decode meets any error again.
		}
		err = r.decoder.Decode(&length)
		if err != nil {
			break
		}
		end := int(r.decoder.InputOffset() - start)
		line, counted = line+strings.Count(v.text[counted:end-int(length)], "\n"), end-int(length)
		item := valueOf(v.text[counted:end], line)
		if name, ok := key.(string); ok {
			item.key, item.role = name, r.roleOf(name)
		}
		v.items = append(v.items, item)
	}
	if _, err := r.decoder.Token(); err != nil { // A literal writes only sound JSON, so this is for safety.
		r.decoder = nil
	}
	return v.items
}

// valueOf takes the JSON that a literal wrote.
func valueOf(text string, line int) value {
	v := value{text: text, line: line}
	switch {
	case text == "null", text == "":
		v.text = ""
	case text[0] == '[' || text[0] == '{':
		v.opener = text[0]
	case text[0] != '"':
	case strings.Contains(text, `\`):
		v.text = unquote(text)
	default:
		v.text = text[1 : len(text)-1]
	}
	return v
}

// unquote leaves text that is not UTF-8 so, where the decoder would hide that.
func unquote(quoted string) (text string) {
	_ = json.Unmarshal([]byte(quoted), &text)
	if !utf8.ValidString(quoted) {
		return strings.ReplaceAll(text, "\ufffd", "\xff")
	}
	return text
}

// parsed returns the list or the object that a text is, as in a field that a program
// wrote. Any other value stays as it is.
func (v *value) parsed() *value {
	text := strings.TrimSpace(v.text)
	if v.opener != 0 || text == "" || !isOpener(text[0]) {
		return v
	}
	l := literal{in: newBuffer(strings.NewReader(text))}
	translated, fault := l.next()
	if _, goesOn := l.in.byteAt(l.at); fault != nil || len(l.open) > 0 || goesOn && translated[0] == '[' {
		return v
	}
	return &value{key: v.key, role: v.role, opener: translated[0], text: translated, line: v.line}
}

// member returns the value under a key, or an empty one.
func (r *reader) member(v *value, key string) *value {
	for i, item := range r.itemsOf(v) {
		if strings.EqualFold(item.key, key) {
			return &v.items[i]
		}
	}
	return &value{}
}

// flat returns the texts in a value, joined with commas. With keys, each follows its
// key, and those that are false or empty are left out.
func (r *reader) flat(v *value, keys bool) string {
	if v.opener == 0 {
		return v.text
	}
	var parts []string
	for _, item := range r.itemsOf(v) {
		switch text := r.flat(&item, keys); {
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
