package form

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/ninefold/solver/puzzle"
)

// An fPuzzle is the JSON of f-puzzles, which SudokuPad reads too.
type fPuzzle struct {
	Size         int       `json:"size"`
	Title        any       `json:"title,omitempty"`
	Ruleset      string    `json:"ruleset,omitempty"`
	Grid         [][]fCell `json:"grid"`
	Diagonal     bool      `json:"diagonal-,omitempty"`
	AntiDiagonal bool      `json:"diagonal+,omitempty"`
	AntiKnight   bool      `json:"antiknight,omitempty"`
	ExtraRegions []fCage   `json:"extraregion,omitempty"`
	Cages        []fCage   `json:"killercage,omitempty"`
	Solution     any       `json:"solution,omitempty"`
}

type fCell struct {
	Value      any             `json:"value,omitempty"` // a number, or its text
	Given      bool            `json:"given,omitempty"`
	Region     json.RawMessage `json:"region,omitempty"` // null for a cell in no region
	GivenMarks []int           `json:"givenPencilMarks,omitempty"`
	Marks      []int           `json:"centerPencilMarks,omitempty"`
}

type fCage struct {
	Cells []string `json:"cells"`
	Sum   any      `json:"value,omitempty"`
}

// The keys that are read, or that hold no rule. Lines and shapes that only decorate
// are refused too, since they stand for a rule that the text explains.
const (
	fPuzzleKeys = "size title author ruleset grid diagonal- diagonal+ antiknight extraregion killercage solution " +
		"id source date successMessage highlightConflicts disabledlogic truecandidatesoptions"
	fCellKeys = "value given region givenPencilMarks centerPencilMarks cornerPencilMarks candidates " +
		"c cArray highlight highlightArray"
)

func readFPuzzlesLink(word, rest string) (Finding, bool) {
	before, code, _ := strings.Cut(word, "N4I")
	before = strings.ToLower(before)
	switch {
	case strings.HasSuffix(before, "scl"), strings.HasSuffix(before, "ctc"):
		return Faulty(UnsupportedFormat,
			"SudokuPad's own format draws rules and does not state them: use the f-puzzles link"), true
	case !strings.Contains(before, "fpuz") && !strings.HasSuffix(before, "load=") && (before != "" || len(code) < 16):
		return Finding{}, false
	}
	text, fault := lzUnpack("N4I" + unescape(code) + rest)
	if fault != nil {
		return Finding{Fault: fault}, true
	}
	return FPuzzles([]byte(text)), true
}

// FPuzzles reads the JSON of f-puzzles.
func FPuzzles(text []byte) Finding {
	var keys map[string]any
	var cells struct{ Grid [][]map[string]any }
	var p fPuzzle
	err := cmp.Or(json.Unmarshal(text, &keys), json.Unmarshal(text, &cells), json.Unmarshal(text, &p))
	unknown := otherKeys(keys, func(key string) bool { return hasWord(fPuzzleKeys, key) })
	for _, cell := range slices.Concat(cells.Grid...) {
		unknown = append(unknown, otherKeys(cell, func(key string) bool { return hasWord(fCellKeys, key) })...)
	}
	switch {
	case unknown != nil:
		return unknownRules(unknown...)
	case err != nil:
		return Faulty(Syntax, "bad JSON of f-puzzles: %v", err)
	}
	layout, g, err := p.read()
	if err != nil {
		return failed(err)
	}
	rules, err := puzzle.New(layout)
	if err != nil {
		return failed(err)
	}
	f := g.position(rules)
	f.CheckProse(p.Ruleset)
	return f
}

func (p *fPuzzle) read() (l puzzle.Layout, g *game, err error) {
	side := cmp.Or(p.Size, len(p.Grid))
	l = puzzle.Layout{Side: side, Diagonal: p.Diagonal, AntiDiagonal: p.AntiDiagonal, AntiKnight: p.AntiKnight}
	switch {
	case side < puzzle.MinSide || side > puzzle.MaxSide:
		return l, nil, Faultf(UnsupportedSize, "the size is %d, and must be from 4 to 16", side)
	case len(p.Grid) != side || slices.ContainsFunc(p.Grid, func(row []fCell) bool { return len(row) != side }):
		return l, nil, Faultf(RowCount, "the grid needs %d rows of %[1]d cells", side)
	}
	l.Regions, g = puzzle.Boxes(puzzle.BoxSize(side)), new(game)
	for c, cell := range slices.Concat(p.Grid...) {
		if cell.Region != nil {
			l.Regions[c], err = strconv.Atoi(string(cell.Region))
		}
		digit, ok := fNumber(cell.Value)
		marks := cell.GivenMarks
		if len(marks) == 0 {
			marks = cell.Marks
		}
		isBad := func(d int) bool { return d < 1 || d > side }
		if err != nil || !ok || digit > side || slices.ContainsFunc(marks, isBad) {
			return l, nil, fmt.Errorf("r%dc%d is in no region, or has a value that is not from 1 to %d", c/side+1, c%side+1,
				side)
		}
		g.digits[c] = puzzle.Digit(digit)
		if cell.Given {
			g.givens[c] = g.digits[c]
		}
		for _, d := range marks {
			g.notes[c] |= puzzle.Digit(d).Set()
		}
	}
	for i, listed := range slices.Concat(p.Cages, p.ExtraRegions) {
		cage, err := listed.read(side)
		switch {
		case err != nil:
			return l, nil, err
		case i < len(p.Cages):
			l.Cages = append(l.Cages, cage)
		default:
			l.ExtraRegions = append(l.ExtraRegions, cage.Cells)
		}
	}
	return l, g, nil
}

