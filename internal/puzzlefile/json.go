package puzzlefile

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"example.com/ninefold/internal/puzzlefile/form"
	"example.com/ninefold/internal/support/humanize"
	"example.com/ninefold/internal/support/lazy"
)

// beforeLiteral matches what may stand on a line before a literal: a declaration such
// as "int[][] board =" or ">> B(:,:,2) =", calls such as "np.array(", and a type.
var beforeLiteral = lazy.Regexp(`^(?:[\s>]*[A-Za-z_$][\w\s\[\]{}():;,$.<>&]*=)?` +
	`[\s\x{feff}]*(?:\[code\]|` + "`+" + `)?\s*(?:[A-Za-z][\w.]*[(!]|(?:\[\d*\])+\w+|new \w+(?:\[\])+)*\s*`)

// indexLiteral returns where on a line a JSON value or a program's list may start, or -1.
func indexLiteral(line string) int {
	const longestCode, longestProse = 120, 4096
	line = line[:min(len(line), longestProse)]
	head := line[:min(len(line), longestCode)]
	switch start := 0; {
	case strings.IndexByte(line, '[') < 0 && strings.IndexByte(head, '{') < 0 && strings.IndexByte(head, '(') < 0:
	case strings.Contains(head, "[|"): // MiniZinc's rows are those of a grid.
	case isOpener(line[0]) && !strings.HasPrefix(line, "[code]"):
		return 0
	default:
		start = len(beforeLiteral().FindString(head))
		if start < len(line) && isOpener(line[start]) && form.Find(head[:start], true) == nil {
			return start
		}
		// A list of lists may also end a sentence.
		start = strings.Index(line, "[[")
		if start > 0 && line[start-1] == ' ' && form.Find(line[:start], true) == nil {
			return start
		}
	}
	return -1
}

// readLiteral reads the value that starts on a line, unless it proves to be no data.
func (t *textReader) readLiteral(ahead *line) bool {
	start := indexLiteral(ahead.raw)
	if start < 0 || isComment(strings.TrimSpace(ahead.raw)) {
		return false
	}
	paused, first, taken := t.paused, t.in.line, t.in.taken
	t.paused = nil // A pause inside a value ends no grid.
	defer func() { t.paused = paused }()
	l := &t.literal
	*l = literal{in: t.in, at: start, line: first, open: l.open[:0], out: l.out}
	found, fault := t.readParts(l, form.RuleAssigned(ahead.raw, start))
	isObject := len(l.out) > 0 && l.out[0] == '{'
	if isObject && fault == nil && !found && t.started {
		t.queue.Settle()
		t.fault(first, noPuzzleKey)
		found = true
	}
	isData := l.sure && (l.line > first || isObject || t.in.taken > taken || !t.inList && fault == errCutOff)
	if !found && !isData && (fault == nil || fault.Cause != form.Limit) {
		return false
	}
	t.inList, ahead.size = l.oneLine && t.started, 0
	if fault != nil {
		t.skipRest(l, first, fault)
		return true
	}
	t.in.take(l.at)
	// What is left of a statement, or parts two values, is no text of its own.
	for c, _ := t.in.byteAt(0); strings.IndexByte(" \t,;).`", c) >= 0; c, _ = t.in.byteAt(0) {
		t.in.take(1)
	}
	return true
}

var noPuzzleKey = form.Faultf(form.BadValue, `the object has no "puzzle"`)

// readParts reads the puzzles of a literal, or else the rule that it is assigned to.
func (t *textReader) readParts(l *literal, rule string) (found bool, fault *Fault) {
	emit := func(record Record) {
		t.queue.Settle()
		t.add(&record)
		found = true
	}
	for isFirst := true; isFirst || fault == nil && len(l.open) > 0 && t.going(); isFirst = false {
		line, text := l.line, ""
		text, fault = l.next()
		v, isWhole := valueOf(text, line), isFirst && fault == nil && len(l.open) == 0
		switch {
		case rule != "" && isWhole:
			v.key, v.role = rule, ruleRole
			t.stateRules(line, t.appendRules(nil, &v))
			found = true
		case rule != "" && l.sure:
			t.stateRules(line, []Column{{Name: rule, Value: "unreadable"}})
		case isWhole:
			t.readValue(&v, scope{isList: true}, emit)
			if !found && !t.inList { // It may be the head of a file.
				t.stateRules(line, t.appendRules(nil, &v))
			}
		default:
			t.readList(&v, scope{isList: true, hasPuzzles: found}, emit)
		}
	}
	return found, fault
}

