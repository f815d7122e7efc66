package guess

import (
	"strings"
	"unicode"

	"example.com/ninefold/internal/puzzlefile/notation"
)

// Unwrap takes off what a mail or a forum puts around a line: '>' quoting and
// code tags. It keeps spaces that may be blanks.
func Unwrap(line string) string {
	for {
		rest, quoted := strings.CutPrefix(strings.TrimLeft(line, " "), ">")
		if !quoted {
			break
		}
		line = strings.TrimPrefix(rest, " ")
	}
	if strings.IndexByte(line, '[') < 0 && strings.IndexByte(line, '<') < 0 && strings.IndexByte(line, '`') < 0 {
		return line
	}
	const mostTags = 4
	for range mostTags {
		start := strings.TrimLeft(line, " ")
		if end := strings.IndexAny(start, "]>"); end > 0 && isTag(start[:end+1]) {
			line = start[end+1:]
		}
		end := strings.TrimRight(line, " ")
		if start := strings.LastIndexAny(end, "[<"); start >= 0 && isTag(end[start:]) {
			line = end[:start]
		}
	}
	language, isFence := strings.CutPrefix(strings.TrimSpace(line), "```")
	if isFence && notation.Every(language, unicode.IsLetter) {
		return ""
	}
	return strings.Trim(line, "`")
}

// isTag reports whether text is a BBCode or HTML tag that a grid may stand in.
func isTag(text string) bool {
	if brackets := text[:1] + text[len(text)-1:]; brackets != "[]" && brackets != "<>" {
		return false
	}
	name := strings.ToLower(strings.TrimPrefix(text[1:len(text)-1], "/"))
	if end := strings.IndexAny(name, " =/:"); end >= 0 {
		name = name[:end]
	}
	switch name {
	case "code", "pre", "tt", "quote", "blockquote", "font", "spoiler", "br", "p":
		return true
	}
	return false
}

// IsComment expects a trimmed line. A spreadsheet's "#VALUE!" is no comment,
// but what is left of a puzzle.
func IsComment(line string) bool {
	for _, lost := range [...]string{"#VALUE!", "#NUM!", "#REF!", "#NAME?", "#N/A"} {
		if strings.HasPrefix(line, lost) {
			return false
		}
	}
	return strings.HasPrefix(line, "#") || strings.HasPrefix(line, `"#`) || strings.HasPrefix(line, "//")
}

// isCaption reports whether a trimmed line is text that belongs among one-line
// puzzles: a heading, a total, or a remark of qqwing's.
func isCaption(line string) bool {
	if strings.HasSuffix(line, ":") || line[0] == '[' && strings.HasSuffix(line, "]") {
		return true
	}
	words := strings.TrimLeftFunc(strings.ToLower(line), func(r rune) bool { return !unicode.IsLetter(r) })
	for _, start := range [...]string{
		"puzzle", "puzzles", "grid", "sudoku", "solution", "level", "total", "difficulty",
		"easy", "medium", "hard", "expert", "extreme",
		"number of", "round", "time", "the solution", "there are", "there is", "no solve instructions",
	} {
		if rest, ok := strings.CutPrefix(words, start); ok && (rest == "" || !unicode.IsLetter(rune(rest[0]))) {
			return true
		}
	}
	return false
}

// isDate reports whether text is like 2026-12-25 or 25.12.2026, every
// character of which could be a cell.
func isDate(text string) bool {
	isYear := func(part string) bool { return len(part) == 4 && (part[:2] == "19" || part[:2] == "20") }
	for _, separator := range [...]string{"-", ".", " "} {
		if strings.Count(text, separator) != 2 {
			continue
		}
		parts := strings.Split(text, separator)
		if all(parts, func(part string) bool { return notation.Every(part, notation.IsDigit) }) {
			return len(parts[1]) <= 2 && (isYear(parts[0]) || isYear(parts[2]))
		}
	}
	return false
}

// startsWithWords reports whether a line starts as a sentence does, or as the text
// of "sudoku explain".
func startsWithWords(line string) bool {
	first, rest, _ := strings.Cut(line, " ")
	if first == "Puzzle" {
		return ResemblesPuzzle(rest)
	}
	return notation.Every(first, unicode.IsLetter) && rest != "" && unicode.IsLetter(rune(rest[0]))
}
