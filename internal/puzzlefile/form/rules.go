package form

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/ninefold/solver/puzzle"
)

// A table or an object may state a puzzle's rules beside it. None is ever dropped:
// it is added to the puzzle, or else the puzzle is refused by that rule's name.

// A Column is a value of a table, under the name that the file gives it.
type Column struct{ Name, Value string }

// Names of columns and of rules, as [Fold] gives them.
const (
	// ruleColumns hold rules, so whatever they say must be understood.
	ruleColumns = "variant variants variation constraint constraints rule rules ruleset visualelements"
	// looseColumns may name a rule, or something else such as a level.
	looseColumns = "kind type gametype puzzletype sudokutype mode category layout shape map"
	// otherColumns hold a rule that is not supported, though in prose they may mean anything.
	otherColumns = "dots odd even oddcells evencells ratios differences parity"
	classicNames = "classic standard normal regular default plain vanilla basic original traditional none sudoku"
	// ruleTalk are words that the usual rules have no use for.
	ruleTalk = "sum sums add adds adjacent neighboring neighbouring orthogonally difference odd even"
	// otherRules are not supported, and their names have no other use in a file of puzzles.
	otherRules = "thermo thermometer slowthermometer arrow kropki whitedot blackdot xv sandwich sandwichsum whisper " +
		"germanwhisper renban palindrome antiking king consecutive nonconsecutive anticonsecutive littlekiller " +
		"littlekillersum skyscrapers quadruple betweenline disjoint disjointgroup greaterthan inequality inequalities " +
		"evenodd oddeven samurai argyle asterisk girandola centerdot fog fogofwar xsum zipper entropic"
)

// ruleNamed returns the word of a kind for one of its other names, or "".
func ruleNamed(name string) string {
	switch strings.TrimSuffix(name, "s") {
	case "diagonal", "sudokux", "xsudoku", "isx":
		return "diagonal"
	case "windoku", "hyper", "hypersudoku":
		return "windoku"
	case "antiknight", "knight":
		return "anti-knight"
	case "killer", "killersudoku", "cage", "killercage", "cagesum", "cagemap", "cageid":
		return "killer"
	case "jigsaw", "jigsawsudoku", "irregular", "squiggly", "regionmap", "jigmap":
		return "jigsaw"
	case "extraregion":
		return "extra-regions"
	}
	if name == "regions" { // One region is more likely a place.
		return "jigsaw"
	}
	return ""
}

func isOtherRule(name string) bool {
	return hasWord(otherRules, name) || hasWord(otherRules, strings.TrimSuffix(name, "s")) ||
		hasWord("antiqueen antibishop antidiagonal", name)
}

func hasWord(list, word string) bool {
	for listed := range strings.SplitSeq(list, " ") {
		if listed == word {
			return true
		}
	}
	return false
}

// Fold returns a name in small letters and digits alone.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, Normalize(name))
}

// ruleName returns the folded part of a name such as "is_diagonal", "cages.sum" or
// "meta.variant" that may say something of the rules, or "".
func ruleName(column string) string {
	for part := range strings.SplitSeq(column, ".") {
		name := Fold(part)
		for _, prefix := range [...]string{"is", "has"} {
			if rest, ok := strings.CutPrefix(name, prefix); ok && len(rest) > 1 {
				name = rest
			}
		}
		isLoose := hasWord(looseColumns+" "+otherColumns, name) && part == column // "steps.type" is about a step
		if isLoose || hasWord(ruleColumns, name) || ruleNamed(name) != "" || isOtherRule(name) {
			return name
		}
	}
	return ""
}

// NamesRule reports whether a column or a key may say something of the rules.
func NamesRule(name string) bool { return ruleName(name) != "" }

// classicKind stands in each row of most exports, and says nothing.
var classicKind = Column{Name: "kind", Value: "classic"}

// AddRules puts a puzzle under the rules that some columns state.
func (f *Finding) AddRules(stated []Column) {
	var words []string
	for _, column := range stated {
		if column == classicKind {
			continue
		}
		name, value := ruleName(column.Name), strings.TrimSpace(Normalize(column.Value))
		switch word := ruleNamed(name); {
		case f.Fault != nil:
			return
		case hasWord("false no n na 0 00 null none nan", cmp.Or(Fold(value), "no")):
		case hasWord(otherColumns, name) && len(value) <= 3 && Every(value, IsDigit) && value != "1": // a count
		case isOtherRule(name), hasWord(otherColumns, name):
			*f = unknownRules(column.Name)
		case len(Fold(value)) == len(f.Puzzle.Rules.Cells()) && (word == "jigsaw" || word == "" && IsRegions(Fold(value))):
			f.change(func(l *puzzle.Layout) { l.Regions = regionsOf(Fold(value)) })
		case word == "":
			words = append(words, f.rulesIn(value, hasWord(ruleColumns, name))...)
		case hasWord("true yes y 1 10 both", Fold(value)) && !strings.ContainsAny(column.Name[len(column.Name)-1:], "+-"):
			words = append(words, word)
		case f.has(word):
		case word == "killer" && value[0] == '[':
			f.addCages(column.Name, value)
		default:
			*f = Faulty(UnsupportedRule, "the %s rule under %q is not read in this form: use f-puzzles JSON, a link, "+
				"or a line with its rules", word, column.Name)
		}
	}
	for _, word := range words {
		f.addRule(word)
	}
}

