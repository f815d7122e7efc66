package form

import (
	"slices"
	"strings"
	"unicode"

	"example.com/ninefold/internal/support/lazy"
)

// Words may name a rule too. The title of a puzzle gives it the rule. Other prose is not
// understood, so a puzzle that lacks the rule is refused.

// RulesInTitle returns the rules of a title or a comment that opens with the name of a
// kind, such as "Sudoku X" or "Today's killer sudoku". A word such as "diagonal" or
// "X-wing" is no such name.
func RulesInTitle(text string) []Column {
	const longest, mostBefore = 400, 3
	text = text[:min(len(text), longest)]
	if !strings.Contains(text, "k") && !strings.Contains(text, "K") { // as in "doku" and "knight"
		return nil
	}
	text = techniqueWithX().ReplaceAllString(strings.ToLower(text), "")
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !IsDigit(r) && r != '\'' })
	for i, word := range words[:min(len(words), mostBefore+1)] {
		name, rest := word, words[i+1:]
		switch {
		case hasWord("i we was no not like unlike than from", word):
			return nil
		case len(rest) > 0 && word == "sudoku" && (rest[0] == "x" || len(rest) == 1), len(rest) > 0 && word == "anti":
			name = rest[0]
		case len(rest) > 0 && rest[0] == "sudoku", strings.Contains(word, "doku"), word == "antiknight":
		default:
			continue
		}
		if hasWord("classic standard normal", name) {
			return []Column{{Name: "variant", Value: "classic"}}
		}
		if isRule(name) {
			return []Column{{Name: "variant", Value: strings.Join(append(rulesAmong(words), name), "+")}}
		}
	}
	return nil
}

var techniqueWithX = lazy.Regexp(`\bx\W?(wing|chain|cycle)`)

// rulesAmong returns the words of a sentence that name a rule.
func rulesAmong(words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		return !isRule(word) || word == "regions" || word == "x"
	})
}

func isRule(name string) bool { return name == "x" || ruleNamed(name) != "" || isOtherRule(name) }

// RuleStated returns the rule of a line such as "variant: killer" or "diagonal = True", or
// of a heading such as "Cages:".
func RuleStated(line string) []Column {
	const longest = 60
	name := cutAny(line, ":=")
	if len(line) > longest || name == line || !isSureRule(name) {
		return nil
	}
	value := strings.Trim(line[len(name)+1:], ` ;"'`)
	if value == "" && strings.HasSuffix(Fold(name), "s") && isRule(Fold(name)) {
		return []Column{{Name: name, Value: "below"}}
	}
	if hasWord("true yes false no classic", Fold(value)) || isRule(Fold(value)) ||
		hasWord(ruleColumns, ruleName(name)) && len(rulesAmong(proseWords(value))) > 0 {
		return []Column{{Name: strings.TrimSpace(name), Value: value}}
	}
	return nil
}

// RuleAssigned returns the name before the list that starts so far into a statement such
// as "const cages = [", if that is a rule's, or "". A list that a loop makes states nothing.
func RuleAssigned(line string, start int) string {
	for name := range strings.FieldsFuncSeq(cutAny(line[:start], "=:"), OneOf(" \t[]<>*")) {
		if isSureRule(name) && !strings.Contains(line, " for ") {
			return name
		}
	}
	return ""
}

func isSureRule(name string) bool {
	return NamesRule(name) && !hasWord(looseColumns+" "+otherColumns, ruleName(name))
}

func proseWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
}

// CheckProse refuses a puzzle whose description names a rule that it does not have.
func (f *Finding) CheckProse(text string) {
	for _, word := range proseWords(text) {
		if f.Fault != nil {
			return
		}
		rule, l := ruleNamed(word), f.Puzzle.Rules.Layout()
		if isOtherRule(word) || rule == "anti-knight" && !l.AntiKnight || rule == "killer" && l.Cages == nil ||
			rule == "diagonal" && !l.Diagonal && !l.AntiDiagonal || rule == "windoku" && !l.Windoku {
			*f = Faulty(UnsupportedRule, "the rule %s is stated only in words, which are not read", word)
		}
	}
}

// checkClassicProse refuses a puzzle unless each sentence of its rules is the usual one.
func (f *Finding) checkClassicProse(text string) {
	f.CheckProse(text)
	for sentence := range strings.FieldsFuncSeq(text, OneOf(".\n")) {
		words := proseWords(sentence)
		isUsual := slices.ContainsFunc(words, func(w string) bool {
			return hasWord(classicNames+" row rows column columns box boxes fill", w)
		})
		namesRule := len(rulesAmong(words)) > 0 ||
			slices.ContainsFunc(words, func(w string) bool { return hasWord(ruleTalk, w) })
		if f.Fault == nil && f.Puzzle.Rules.IsPlain() && len(words) > 0 && (!isUsual || namesRule) {
			*f = Faulty(UnsupportedRule, "a rule is stated only in words, which are not read: %.120q",
				strings.TrimSpace(sentence))
		}
	}
}