// skipRest reports a fault, and takes the rest of its value: the lines that are
// indented, or start as a member or a closing bracket does.
func (t *textReader) skipRest(l *literal, first int, fault *Fault) {
	t.queue.Settle()
	if fault.Cause == form.Limit {
		t.abandon(l.line, fault)
		return
	}
	// A line that starts with the fault may be a sound one, after a value that was cut off.
	belongs, last := l.line == first || l.start > 0 && t.in.unread()[l.start-1] != '\n', l.line
	for t.in.take(l.start); t.going(); belongs = false {
		line, next := t.in.lineAt(0, MaxLine)
		if next == 0 || !belongs && (l.oneLine || len(line) > 0 && !bytes.ContainsAny(line[:1], " \t\"']})")) {
			break
		}
		last = t.in.line
		t.in.take(next)
	}
	if last > l.line {
		fault = form.Faultf(fault.Cause, "%s; the value is not read up to line %d", fault.Text, last)
	}
	t.fault(l.line, fault)
}

// A scope is what the values around a JSON value say of it.
type scope struct {
	// isList is set where every item should be a puzzle, if one is.
	isList bool
	// hasPuzzles is set once one has been.
	hasPuzzles bool
	// rules are those that the objects around it state.
	rules []Column
}

// readValue finds the puzzles of a value, sound or damaged.
func (r *reader) readValue(v *value, where scope, emit func(Record)) {
	switch record := (Record{}); {
	case r.puzzleOf(v, &record):
		record.AddRules(where.rules)
		emit(record)
	case v.opener == '{':
		r.readObject(r.itemsOf(v), where, emit)
	default:
		r.readList(v, where, emit)
	}
}

// readList reports the items that hold no puzzle, if others do.
func (r *reader) readList(list *value, where scope, emit func(Record)) {
	items, reported := r.itemsOf(list), 0
	reportUpTo := func(end int) {
		for ; reported < end; reported++ {
			if item := items[reported]; where.isList || item.opener == '[' && len(r.itemsOf(&item)) > 3 {
				emit(*r.stray(&item))
			}
		}
	}
	for i := 0; i < len(items) && r.going(); i++ {
		item := items[i] // Its own items are let go with this copy.
		r.readValue(&item, scope{rules: where.rules}, func(record Record) {
			reportUpTo(i)
			reported, where.hasPuzzles = i+1, true
			emit(record)
		})
	}
	if where.hasPuzzles {
		reportUpTo(len(items))
	}
}

// readObject takes the puzzle under the likeliest name of one. If there is none, whatever
// is shaped like one is one, but for a full grid, which is a solution.
func (r *reader) readObject(members []value, where scope, emit func(Record)) {
	var record, named Record
	holder := -1
	for i := range members {
		isLikelier := members[i].role >= puzzleRole && (holder < 0 || members[i].role > members[holder].role)
		if isLikelier && r.puzzleOf(&members[i], &named) {
			record, holder = named, i
		}
	}
	if holder < 0 {
		record, holder = r.searchObject(members, where, emit)
	}
	if holder >= 0 {
		r.complete(&record, members, holder, where.rules)
		emit(record)
	}
}

