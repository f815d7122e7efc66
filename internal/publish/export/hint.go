package export

import (
	"cmp"
	"slices"
	"strings"

	"example.com/ninefold/internal/publish/print"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/words"
	"example.com/ninefold/rating"
)

// hintFor returns the way to the key step, which is the first of the path's hardest
// technique. The key is argued in full, and so is each step that removed a candidate
// which such an argument cites. Any other that can be seen once its place is named
// gets only that and its move. Singles and easy steps that no told step needs are left out.
func hintFor(position catalog.Position, path []catalog.Step) (hint []print.HintStep) {
	key, positions := 0, make([]catalog.Position, len(path))
	for i := range path {
		positions[i] = position
		position.Apply(&path[i])
		if path[i].Technique > path[key].Technique {
			key = i
		}
	}
	var needed, cited []catalog.Candidate // the removals that later steps rest on, and those of them that are stated
	for i := range slices.Backward(path[:min(key+1, len(path))]) {
		s, before := &path[i], &positions[i]
		removesOneOf := func(some []catalog.Candidate) bool {
			return slices.ContainsFunc(s.Eliminations, func(x catalog.Candidate) bool { return slices.Contains(some, x) })
		}
		isArgued := i == key || removesOneOf(cited) || s.Technique.Band() > rating.Hard
		isEasy := s.Technique == catalog.NakedSingle || s.Technique.Band() == rating.Easy
		if isEasy && !isArgued && !removesOneOf(needed) {
			continue
		}
		account := words.Plain(before, s)
		lines := []string{account.Look, account.Then[len(account.Then)-1]}
		needed = append(needed, account.Recalled...)
		if isArgued {
			lines, cited = slices.Concat(account.Why, account.Then), append(cited, account.Recalled...)
		}
		placement, moves := s.Moves(before.Rules)
		hint = append(hint, print.HintStep{
			Technique: s.Technique, Name: account.Name, Filled: before.Filled(&before.Grid),
			Sentence: strings.Join(lines, " "), Moves: cmp.Or(placement, strings.Join(moves, ", ")),
		})
	}
	slices.Reverse(hint)
	return hint
}
