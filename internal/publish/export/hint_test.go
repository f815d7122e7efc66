package export

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/internal/storage/store/storetest"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/paths"
	"example.com/ninefold/rating"
)

var (
	recallLine = regexp.MustCompile(`(?:An earlier step|Earlier steps) removed ([^.]*)\.`)
	cellName   = regexp.MustCompile(`r\d+c\d+`)
)

func TestAHintEndsWithItsKeyAndProvesEveryRemovalThatItCites(t *testing.T) {
	var solver tracer
	cited := 0
	for _, p := range slices.Concat(storetest.Real(t, 12), storetest.Variants(t, 6, "killer", "jigsaw", "diagonal")) {
		if p.Band() < rating.Hard {
			continue
		}
		start := catalog.Start(p.Puzzle, &p.Solution)
		path, err := solver.humanPath(t.Context(), start, paths.Simple)
		must(t, err)
		hint, proved := hintFor(start, path), ""
		for _, step := range hint {
			for _, line := range recallLine.FindAllStringSubmatch(step.Sentence, -1) {
				for _, cell := range cellName.FindAllString(line[1], -1) {
					cited++
					if !strings.Contains(proved, cell+"-") {
						t.Errorf("%v: nothing before %q removes anything from %s", p.Puzzle, step.Sentence, cell)
					}
				}
			}
			if !strings.HasPrefix(step.Sentence, "Look ") {
				proved += step.Moves
			}
		}
		key := slices.MaxFunc(path, func(a, b catalog.Step) int { return cmp.Compare(a.Technique, b.Technique) })
		if last := hint[len(hint)-1]; last.Technique != key.Technique || strings.HasPrefix(last.Sentence, "Look ") {
			t.Errorf("%v: the hint ends with %q, and the key is %v", p.Puzzle, last.Sentence, key.Technique)
		}
		// Up to the key step, the reader is left nothing but singles and easy steps to find.
		for i := 0; len(hint) > 0; i++ {
			placement, moves := path[i].Moves(start.Rules)
			if strings.Trim(placement+strings.Join(moves, ", "), " ") == hint[0].Moves {
				hint = hint[1:]
			} else if path[i].Technique.Band() > rating.Easy && path[i].Technique != catalog.NakedSingle {
				t.Fatalf("%v: the hint passes over %v", p.Puzzle, path[i].Technique)
			}
		}
	}
	if cited < 20 {
		t.Errorf("the hints cite only %d removals, which tests little", cited)
	}
}