func (c *fCage) read(side int) (cage puzzle.Cage, err error) {
	for _, name := range c.Cells {
		cell, ok := cellAt(name, 1, side)
		if !ok {
			return cage, fmt.Errorf("cell %s is off the %dx%[2]d grid", Excerpt(name), side)
		}
		cage.Cells = append(cage.Cells, cell)
	}
	sum, ok := fNumber(c.Sum)
	if !ok {
		return cage, Faultf(UnsupportedRule, "the cage of %v has the clue %s, which is no sum", c.Cells,
			Excerpt(fmt.Sprint(c.Sum)))
	}
	cage.Sum = sum
	return cage, nil
}

// fNumber reads a whole number or its text. Nothing is 0.
func fNumber(value any) (int, bool) {
	n, err := strconv.ParseUint(strings.TrimSpace(fmt.Sprint(value)), 10, 16)
	return int(n), err == nil || value == nil || value == ""
}

// WriteFPuzzles returns a puzzle as the JSON of f-puzzles. The marks and the
// solution may be nil.
func WriteFPuzzles(z puzzle.Puzzle, marks *Marks, solution *puzzle.Grid, title string) []byte {
	rules, l := z.Rules, z.Rules.Layout()
	p := fPuzzle{
		Size: l.Side, Ruleset: ruleset(rules), Grid: make([][]fCell, l.Side),
		Diagonal: l.Diagonal, AntiDiagonal: l.AntiDiagonal, AntiKnight: l.AntiKnight,
	}
	if title != "" {
		p.Title = title
	}
	boxes := puzzle.Boxes(puzzle.BoxSize(l.Side))
	var digits []int
	for _, c := range rules.Cells() {
		var cell fCell
		if z.Givens[c] != 0 {
			cell = fCell{Value: z.Givens[c], Given: true}
		} else if marks != nil {
			for d := range marks.Candidates[c].All() {
				cell.GivenMarks = append(cell.GivenMarks, int(d))
			}
		}
		if l.Regions != nil && l.Regions[c] != boxes[c] {
			cell.Region = strconv.AppendInt(nil, int64(l.Regions[c]), 10)
		}
		p.Grid[rules.Row(c)] = append(p.Grid[rules.Row(c)], cell)
		if solution != nil {
			digits = append(digits, int(solution[c]))
			p.Solution = digits
		}
	}
	for h := range rules.Houses() {
		if shape := rules.HouseShape(h); shape == puzzle.WindowShape || shape == puzzle.ExtraShape {
			p.ExtraRegions = append(p.ExtraRegions, writeCage(rules, puzzle.Cage{Cells: rules.HouseCells(h)}))
		}
	}
	for _, cage := range l.Cages {
		p.Cages = append(p.Cages, writeCage(rules, cage))
	}
	text, _ := json.Marshal(p) // It has only strings, numbers and lists.
	return text
}

func writeCage(rules *puzzle.Rules, cage puzzle.Cage) (written fCage) {
	for _, c := range cage.Cells {
		written.Cells = append(written.Cells, strings.ToUpper(rules.CellName(c)))
	}
	if cage.Sum != 0 {
		written.Sum = strconv.Itoa(cage.Sum)
	}
	return written
}

// ruleset tells a player the rules.
func ruleset(rules *puzzle.Rules) string {
	text := fmt.Sprintf("Every row, column and outlined region holds 1 to %d once.", rules.Side())
	l := rules.Layout()
	if l.Diagonal || l.AntiDiagonal {
		text += " So does each marked diagonal."
	}
	if l.Windoku || len(l.ExtraRegions) > 0 {
		text += " So does each shaded region."
	}
	if l.AntiKnight {
		text += " Cells a knight's move apart differ."
	}
	if len(l.Cages) > 0 {
		text += " The digits of a cage differ, and add up to its sum."
	}
	return text
}

// Link returns the link that opens the JSON of f-puzzles in SudokuPad.
func Link(fPuzzles []byte) string { return "https://sudokupad.app/fpuzzles" + lzPack(string(fPuzzles)) }
