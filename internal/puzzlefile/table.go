package puzzlefile

import (
	"context"
	"errors"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/ninefold/internal/puzzlefile/form"
	"example.com/ninefold/solver/grid"
	"example.com/ninefold/solver/puzzle"
)

// A role is what the name of a column or a key says of its values.
type role struct {
	// rank is 0 unless the name is a puzzle's. The likelier that is, the higher.
	rank                         int
	isSolution, isRule, isAnswer bool
	// isProgress is set for a game in progress, which is no second puzzle.
	isProgress bool
}

// The names that have a role, as [form.Fold] gives them.
var (
	puzzleNames = []string{
		"board", "grid", "sudoku", "initial", "initialgrid", "initialboard", "problem", "questions", "puzzles",
		"question", "quiz", "quizzes", "puzzle",
	}
	solutionNames = []string{"solution", "solutions", "answer", "answers", "solved", "solvedboard"}
	progressNames = []string{"savedgames", "currentboard", "current", "progress"}
)

// surestRank is the least rank of a name that must hold a puzzle.
const surestRank = 10

func (r *reader) roleOf(name string) role {
	const mostKept = 1000
	known, ok := r.roles[name]
	if ok {
		return known
	}
	folded := form.Fold(name)
	known = role{isAnswer: r.Answers != "" && folded == form.Fold(r.Answers)}
	if !known.isAnswer && !form.Every(folded, form.IsDigit) {
		known = role{
			rank: slices.Index(puzzleNames, folded) + 1, isRule: form.NamesRule(name),
			isSolution: slices.Contains(solutionNames, folded), isProgress: slices.Contains(progressNames, folded),
		}
	}
	if len(r.roles) < mostKept {
		r.roles[name] = known
	}
	return known
}

// A table is what the names of some columns say about them.
type table struct {
	names []string
	// puzzles are the columns with a puzzle's name, likeliest first, and others
	// those that may hold one under a name of their own.
	puzzles, others, solutions, rules []int
	// firstCell is the first of 81 columns with a cell each, or -1.
	firstCell int
	answer    int // with [Input.Answers]; or -1
}

func (r *reader) newTable(names []string) *table {
	t := &table{names: names, firstCell: -1, answer: -1}
	for i, name := range names {
		switch role := r.roleOf(name); {
		case t.isCell(i):
		case role.isAnswer && t.answer < 0:
			t.answer = i
		case t.firstCell < 0 && numberCells(names[i:]):
			t.firstCell = i
		case role.rank > 0:
			t.puzzles = append(t.puzzles, i)
		case role.isSolution:
			t.solutions = append(t.solutions, i)
		case role.isRule:
			t.rules = append(t.rules, i)
		default:
			t.others = append(t.others, i)
		}
	}
	slices.SortStableFunc(t.puzzles, func(a, b int) int { return r.roleOf(names[b]).rank - r.roleOf(names[a]).rank })
	return t
}

// numberCells reports whether the first 81 names count the cells, from 0 or from
// 1: straight through as in "cell_80", or by row and column as in "r9c9" or "I9".
func numberCells(names []string) bool {
	if len(names) < grid.Cells {
		return false
	}
	number := func(name string) int {
		name = form.Fold(form.CellText(name))
		if len(name) == 2 && names[0][:min(1, len(names[0]))] != names[9][:min(1, len(names[9]))] && name[0] >= 'a' {
			return 10*int(name[0]-'a'+1) + int(name[1]-'0')
		}
		n, err := strconv.Atoi(strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !form.IsDigit(r) }), ""))
		if err != nil || strings.HasPrefix(name, "unnamed") {
			return -1
		}
		return n
	}
	first, perRow := number(names[0]), number(names[9])-number(names[0])
	for c, name := range names[:grid.Cells] {
		if first != 0 && first != 1 && first != 11 || perRow != 9 && perRow != 10 || number(name) != first+c/9*perRow+c%9 {
			return false
		}
	}
	return true
}

func (t *table) namesPuzzle() bool { return t.firstCell >= 0 || len(t.puzzles) > 0 }

func (t *table) isCell(column int) bool {
	return t.firstCell >= 0 && t.firstCell <= column && column < t.firstCell+grid.Cells
}