// AreRules reports whether some columns say more than that a puzzle is classic.
func AreRules(stated []Column) bool {
	f := Finding{Puzzle: puzzle.Puzzle{Rules: puzzle.Classic}}
	f.AddRules(stated)
	return f.Fault != nil || !f.Puzzle.IsClassic()
}

// rulesIn returns the words of the rules that a value such as "6x6+jigsaw",
// "Killer9x9" or "Sudoku X" names. If strict, what names none is a fault.
func (f *Finding) rulesIn(value string, strict bool) (words []string) {
	const longestList = 60
	if i := slices.IndexFunc(proseWords(value), isOtherRule); i >= 0 && strict {
		*f = unknownRules(proseWords(value)[i])
		return nil
	}
	if len(value) > longestList || strings.Count(value, " ") > 2 && !strings.ContainsAny(value, ",+") {
		if strict {
			f.checkClassicProse(value)
		}
		return nil
	}
	side := f.Puzzle.Rules.Side()
	size := fmt.Sprintf("%dx%[1]d", side)
	f.Short = f.Short && !strings.Contains(value, size)
	isClassic := false
	for part := range strings.FieldsFuncSeq(strings.ReplaceAll(value, size, ""), OneOf("+,;/&|")) {
		name := Fold(part)
		bare := strings.TrimSuffix(strings.TrimSuffix(name, "rules"), "sudoku")
		switch word := cmp.Or(ruleNamed(name), ruleNamed(bare)); {
		case word != "":
			words = append(words, word)
		case name == "x":
			words = append(words, "diagonal")
		case bare == "" || hasWord(classicNames, bare) || Every(name, IsDigit):
			isClassic = isClassic || bare != ""
		case strict, isOtherRule(bare), len(rulesAmong(proseWords(part))) > 0:
			*f = unknownRules(strings.Trim(part, ` "[]{}`))
			return nil
		}
	}
	if isClassic && words != nil { // a list with a rule for each of several puzzles
		*f = Faulty(UnsupportedRule, "cannot tell which puzzles have the rule %s", words[0])
	}
	return words
}

func (f *Finding) has(word string) bool {
	return slices.Contains(strings.Split(f.Puzzle.Kind().String(), "+"), word)
}

func (f *Finding) addRule(word string) {
	switch {
	case f.Fault != nil, f.has(word):
	case word == "diagonal":
		f.change(func(l *puzzle.Layout) { l.Diagonal, l.AntiDiagonal = true, true })
	case word == "windoku":
		f.change(func(l *puzzle.Layout) { l.Windoku = true })
	case word == "anti-knight":
		f.change(func(l *puzzle.Layout) { l.AntiKnight = true })
	default:
		*f = Faulty(UnsupportedRule, "the rule %s is named, but its cages or regions are not given in a form that is read",
			word)
	}
}

func (f *Finding) addCages(name, text string) {
	cages, err := readCages(text, f.Puzzle.Rules.Side())
	if err != nil {
		*f = Faulty(UnsupportedRule, "the killer rule under %q is not read: %v", name, err)
		return
	}
	f.change(func(l *puzzle.Layout) { l.Cages = cages })
}

// SetBoxes gives a puzzle boxes of so many columns.
func (f *Finding) SetBoxes(columns int) {
	f.change(func(l *puzzle.Layout) { l.Regions = puzzle.Boxes(l.Side/columns, columns) })
}

// change puts the puzzle under other rules.
func (f *Finding) change(edit func(*puzzle.Layout)) {
	layout := f.Puzzle.Rules.Layout()
	edit(&layout)
	rules, err := puzzle.New(layout)
	if err != nil {
		*f = failed(err)
		return
	}
	f.Puzzle.Rules, f.Short, f.Solved = rules, false, false
	for _, c := range rules.Cells() {
		if f.Marks != nil {
			f.Marks.Candidates[c] &= rules.Candidates(&f.Puzzle.Givens, c)
		}
	}
}

// otherKeys returns the keys of a JSON object that hold something, and are not known.
func otherKeys(object map[string]any, isKnown func(key string) bool) (keys []string) {
	for key, value := range object {
		if !isKnown(key) && !slices.Contains([]string{"<nil>", "false", "", "[]", "map[]"}, fmt.Sprint(value)) {
			keys = append(keys, key)
		}
	}
	return keys
}
