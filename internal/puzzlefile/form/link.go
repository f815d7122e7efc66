package form

import (
	"strings"

	"example.com/ninefold/internal/support/lazy"
)

// readShareLink takes the first part of a link that is a puzzle, or else what is
// wrong with the first that looks like one.
func readShareLink(link, _ string) (best Finding, ok bool) {
	const shortest = 61 // A shorter value is an id or a session, and not a puzzle cut short.
	if _, query, _ := strings.Cut(link, "?"); !strings.Contains(link, "://") && !strings.Contains(query, "=") {
		return best, false
	}
	var stated []Column
	for part := range strings.FieldsFuncSeq(link, OneOf("?&#/;,")) {
		name, value, named := strings.Cut(unescape(part), "=")
		if !named {
			name, value = "", name
		}
		if len(value) > 81 && len(value) < 90 { // the sentence goes on
			value = value[:81] + strings.TrimRight(value[81:], ".!:")
		}
		if NamesRule(name) {
			stated = append(stated, Column{Name: name, Value: value})
		} else if len(value) >= shortest && resembles(value) {
			if f := Exact(value); !ok || f.IsOpen() && !best.IsOpen() {
				best, ok = f, true
			}
		}
	}
	if ok {
		best.AddRules(stated)
	}
	return best, ok
}

var shortLink = lazy.Regexp(
	`^(https?://)?(\w+\.)*(sudokupad\.app|crackingthecryptic\.com|f-puzzles\.com|sudoku\.coach|tinyurl\.com)/\S+$`)
