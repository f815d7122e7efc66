package bench

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// splitCommand cuts a command into words. Quotes of either kind group, and a
// backslash outside single quotes keeps a quote or a space that follows it.
// Elsewhere it is an ordinary character, as Windows paths need. Nothing is
// expanded, and what only a shell could do is refused.
func splitCommand(command string) ([]string, error) {
	var (
		words  []string
		word   strings.Builder
		quote  rune
		quoted bool // some part of the word was
	)
	text := []rune(command + " ")
	for i := 0; i < len(text); i++ {
		switch r := text[i]; {
		case r == '\\' && i+2 < len(text) && escapes(quote, text[i+1]):
			i++
			word.WriteRune(text[i])
			quoted = true
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '\'' || r == '"'):
			quote, quoted = r, true
		case quote != 0 || !unicode.IsSpace(r):
			word.WriteRune(r)
		case !quoted && shellSyntax(word.String()):
			return nil, fmt.Errorf("%q needs a shell, and there is none: use {in} and {out}, or sh -c '...'", word.String())
		case quoted || word.Len() > 0:
			words = append(words, word.String())
			quoted = false
			word.Reset()
		}
	}
	if quote != 0 {
		return nil, fmt.Errorf("the command's %c is never closed", quote)
	}
	if len(words) == 0 || words[0] == "" {
		return nil, errors.New("the command is empty")
	}
	return words, nil
}

func escapes(quote, next rune) bool {
	return quote == 0 && strings.ContainsRune(`"' `, next) || quote == '"' && next == '"'
}

func shellSyntax(word string) bool {
	redirects := strings.IndexAny(strings.TrimPrefix(word, "2"), "<>") == 0
	return redirects || word == "|" || word == "||" || word == "&&"
}
