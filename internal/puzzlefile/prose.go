package puzzlefile

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/ninefold/internal/puzzlefile/form"
	"example.com/ninefold/internal/puzzlefile/rows"
	"example.com/ninefold/internal/support/lazy"
)

// The rule for text that is no puzzle: titles and talk are passed over, but text
// among one-line puzzles may be a damaged one, so there it is a fault.
type prose struct {
	// inList is set while the last puzzle was a line of a list.
	inList bool
	// openedWithProse is set when prose came before the first puzzle.
	openedWithProse bool
	// suspects are the lines of prose since the last puzzle of a list in such a
	// file. They are faults if the list goes on at once, and talk if it does not.
	suspects     []*Record
	sawEmptyLine bool
	// stateRows counts down the rows of a .sdk file's [State]: a game in progress.
	stateRows int
	// ruled is how many puzzles there were when a rule was last stated.
	ruled int
}

// continueList reports what has come since the last puzzle of a list, now that the next is here.
func (t *textReader) continueList() {
	t.queue.Settle()
	for _, suspect := range t.suspects {
		if t.inList && !t.sawEmptyLine {
			t.add(suspect)
		}
	}
	t.inList, t.suspects, t.sawEmptyLine = true, nil, false
}

func (t *textReader) readComment(l *line) bool {
	if !isComment(l.word) {
		return false
	}
	t.queue.Push(rows.Row{Kind: rows.Border})
	t.readTitle(l.word)
	return true
}

// readProse takes any line.
func (t *textReader) readProse(l *line) bool {
	number, text := l.number, l.word
	// A title may stand between the count of a numbered file and its first index.
	pending, _ := t.queue.Pending()
	if t.started || pending > 0 {
		t.queue.Settle()
	}
	t.openedWithProse = t.openedWithProse || !t.started && t.roleOf(text) < puzzleRole
	t.stateRows = 0
	if t.started && strings.EqualFold(text, "[State]") {
		t.stateRows = 9
	}
	switch {
	case strings.ContainsRune(text, 0):
		t.fault(number, form.Faultf(form.BadCharacter, "the line holds binary data"))
	case strings.ContainsRune(text, utf8.RuneError) && form.Every(text, form.OneOf("0123456789 |.,\ufffd")) &&
		len(text) > 9:
		t.fault(number, form.Faultf(form.Encoding, "the line is not UTF-8, and may be Windows-1252: save the file as UTF-8"))
	case !t.inList || text == "" || isCaption(text) || t.explained.Rules != nil:
	case !t.openedWithProse || t.header != nil && t.header.confirmed && t.Answers != "":
		t.fault(number, notAPuzzle(text))
	case len(t.suspects) < mostHeld:
		t.suspects = append(t.suspects, recordAt(number, form.Finding{Fault: notAPuzzle(text)}))
	}
	return true
}

// notAPuzzle is the fault of trimmed text that stands where a puzzle should.
func notAPuzzle(text string) *Fault {
	quoted := form.Excerpt(text)
	switch {
	case strings.ContainsRune(text, utf8.RuneError):
		return form.Faultf(form.StrayText, "%s is not a puzzle, nor UTF-8: put a # before a comment", quoted)
	case !form.Every(text, form.IsCell):
		return form.Faultf(form.StrayText, "%s is not a puzzle: 81 cells needed, or a # before a comment", quoted)
	case form.Word(text).Fault != nil:
		return form.Word(text).Fault
	}
	return form.Faultf(form.StrayText,
		"%s may be a drawn line or a puzzle: put a # before it, or write the blanks as dots", quoted)
}

// wrapping is a BBCode or HTML tag that a grid may stand in, or a code fence.
var wrapping = lazy.Regexp(`(?i)[\[<]/?(code|pre|tt|quote|blockquote|font|spoiler|br|p)([ =/:][^\]>]*)?[\]>]|` +
	"^ *```[a-z]* *$|^`+|`+$")

// unwrap takes off what a mail or a forum puts around a line: '>' quoting and code
// tags. It keeps spaces that may be blanks.
func unwrap(line string) string {
	for strings.HasPrefix(strings.TrimLeft(line, " "), ">") {
		line = strings.TrimPrefix(strings.TrimLeft(line, " ")[1:], " ")
	}
	if strings.IndexByte(line, '[') < 0 && strings.IndexByte(line, '<') < 0 && strings.IndexByte(line, '`') < 0 {
		return line
	}
	return wrapping().ReplaceAllString(line, "")
}

// isComment expects a trimmed line. A spreadsheet's "#VALUE!" is no comment, but what
// is left of a puzzle; nor is a row of marks whose first group has a sign.
func isComment(line string) bool {
	if !strings.HasPrefix(line, "#") {
		return strings.HasPrefix(line, `"#`) || strings.HasPrefix(line, "//")
	}
	for _, lost := range [...]string{"#VALUE!", "#NUM!", "#DIV/0!", "#REF!", "#NAME?", "#N/A"} {
		if strings.HasPrefix(line, lost) {
			return false
		}
	}
	words := strings.Fields(strings.ReplaceAll(line, "|", " "))
	return len(words) != 9 || countValues(words) != 9
}

// isCaption reports whether a trimmed line is text that belongs among one-line
// puzzles: a heading, a total, or a remark of qqwing's.
func isCaption(line string) bool {
	if strings.HasSuffix(line, ":") || line[0] == '[' && strings.HasSuffix(line, "]") {
		return true
	}
	words := strings.TrimLeftFunc(strings.ToLower(line), func(r rune) bool { return !unicode.IsLetter(r) && r != '{' })
	for start := range strings.SplitSeq("puzzle,puzzles,grid,sudoku,solution,level,total,difficulty,easy,medium,hard,"+
		"expert,extreme,number of,round,time,the solution,there are,there is,no solve instructions", ",") {
		if rest, ok := strings.CutPrefix(words, start); ok && (rest == "" || !unicode.IsLetter(rune(rest[0]))) {
			return true
		}
	}
	return false
}

// startsWithWords reports whether a line starts as a sentence does.
func startsWithWords(line string) bool {
	first, rest, _ := strings.Cut(line, " ")
	return form.Every(first, unicode.IsLetter) && rest != "" && unicode.IsLetter(rune(rest[0]))
}