// findPuzzle returns the column in which a row has something like a puzzle, or -1.
// The first row to have one settles the column.
func (r *reader) findPuzzle(t *table, fields []string, f *form.Finding) int {
	if t.firstCell >= 0 {
		*f = form.Faulty(form.Length, "%d fields found, and the header has %d", len(fields), len(t.names))
		if len(fields) == len(t.names) {
			values := slices.Clone(fields[t.firstCell:][:grid.Cells])
			for c := range values {
				values[c] = form.CellText(form.Normalize(values[c]))
			}
			*f, _ = form.Values(values)
		}
		return t.firstCell
	}
	for i, column := range t.puzzles {
		if column < len(fields) && r.field(fields[column], f) {
			t.puzzles, t.others = t.puzzles[i:i+1], nil
			return column
		}
	}
	var found []int
	var names []string
	for _, column := range t.others {
		var other form.Finding
		if column < len(fields) && r.field(fields[column], &other) && !other.IsFull() &&
			(other.Fault == nil || other.Fault.Cause == form.UnsupportedRule) {
			*f, found, names = other, append(found, column), append(names, t.names[column])
		}
	}
	switch len(found) {
	case 0:
		return -1
	case 1:
		t.puzzles, t.others = found, nil
	default:
		*f = form.Faulty(form.Ambiguous, "several columns hold puzzles (%s): name one of them puzzle",
			strings.Join(names, ", "))
	}
	return found[0]
}

// addRow takes a row whose puzzle has been read from a column.
func (r *reader) addRow(t *table, fields []string, column int, record *Record) {
	switch {
	case record.Fault != nil && record.Fault.Cause == form.Ambiguous && t.others != nil:
		r.abandon(record.Line, record.Fault)
		return
	case r.Answers != "" && t.answer < 0:
		r.fault(0, noColumn(r.Answers, t.names))
		r.stopped = true
		return
	}
	fields = append(fields, make([]string, max(0, len(t.names)-len(fields)))...)
	if t.rules != nil {
		var stated []Column
		for _, i := range t.rules {
			stated = append(stated, Column{Name: t.names[i], Value: fields[i]})
		}
		record.AddRules(stated)
	}
	record.Certain = true
	for _, i := range t.solutions {
		var solution form.Finding
		if r.Answers == "" && r.field(fields[i], &solution) {
			record.CheckSolution(&solution)
		}
	}
	if r.Answers != "" {
		record.Columns = []Column{{Name: t.names[t.answer], Value: fields[t.answer]}}
	}
	for i, name := range t.names {
		if r.keepsColumns() && i != column && i != t.answer && !t.isCell(i) {
			r.keep(record, name, fields[i])
		}
	}
	r.add(record)
}

func (r *reader) keepsColumns() bool { return r.KeepColumns || r.Answers != "" }

// keep gives a record one more of the columns beside its puzzle, unless that is its
// solution or the index that pandas writes.
func (r *reader) keep(record *Record, name, value string) {
	name = strings.TrimSpace(name)
	switch {
	case name == "", strings.HasPrefix(name, "Unnamed: "), name == "__index_level_0__", r.roleOf(name).isSolution:
	case r.Answers == "" && !r.anyEncoding && record.Fault == nil && !utf8.ValidString(name+value):
		record.Fault = form.Faultf(form.Encoding,
			"column %s is not UTF-8, and may be Windows-1252: save the file as UTF-8", form.Excerpt(name))
	default:
		record.Columns = append(record.Columns, Column{Name: name, Value: value})
	}
}

func noColumn(wanted string, names []string) *Fault {
	return form.Faultf(form.NoPuzzles, "no column is named %s: the columns are %s", wanted, strings.Join(names, ", "))
}

// field reads the puzzle, sound or damaged, in a column or a JSON string. It reports
// false if there is nothing like one. A field may hold a text in any form.
func (r *reader) field(text string, f *form.Finding) (ok bool) {
	const shortest = 5
	*f, ok = form.Plain(text)
	if ok || len(text) < shortest || len(text) > MaxLine {
		return ok
	}
	text = form.Normalize(text)
	if len(text) == grid.Cells && form.Every(text, form.IsCell) {
		*f = form.Word(text)
		return true
	}
	ok = r.findInText(text, f)
	if ok && f.Fault == nil && f.Puzzle.Rules.IsPlain() && strings.Count(text, " ") > 2 {
		f.CheckProse(text) // A prompt may state its rules in words.
	}
	return ok
}

