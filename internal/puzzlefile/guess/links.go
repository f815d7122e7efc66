package guess

import (
	"net/url"
	"strings"

	"example.com/ninefold/internal/puzzlefile/notation"
	"example.com/ninefold/solver/grid"
)

// cutLinks returns the line without its links, and the puzzle of each link that
// has one. Nothing is fetched.
func cutLinks(line string) (rest string, found []notation.Finding) {
	if !isLink(line) {
		return line, nil
	}
	var kept strings.Builder
	for line != "" {
		end := strings.IndexAny(line, " \t\"'<>()[],|")
		if end < 0 {
			end = len(line)
		}
		word := line[:end]
		if !isLink(word) {
			kept.WriteString(word)
		} else if f, ok := parseLink(word); ok {
			// Markup often gives a link twice, as its target and its text.
			isRepeat := len(found) > 0 && f.Fault == nil && f.Grid == found[len(found)-1].Grid
			if !isRepeat {
				found = append(found, f)
			}
		}
		next := min(end+1, len(line))
		kept.WriteString(line[end:next])
		line = line[next:]
	}
	return kept.String(), found
}

// isLink reports whether text has a scheme or a query.
func isLink(text string) bool {
	_, query, _ := strings.Cut(text, "?")
	return strings.Contains(text, "://") || strings.Contains(query, "=")
}

// parseLink takes the parameter that share links keep the puzzle in, or else
// the first part of the link that is a puzzle.
func parseLink(link string) (best notation.Finding, ok bool) {
	// A shorter value is an id or a session, and not a puzzle cut short.
	const shortestNamed, shortestUnnamed = 31, 61
	for part := range strings.FieldsFuncSeq(link, notation.OneOf("?&#/;")) {
		name, value, named := strings.Cut(part, "=")
		if !named {
			name, value = "", part
		}
		if plain, err := url.QueryUnescape(value); err == nil {
			value = plain
		}
		if len(value) > grid.Cells { // the sentence goes on
			value = value[:grid.Cells] + strings.TrimRight(value[grid.Cells:], ".!:")
		}
		isPuzzlesName := strings.EqualFold(name, "s") || strings.EqualFold(name, "bd")
		switch {
		case isPuzzlesName && len(value) >= shortestNamed:
			f := ParseAttribute(value)
			if f.Fault == nil {
				return f, true
			}
			if !ok {
				best, ok = f, true
			}
		case len(value) >= shortestUnnamed && ResemblesPuzzle(value):
			f := ParseAttribute(value)
			if !ok || f.IsPuzzle() && !best.IsPuzzle() {
				best, ok = f, true
			}
		}
	}
	return best, ok
}
