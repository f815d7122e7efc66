package puzzlefile

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/ninefold/internal/puzzlefile/form"
	"example.com/ninefold/internal/puzzlefile/rows"
	"example.com/ninefold/solver/grid"
)

// complete gives the puzzle in row[holder] what the rest of a row or an object says: its
// rules, its solution, its answer and its other columns.
func (r *reader) complete(record *Record, row []value, holder int, rules []Column) {
	rules = slices.Clip(rules) // Other rows may share them.
	for i := range row {
		if i != holder {
			rules = r.appendRules(rules, &row[i])
		}
	}
	record.AddRules(rules)
	record.Certain = true
	if r.Answers != "" && record.Columns == nil {
		record.Columns = []Column{{Name: r.Answers}}
	}
	for i := range row {
		switch v := &row[i]; {
		case i == holder, v.role == cellRole:
		case v.role == answerRole:
			record.Columns[0].Value = cmp.Or(record.Columns[0].Value, v.text)
		case v.role == solutionRole:
			var solution Record
			if r.Answers == "" && r.puzzleOf(v, &solution) {
				record.CheckSolution(&solution.Finding)
			}
		case r.keepsColumns():
			r.keep(record, v)
		}
	}
}

func (r *reader) keepsColumns() bool { return r.KeepColumns || r.Answers != "" }

// keep gives a record one more of the columns beside its puzzle, unless that is the index
// that pandas writes. Of JSON it takes strings, numbers and flat lists, but all of a table
// of answers, where anything may be one.
func (r *reader) keep(record *Record, v *value) {
	name := strings.TrimSpace(v.key)
	isNested := v.opener == '{' || slices.ContainsFunc(r.itemsOf(v), func(item value) bool { return item.opener != 0 })
	switch {
	case name == "", strings.HasPrefix(name, "Unnamed: "), name == "__index_level_0__", isNested && r.Answers == "":
	case r.Answers == "" && !r.anyEncoding && record.Fault == nil && !utf8.ValidString(name+v.text):
		record.Fault = form.Faultf(form.Encoding,
			"column %s is not UTF-8, and may be Windows-1252: save the file as UTF-8", form.Excerpt(name))
	default:
		record.Columns = append(record.Columns, Column{Name: name, Value: r.flat(v, false)})
	}
}

// puzzleOf reads a value that is shaped like one puzzle, sound or damaged: a text, a
// list of cells, a list of rows, or the object of an app. Otherwise it reports false.
func (r *reader) puzzleOf(v *value, into *Record) bool {
	into.Line = v.line
	switch {
	case len(v.text) > MaxLine:
		return false
	case v.opener == 0:
		return r.field(v.text, &into.Finding)
	case v.opener == '[':
		return r.listedPuzzle(v, into)
	}
	for _, item := range r.itemsOf(v) {
		switch {
		case strings.EqualFold(item.key, "grid") && strings.HasPrefix(strings.ReplaceAll(item.text, "\n", ""), "[[{"):
			into.Finding = form.FPuzzles([]byte(v.text))
			return true
		case strings.EqualFold(item.key, "givenDigits"), strings.EqualFold(item.key, "givenConstraints"):
			into.Finding = form.Coach([]byte(v.text))
			return true
		}
	}
	return false
}

// listedPuzzle reads a list of rows or of cells.
func (r *reader) listedPuzzle(list *value, into *Record) bool {
	const fewestCells, mostItems, smallestSide = 51, 1000, 4
	items := r.itemsOf(list)
	if len(items) >= mostItems {
		return false
	}
	var table [][]string
	wide := 0
	for i := range items {
		row := r.cellsOf(&items[i])
		table = append(table, row)
		if len(row) >= smallestSide && len(row) < fewestCells && 2*countValues(row) > len(row) {
			wide++
		}
	}
	if (wide >= 2 && 2*wide > len(table) || wide > smallestSide) && !listsSmallPuzzles(table) {
		var bad int
		into.Finding, bad = form.Rows(table)
		if into.Fault == nil || into.Fault.Cause != form.RowCount {
			into.Line = items[bad].line
		}
		return true
	}
	cells := r.cellsOf(list)
	if countValues(cells) < fewestCells {
		return r.smallPuzzle(cells, &into.Finding)
	}
	into.Finding, _ = form.Values(cells)
	into.Short = into.Fault == nil && len(cells) < grid.Cells
	return true
}

// smallPuzzle reads 16 or 36 cells. So few numbers may be anything, so they count only
// if they are sound, and not beside 9x9 puzzles.
func (r *reader) smallPuzzle(cells []string, f *form.Finding) bool {
	if len(cells) != 16 && len(cells) != 36 || r.hasClassic {
		return false
	}
	*f, _ = form.Values(cells)
	f.Short = true
	return f.Fault == nil
}

// listsSmallPuzzles tells a list of 4x4 or 6x6 puzzles from the rows of a grid.
func listsSmallPuzzles(table [][]string) bool {
	return len(table[0]) == 36 ||
		len(table[0]) == 16 && !strings.ContainsAny(strings.Join(slices.Concat(table...), ""), "56789ABCDEFG")
}

func countValues(cells []string) (n int) {
	for _, cell := range cells {
		if len(cell) <= 2 && form.IsSymbol(cell) || form.IsValue(cell) {
			n++
		}
	}
	return n
}

// cellsOf reads a list of cells, or a string of them.
func (r *reader) cellsOf(v *value) (cells []string) {
	const shortestRow, longestRow = 4, 80
	if v.opener == 0 && len(v.text) >= shortestRow && len(v.text) <= longestRow {
		return rows.Parse(form.Normalize(v.text)).Cells
	}
	if v.opener != '[' {
		return nil
	}
	if inside := v.text[1 : len(v.text)-1]; !strings.ContainsAny(inside, `"[{`) {
		cells = strings.FieldsFunc(inside, form.OneOf(", \n")) // Numbers need no decoder.
	} else {
		for _, item := range r.itemsOf(v) {
			cells = append(cells, form.Normalize(item.text))
		}
	}
	for i, cell := range cells {
		cells[i] = cmp.Or(form.CellText(cell), "0")
	}
	return cells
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
	var listed Record
	if list := (&value{text: text}).parsed(); list.opener == '[' && r.listedPuzzle(list, &listed) && listed.Fault == nil {
		*f = listed.Finding // as pandas writes one, and without the cost of a reader
		return true
	}
	if r.depth < deepest && strings.ContainsAny(text, "\n[{") && form.Count(text, form.IsDigit) > 3 {
		records, _ := readText(r.ctx, &Input{Stdin: strings.NewReader(text), SkipRules: true, depth: r.depth + 1}, mostHeld)
		if len(records) > 1 || len(records) == 1 && records[0].Line > 0 {
			*f = chooseInField(records)
			return true
		}
	}
	if found := form.Find(text, true); len(found) > 0 {
		*f = found[0]
		return true
	}
	return r.smallPuzzle(strings.Split(text, ","), f)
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
