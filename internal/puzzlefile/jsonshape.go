package puzzlefile

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/ninefold/internal/puzzlefile/form"
	"example.com/ninefold/internal/puzzlefile/rows"
	"example.com/ninefold/internal/support/humanize"
)

// A scope is what the values around a JSON value say of it.
type scope struct {
	// ignored is set in a solution or a game in progress, which hold no puzzles.
	ignored bool
	// isList is set where every item should be a puzzle, if one is.
	isList bool
	// rules are those that the objects around it state.
	rules []Column
}

// inside returns the scope of a node's items.
func (s scope) inside(n *node) scope {
	for i := range n.items {
		if item := &n.items[i]; item.isRule {
			s.rules = append(slices.Clip(s.rules), Column{Name: item.key, Value: item.flat(true)})
		}
	}
	return s
}

// under returns the scope of one of those items.
func (s scope) under(item *node) scope {
	s.isList, s.ignored = item.rank > 0, s.ignored || item.isSolution || item.isProgress || item.isAnswer || item.isRule
	return s
}

// puzzlesIn returns the puzzles of a value, sound or damaged.
func (j *jsonReader) puzzlesIn(n *node, where scope) (found []*Record) {
	if where.ignored {
		return nil
	}
	if record := j.puzzleOf(n); record != nil {
		record.AddRules(where.rules)
		return []*Record{record}
	}
	if n.opener == '{' {
		return j.puzzlesInObject(n, where.inside(n))
	}
	var strays []*Record
	for i := range n.items {
		item := &n.items[i]
		some := j.puzzlesIn(item, where.under(item))
		isExpected := where.isList || item.opener == '[' && len(item.items) > 3
		if some == nil && isExpected && !item.yielded && item.text != cutOff && item.text != ";" {
			strays = append(strays, j.stray(item))
		}
		if some != nil || n.yielded {
			found, strays = append(append(found, strays...), some...), nil
		}
	}
	if found == nil {
		return nil
	}
	return append(found, strays...)
}

// puzzlesInObject takes the puzzle under a puzzle's name. If there is none, whatever
// is shaped like one is one, but for a full grid, which is a solution.
func (j *jsonReader) puzzlesInObject(n *node, where scope) (found []*Record) {
	j.nameColumns(n)
	var record *Record
	var holder, missing *node
	for i := range n.items {
		item := &n.items[i]
		if item.rank == 0 || holder != nil && holder.rank >= item.rank {
			continue
		}
		if named := j.puzzleOf(item); named != nil {
			record, holder = named, item
		} else if item.rank >= surestRank && item.opener == 0 &&
			(len(item.text) > 9 || !form.Every(item.text, form.IsDigit)) {
			missing = item
		}
	}
	if record != nil {
		return j.complete(record, n, holder, where)
	}
	for i := range n.items {
		const longestHash = 64
		item := &n.items[i]
		for _, some := range j.puzzlesIn(item, where.under(item)) {
			isNoise := some.Fault != nil && item.opener == 0 && len(item.text) <= longestHash &&
				some.Fault.Cause != form.UnsupportedRule
			if !isNoise && (some.Certain || !some.IsFull() || item.rank > 0) {
				found, holder = append(found, some), item
			}
		}
	}
	switch {
	case found == nil && missing != nil && n.text != cutOff:
		return []*Record{j.stray(missing)}
	case len(found) == 1 && found[0].Columns == nil ||
		len(found) == 1 && j.Answers != "" && found[0].Columns[0].Value == "":
		return j.complete(found[0], n, holder, where)
	}
	n.addLibreGames(found)
	for i := range n.items {
		if late := &n.items[i]; n.items[0].yielded && late.isRule && i > 0 {
			found = append(found, j.lateRule(late)...)
		}
	}
	return found
}

// nameColumns makes an object of each row of what pandas writes as "columns" and "data".
func (j *jsonReader) nameColumns(n *node) {
	names, data := n.member("columns").items, n.member("data").items
	for i := range data {
		for c := 0; c < len(names) && len(names) == len(data[i].items); c++ {
			field := &data[i].items[c]
			data[i].opener, field.key, field.role = '{', names[c].text, j.roleOf(names[c].text)
		}
	}
}

// lateRule reports a rule that comes after a collection so large that it has been handed over.
func (j *jsonReader) lateRule(n *node) []*Record {
	f, _ := form.Plain(strings.Repeat(".", 81))
	f.AddRules([]Column{{Name: n.key, Value: n.flat(true)}})
	if f.Fault == nil && f.Puzzle.IsClassic() {
		return nil
	}
	return []*Record{recordAt(n.line, form.Faulty(form.UnsupportedRule,
		"the rule in %q comes after puzzles that were read without it: put it first", n.key))}
}

// complete gives a puzzle what the other members of its object say: its rules, its
// solution, and as columns its strings, numbers and flat lists.
func (j *jsonReader) complete(record *Record, n, holder *node, where scope) []*Record {
	if n.text == cutOff && holder.text != cutOff && holder.opener == 0 {
		return nil // Its rules may have been lost.
	}
	for i := range n.items {
		item := &n.items[i]
		isAboutSteps := item.key == "evidence" || strings.Contains(item.key, "technique")
		if item != holder && item.opener == '{' && !item.isRule && !isAboutSteps {
			where = where.inside(item)
		}
	}
	record.AddRules(where.rules)
	record.Certain, record.Columns = true, nil
	if j.Answers != "" {
		record.Columns = []Column{{Name: j.Answers}}
	}
	for i := range n.items {
		item := &n.items[i]
		isFlat := item.opener != '{' && !slices.ContainsFunc(item.items, func(n node) bool { return n.opener != 0 })
		switch {
		case item == holder:
		case item.isAnswer && item.opener != 0:
			record.Columns[0].Value = string(item.json())
		case item.isAnswer:
			record.Columns[0].Value = item.text
		case item.isSolution && j.Answers == "":
			if solution := j.puzzleOf(item); solution != nil {
				record.CheckSolution(&solution.Finding)
			}
		case j.keepsColumns() && (isFlat || j.Answers != ""):
			// The decoder puts this character in the place of a byte that is not UTF-8.
			value := item.flat(false)
			if strings.ContainsRune(value, utf8.RuneError) && !utf8.Valid(j.in.unread()[:j.source.at]) {
				value = "\xff"
			}
			j.keep(record, item.key, value)
		}
	}
	n.addLibreGames([]*Record{record})
	return []*Record{record}
}

