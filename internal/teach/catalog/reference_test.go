package catalog_test

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/internal/support/testenv"
	"example.com/ninefold/internal/teach/board"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/teachtest"
)

var libraryFile = flag.String("library", "", "check the cases of this `file` of HoDoKu's library lines")

// A reference is a position with a step that HoDoKu found in it.
type reference struct {
	technique catalog.Technique
	position  catalog.Position
	moves     []catalog.Candidate // its eliminations, or its placement
}

func references(t testing.TB) (all []reference) {
	for _, line := range testenv.Lines(t, "testdata/positions.tsv")[1:] {
		fields := strings.Split(line, "\t")
		technique, err := catalog.Parse(fields[0])
		if err != nil {
			t.Fatal(err)
		}
		r := reference{technique: technique, position: teachtest.Position(t, fields[2])}
		for word := range strings.FieldsSeq(fields[3]) { // like r7c1-4
			r.moves = append(r.moves, teachtest.Triples(word[5:]+word[1:2]+word[3:4])...)
		}
		all = append(all, r)
	}
	return all
}

func steps(t testing.TB, p *catalog.Position, technique catalog.Technique) []catalog.Step {
	t.Helper()
	list, err := catalog.Steps(t.Context(), p, technique)
	if err != nil {
		t.Fatal(err)
	}
	return list
}

// finds reports whether the listed steps make the reference's moves between them,
// and whether one step makes them all.
func (r *reference) finds(t *testing.T) (together, alone bool) {
	want := board.MarksOf(r.moves...)
	var all board.Marks
	for _, s := range steps(t, &r.position, r.technique) {
		teachtest.CheckSound(t, &r.position, &s)
		made := board.MarksOf(append(slices.Clip(s.Eliminations), s.Placement)...)
		all.Include(&made)
		alone = alone || want.Within(&made)
	}
	return want.Within(&all), alone
}

func TestFindsEachStepThatHoDoKuTook(t *testing.T) {
	t.Parallel()
	for _, r := range references(t) {
		if together, alone := r.finds(t); !alone {
			t.Errorf("no %v removes %v in %s (several do: %v)", r.technique, r.moves, teachtest.Line(&r.position), together)
		}
	}
}

// libraryCodes gives the codes of HoDoKu's regression library for each technique.
var libraryCodes = map[catalog.Technique]string{
	catalog.HiddenSingle:       "0000 0002",
	catalog.NakedSingle:        "0003",
	catalog.Pointing:           "0100",
	catalog.Claiming:           "0101",
	catalog.NakedPair:          "0110 0200",
	catalog.NakedTriplet:       "0111 0201",
	catalog.NakedQuad:          "0202",
	catalog.HiddenPair:         "0210",
	catalog.HiddenTriplet:      "0211",
	catalog.HiddenQuad:         "0212",
	catalog.XWing:              "0300",
	catalog.Swordfish:          "0301",
	catalog.Jellyfish:          "0302",
	catalog.FinnedXWing:        "0310",
	catalog.FinnedSwordfish:    "0311 03111",
	catalog.FinnedJellyfish:    "0312 03121",
	catalog.SashimiXWing:       "0320",
	catalog.SashimiSwordfish:   "0321 03211",
	catalog.SashimiJellyfish:   "0322 03221",
	catalog.FrankenFish:        "0330 0331 0332 0340 0341 03411 0342 03421",
	catalog.MutantFish:         "0350 0351 0352 0360 0361 0362 03621",
	catalog.Skyscraper:         "0400",
	catalog.TwoStringKite:      "0401 0404",
	catalog.EmptyRectangle:     "0402 0405",
	catalog.TurbotFish:         "0403",
	catalog.SimpleColoring:     "0500 0501",
	catalog.MultiColoring:      "0502 0503",
	catalog.UniqueRectangle:    "0600 0601 0602 0603 0604 0605",
	catalog.HiddenRectangle:    "0606",
	catalog.AvoidableRectangle: "0607 0608",
	catalog.BUG:                "0610",
	catalog.XChain:             "0701",
	catalog.XYChain:            "0702",
	catalog.RemotePair:         "0703",
	catalog.ContinuousLoop:     "0706",
	catalog.AIC:                "0707 0708",
	catalog.GroupedLoop:        "0709",
	catalog.GroupedAIC:         "0710 0711",
	catalog.XYWing:             "0800",
	catalog.XYZWing:            "0801",
	catalog.WWing:              "0803",
	catalog.ALSXZ:              "0901",
	catalog.ALSXYWing:          "0902",
	catalog.ALSChain:           "0903",
	catalog.DeathBlossom:       "0904",
	catalog.SueDeCoq:           "1101",
	catalog.Unknown:            "0363 0364 1201 1202", // fish of five and six houses, and templates
}

func TestFindsEachCaseOfHoDoKusLibrary(t *testing.T) {
	t.Parallel()
	techniques := map[string]catalog.Technique{}
	for technique, codes := range libraryCodes {
		for code := range strings.FieldsSeq(codes) {
			techniques[code] = technique
		}
	}
	path := *libraryFile
	if path == "" {
		path = testenv.Shared(t, "techniques/reglib-1.3.txt")
	}
	for _, line := range testenv.Lines(t, path) {
		if !strings.HasPrefix(line, ":") {
			continue
		}
		fields := strings.Split(line, ":")
		code, variant, _ := strings.Cut(fields[1], "-")
		technique, known := techniques[code]
		if !known {
			t.Fatalf("the code %s is unknown", code)
		}
		if technique == catalog.Unknown {
			continue
		}
		moves := teachtest.Triples(fields[5] + " " + fields[6])
		r := reference{technique: technique, position: teachtest.Position(t, line), moves: moves}
		if variant == "x" {
			if found := steps(t, &r.position, technique); len(found) > 0 {
				t.Errorf("%s has no %v, but this was found: %+v", line, technique, found[0])
			}
			continue
		}
		// A Siamese fish and a dual pattern are two steps at once.
		twofold := len(code) == 5 || code == "0404" || code == "0405"
		if together, alone := r.finds(t); !together || !alone && !twofold {
			t.Errorf("no %v does what is asked in %s (several do: %v)", technique, line, together)
		}
	}
}