// searchObject returns the puzzle in an object, and the member that holds it, if there is
// just one. Otherwise it emits them, and the holder is -1.
func (r *reader) searchObject(members []value, where scope, emit func(Record)) (last Record, holder int) {
	const longestHash = 64
	object, found := &value{opener: '{', items: members}, 0
	where.rules = slices.Clip(where.rules) // Other objects may share them.
	for i := range members {
		if members[i].role == ruleRole || members[i].role == aboutRole {
			where.rules = r.appendRules(where.rules, &members[i])
		}
	}
	if r.readFrame(object, where, emit) {
		return last, -1
	}
	addGame := r.libreGames(object)
	for i := range members {
		v := &members[i]
		if v.role > aboutRole && v.role < puzzleRole {
			continue
		}
		r.readValue(v, scope{isList: v.role >= puzzleRole, rules: where.rules}, func(record Record) {
			isNoise := record.Fault != nil && v.opener == 0 && len(v.text) <= longestHash &&
				record.Fault.Cause != form.UnsupportedRule
			if isNoise || record.IsFull() && !record.Certain && v.role < puzzleRole {
				return
			}
			addGame(found, &record)
			if found > 0 {
				emit(last)
			}
			last, holder, found = record, i, found+1
		})
	}
	isMissing := func(v value) bool {
		isIndex := len(v.text) <= 9 && form.Every(v.text, form.IsDigit)
		return v.role >= surestRole && v.opener == 0 && !isIndex
	}
	switch missing := slices.IndexFunc(members, isMissing); {
	case found == 1:
		return last, holder
	case found > 1:
		emit(last)
	case missing >= 0:
		emit(*r.stray(&members[missing]))
	}
	return last, -1
}

// readFrame reports whether an object is a table as pandas writes one, and reads its rows
// if so. It has "columns" and "data", or else an object for each column, keyed by row.
func (r *reader) readFrame(object *value, where scope, emit func(Record)) bool {
	if names := r.itemsOf(r.member(object, "columns")); len(names) > 0 && r.member(object, "data").opener == '[' {
		for _, row := range r.itemsOf(r.member(object, "data")) {
			fields := r.itemsOf(&row)
			if len(fields) != len(names) || row.opener != '[' {
				r.readValue(&row, where, emit)
				continue
			}
			for c, name := range names {
				fields[c].key, fields[c].role = name.text, r.roleOf(name.text)
			}
			r.readObject(fields, where, emit)
		}
		return true
	}
	columns := object.items
	sameRow := func(a, b value) bool { return a.key == b.key && form.Every(a.key, form.IsDigit) }
	for i := range columns {
		if columns[i].opener != '{' || !slices.EqualFunc(r.itemsOf(&columns[i]), r.itemsOf(&columns[0]), sameRow) {
			return false
		}
	}
	if !slices.ContainsFunc(columns, func(v value) bool { return v.role >= puzzleRole || v.role == answerRole }) {
		return false
	}
	for row := range columns[0].items {
		fields := make([]value, len(columns))
		for c, column := range columns {
			fields[c] = column.items[row]
			fields[c].key, fields[c].role = column.key, column.role
		}
		r.readObject(fields, scope{}, emit)
	}
	return true
}

// libreGames returns what gives a board of a LibreSudoku backup its saved game.
func (r *reader) libreGames(backup *value) func(board int, record *Record) {
	games := map[string]value{}
	for _, game := range r.itemsOf(r.member(backup, "savedGames")) {
		games[r.member(&game, "uid").text] = game
	}
	boards := r.itemsOf(r.member(backup, "boards"))
	return func(board int, record *Record) {
		if len(games) > 0 && board < len(boards) {
			game := games[r.member(&boards[board], "uid").text]
			record.AddLibreGame(r.member(&game, "currentBoard").text, r.member(&game, "notes").text)
		}
	}
}

// stray says what is wrong with a value that stands where a puzzle should.
func (r *reader) stray(v *value) *Record {
	switch v.opener {
	case '[':
		items := humanize.Plural(len(r.itemsOf(v)), "item")
		return recordAt(v.line, form.Faulty(form.RowCount, "a list of %s found, 9 rows needed", items))
	case '{':
		return recordAt(v.line, form.Finding{Fault: noPuzzleKey})
	}
	return recordAt(v.line, r.mustField(cmp.Or(v.text, "null")))
}