// addLibreGames gives the boards of a LibreSudoku backup their saved games.
func (n *node) addLibreGames(found []*Record) {
	boards := n.member("boards").items
	for _, game := range n.member("savedGames").items {
		i := slices.IndexFunc(boards, func(board node) bool { return board.member("uid").text == game.member("uid").text })
		if i >= 0 && len(boards) == len(found) {
			found[i].AddLibreGame(game.member("currentBoard").text, game.member("notes").text)
		}
	}
}

// puzzleOf reads a value that is shaped like one puzzle, sound or damaged: a string,
// a list of cells, a list of rows, or the object of an app. Otherwise it returns nil.
func (j *jsonReader) puzzleOf(n *node) *Record {
	const fewestCells, smallestSide = 51, 4
	var f form.Finding
	if n.opener == 0 && j.field(n.text, &f) {
		return recordAt(n.line, f)
	}
	switch grid := n.member("grid"); {
	case n.opener == 0, n.text == cutOff:
		return nil
	case len(grid.items) > 0 && len(grid.items[0].items) > 0 && grid.items[0].items[0].opener == '{':
		return recordAt(n.line, form.FPuzzles(n.json()))
	case n.member("givenDigits").text != "" || n.member("givenConstraints").opener != 0:
		return recordAt(n.line, form.Coach(n.json()))
	case n.opener == '{':
		return nil
	}
	var table [][]string
	var lines []int
	wide := 0
	for _, row := range n.rows() {
		cells := row.cells()
		table, lines = append(table, cells), append(lines, row.line)
		if len(cells) >= smallestSide && 2*countValues(cells) > len(cells) && len(cells) < fewestCells {
			wide++
		}
	}
	cells := n.cells()
	isSmall := (len(cells) == 16 || len(cells) == 36) && countValues(cells) == len(cells) && !j.hasClassic
	switch {
	case (wide >= 2 && 2*wide > len(table) || wide > smallestSide) &&
		(len(table[0]) != 16 && len(table[0]) != 36 || isLarge(table)):
		f, bad := form.Rows(table)
		if f.Fault != nil && f.Fault.Cause == form.RowCount {
			lines[0] = n.line
		}
		return recordAt(lines[bad], f)
	case countValues(cells) >= fewestCells && len(cells) < 1000, isSmall:
		f, _ = form.Values(cells)
		f.Short = f.Fault == nil && len(cells) < 81
		if f.Fault == nil || !isSmall {
			return recordAt(n.line, f)
		}
	}
	return nil
}

// isLarge tells the rows of a 16x16 grid from a list of 4x4 puzzles.
func isLarge(table [][]string) bool {
	return len(table[0]) == 16 && strings.ContainsAny(strings.Join(slices.Concat(table...), ""), "56789ABCDEFG")
}

func countValues(cells []string) (n int) {
	for _, cell := range cells {
		if len(cell) <= 2 && form.IsSymbol(cell) || form.IsValue(cell) {
			n++
		}
	}
	return n
}

// rows returns the items of a list, with one for each run that a semicolon ends, as
// in MATLAB. Between single items a semicolon only parts them, as in OCaml.
func (n *node) rows() (all []node) {
	if !slices.ContainsFunc(n.items, isSemicolon) {
		return n.items
	}
	for rest := n.items; len(rest) > 0; {
		end := cmp.Or(slices.IndexFunc(rest, isSemicolon)+1, len(rest)+1) - 1
		if end > 1 {
			all = append(all, node{opener: '[', line: rest[0].line, items: rest[:end]})
		} else {
			all = append(all, rest[:end]...)
		}
		rest = rest[min(end+1, len(rest)):]
	}
	return all
}

func isSemicolon(n node) bool { return n.text == ";" }

// cells reads a list of cells, or a string of them.
func (n *node) cells() (cells []string) {
	const longestRow = 80
	if n.opener == 0 && len(n.text) >= 4 && len(n.text) <= longestRow {
		return rows.Parse(form.Normalize(n.text)).Cells
	}
	for i := range n.items {
		switch item := &n.items[i]; {
		case item.opener != 0 || n.opener == '{':
			cells = append(cells, "[...]")
		case item.text != ";":
			cells = append(cells, cmp.Or(form.CellText(form.Normalize(item.text)), "0"))
		}
	}
	return cells
}

// stray says what is wrong with a value that stands where a puzzle should.
func (j *jsonReader) stray(n *node) *Record {
	switch n.opener {
	case '[':
		return recordAt(n.line,
			form.Faulty(form.RowCount, "a list of %s found, 9 rows needed", humanize.Plural(len(n.items), "item")))
	case '{':
		return recordAt(n.line, form.Faulty(form.BadValue, `the object has no "puzzle"`))
	}
	return recordAt(n.line, j.mustField(cmp.Or(n.text, "null")))
}