// findInText reads a field that has more than the cells of a puzzle.
func (r *reader) findInText(text string, f *form.Finding) bool {
	const deepest = 2
	if r.depth < deepest && strings.ContainsAny(text, "\n[{") && form.Count(text, form.IsDigit) > 3 {
		records, _ := readText(r.ctx, &Input{Stdin: strings.NewReader(text), SkipRules: true, depth: r.depth + 1}, mostHeld)
		if len(records) > 1 || len(records) == 1 && records[0].Line > 0 {
			*f = chooseInField(records)
			return true
		}
	}
	found := form.Find(text, true)
	if len(found) > 0 {
		*f = found[0]
	}
	return len(found) > 0
}

// chooseInField returns the one puzzle of a text, such as a prompt, that has other things too.
func chooseInField(records []Record) form.Finding {
	open := slices.DeleteFunc(slices.Clone(records), func(r Record) bool { return !r.IsOpen() })
	switch {
	case len(open) == 0:
		return records[0].Finding
	case slices.ContainsFunc(open, func(r Record) bool { return r.Puzzle.Givens != open[0].Puzzle.Givens }):
		return form.Faulty(form.Ambiguous, "one field holds several puzzles")
	}
	return open[0].Finding
}

// mustField is field for one that must hold a puzzle.
func (r *reader) mustField(text string) (f form.Finding) {
	if r.field(text, &f) {
		return f
	}
	text = strings.TrimSpace(form.Normalize(text))
	if text == "" || form.Every(text, form.IsCell) {
		return form.Word(text)
	}
	return form.Faulty(form.BadValue, "%s is not a puzzle: 81 cells needed", form.Excerpt(text))
}

// Readers read the formats that take a database library, Parquet and SQLite.
type Readers map[Format]TableReader

// A TableReader reads the table in the file at path. It calls choose once, with
// the names of the columns. Then it yields the text of the chosen columns for
// each row, in the chosen order, in a slice that it may reuse. An error comes
// last.
type TableReader func(ctx context.Context, path string, choose Chooser) iter.Seq2[[]string, error]

// A Chooser returns the indexes of the columns that it wants.
type Chooser = func(names []string) ([]int, error)

// readTable reads a Parquet or SQLite file. Its error calls the file by its name,
// and not by that of a temporary copy.
func (r *reader) readTable(c *content) error {
	read := r.Readers[c.format]
	if read == nil {
		return form.Faultf(form.Unreadable, "a %v file cannot be read here", c.format)
	}
	if c.format == SQLite && r.kinds == nil {
		r.kinds = puzzle.Kind.IsClassic
	}
	var t *table
	choose := func(names []string) (indexes []int, _ error) { //nolint:unparam // It is a Chooser.
		whole := r.newTable(names)
		isOurs := slices.Contains(names, "puzzle")
		var kept []string
		for i, name := range names {
			isNeeded := name == "puzzle" || c.format == Parquet && (!isOurs || slices.Contains(whole.rules, i))
			if isNeeded || r.keepsColumns() {
				indexes, kept = append(indexes, i), append(kept, name)
			}
		}
		t = r.newTable(kept)
		return indexes, nil
	}
	return c.asFile(func(path string) error {
		row := 0
		for fields, err := range read(r.ctx, path, choose) {
			if err != nil {
				return errors.New(strings.ReplaceAll(strings.TrimPrefix(err.Error(), path+": "), path, r.file))
			}
			row++
			record := Record{Place: Place{Line: row}}
			column := r.findPuzzle(t, fields, &record.Finding)
			if column < 0 && !t.namesPuzzle() {
				return noColumn("puzzle", t.names)
			}
			if column < 0 {
				column = t.puzzles[0]
				record.Finding = r.mustField(fields[column])
			}
			record.Short = false // No line is cut short in these formats.
			r.addRow(t, fields, column, &record)
			if !r.going() {
				break
			}
		}
		return nil
	})
}
