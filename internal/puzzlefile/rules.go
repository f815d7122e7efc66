package puzzlefile

import (
	"slices"
	"strings"

	"example.com/ninefold/internal/puzzlefile/form"
)

// A file may state a puzzle's rules outside the puzzle: in the other values of its row or
// object, or on lines of their own. This file gathers them, and package form applies or
// refuses each.

// appendRules adds the rules that a value states, at any depth.
func (r *reader) appendRules(rules []Column, v *value) []Column {
	isAboutSteps := v.key == "evidence" || strings.Contains(v.key, "technique")
	mayBeObject := strings.HasPrefix(strings.TrimLeft(v.text, " "), "{")
	if isAboutSteps || v.role != ruleRole && v.role != aboutRole && (v.role != otherRole || !mayBeObject) {
		return rules
	}
	v = v.parsed()
	isCages := v.role == ruleRole && form.NamesCages(v.key)
	isNoRule := func(item value) bool { return item.role != ruleRole }
	switch {
	case v.role != ruleRole && v.opener == 0:
		return append(rules, form.RulesInTitle(v.text)...)
	case isCages && v.opener == '[':
		return append(rules, Column{Name: v.key, Value: v.text})
	case isCages, v.role == ruleRole && (v.opener == 0 || slices.ContainsFunc(r.itemsOf(v), isNoRule)):
		return append(rules, Column{Name: v.key, Value: r.flat(v, true)})
	}
	for _, item := range r.itemsOf(v) {
		rules = r.appendRules(rules, &item)
	}
	return rules
}

// readRules reports whether a line is a statement such as "variant: killer", or a title
// that names a kind.
func (t *textReader) readRules(l *line) bool {
	stated := form.RuleStated(l.word)
	switch {
	case t.explained.Rules != nil, stated == nil && form.RulesInTitle(l.word) == nil:
		return false
	case stated != nil:
		t.stateRules(l.number, stated)
	case !t.readHeader(l): // as "sudoku,diagonal" is
		t.readTitle(l.word)
	}
	t.openedWithProse = t.openedWithProse || !t.started
	return true
}

// readTitle takes the kind that a title or a comment names for the puzzles below it.
func (t *textReader) readTitle(text string) {
	if slices.Contains([]string{"#A ", "#B ", "#L ", "#S ", "#U "}, text[:min(len(text), 3)]) {
		return // the author, date, level, source or URL of a .sdk file
	}
	text = strings.TrimLeft(strings.TrimPrefix(strings.TrimPrefix(text, "#D"), "#C"), "#/ ")
	stated := append(form.RulesInTitle(text), form.RuleStated(text)...)
	if stated != nil {
		t.queue.Settle()
		t.stated = stated
	}
}

// readCaption gives a file's only puzzle the kind that is named below it.
func (t *textReader) readCaption() {
	if t.puzzles == 1 && len(t.held) == 1 && t.held[0].stated == nil {
		t.held[0].stated = t.stated
	}
}

// stateRules takes the rules of a statement such as "cages = [...]". They are for the
// puzzles to come, if such a statement stood before the first. Otherwise they are for the
// puzzle before, which must be the only one that they can be for.
func (t *textReader) stateRules(line int, rules []Column) {
	if len(rules) == 0 {
		return
	}
	t.queue.Settle()
	isRestated := func(old Column) bool { return old.Name == rules[0].Name }
	switch last := len(t.held) - 1; {
	case t.puzzles == 0, slices.ContainsFunc(t.stated, isRestated):
		t.stated = append(slices.DeleteFunc(slices.Clone(t.stated), isRestated), rules...)
	case last >= 0 && t.puzzles <= t.ruled+1:
		t.held[last].stated = slices.Concat(t.held[last].stated, rules)
	case form.AreRules(rules):
		t.fault(line, form.Faultf(form.UnsupportedRule,
			"cannot tell which of the puzzles above have the rule in %q: put it before them", rules[0].Name))
	}
	t.ruled = t.puzzles
}
