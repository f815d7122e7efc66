package bench

import (
	"bytes"
	"regexp"
	"strconv"

	"example.com/ninefold/internal/support/lazy"
)

// A claim is what an answer says of the number of solutions.
type claim struct {
	kind  claimKind
	count int // 0 unless it is given exactly
}

type claimKind uint8

const (
	claimsNothing claimKind = iota
	claimsNone
	claimsOne // a count of 1, which a search that stops at the first solution also prints
	claimsUnique
	claimsMany
)

func countClaim(count int) claim {
	return claim{kind: [...]claimKind{claimsNone, claimsOne, claimsMany}[min(count, 2)], count: count}
}

const (
	verdictWords = `(?:puzzle (?:has|is) )?` +
		`(?:(none|no solutions?|unsolvable|not solvable|impossible|not possible|invalid)` +
		`|((?:many|multiple)(?: solutions)?|not unique|ambiguous)` +
		`|(unique))`
	separators = " \t\r,:;|\"'"
)

var (
	// A line without a grid must be nothing but the verdict, or a summary such as
	// "no solution: 0 puzzles" would pass for an answer.
	verdictAlone = lazy.Regexp(`(?i)^` + verdictWords + `[.!]?(?:,0)?$`)
	verdictFirst = lazy.Regexp(`(?i)^\(?` + verdictWords + `(?:$|[^\w=:])`)
)

// wholeClaim reads text that is a count or a verdict, and nothing else.
func wholeClaim(text []byte) claim {
	if len(leadingDigits(text)) == len(text) {
		return leadingClaim(text)
	}
	return wordClaim(verdictAlone(), text)
}

// leadingClaim reads the count or the verdict that text starts with.
func leadingClaim(text []byte) claim {
	const longestCount = 22 // the digits of the number of all grids
	digits := leadingDigits(text)
	rest := text[len(digits):]
	switch {
	case len(digits) == 0:
		return wordClaim(verdictFirst(), text)
	case len(digits) > longestCount || len(rest) > 0 && bytes.IndexByte([]byte(separators+"+"), rest[0]) < 0:
		return claim{} // a grid, or a time such as 0.3 or 12us
	}
	count, err := strconv.Atoi(string(digits))
	if err != nil || count > 1 && bytes.HasPrefix(rest, []byte("+")) {
		return claim{kind: claimsMany}
	}
	return countClaim(count)
}

func wordClaim(pattern *regexp.Regexp, text []byte) claim {
	if len(text) == 0 || bytes.HasPrefix(text, guessesKey) { // the usual cases, quickly
		return claim{}
	}
	switch match := pattern.FindSubmatch(text); {
	case match == nil:
		return claim{}
	case len(match[1]) > 0:
		return claim{kind: claimsNone}
	case len(match[2]) > 0:
		return claim{kind: claimsMany}
	}
	return claim{kind: claimsUnique, count: 1}
}

func leadingDigits(text []byte) []byte {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return text[:n]
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
