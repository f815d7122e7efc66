package form

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"encoding/base32"
	"encoding/json"
	"io"
	"strconv"
	"strings"

	"example.com/ninefold/solver/puzzle"
)

// MaxUnpacked is the most that a link or a code may unpack to, in bytes or characters.
const MaxUnpacked = 1 << 20

var errUnpacksTooFar = Faultf(Limit, "the link or code unpacks to more than the limit of %d MiB", MaxUnpacked>>20)

// readCoachCode reads JSON through zlib and base32hex.
func readCoachCode(word, _ string) (Finding, bool) {
	_, code, _ := strings.Cut(word, "SCv")
	code, ok := strings.CutPrefix(cutAny(code, ",;.!?&#="), "7_32_")
	if !ok {
		return Faulty(UnsupportedFormat, "of Sudoku Coach's codes, only SCv7_32_ is read"), strings.Contains(code, "_")
	}
	// What this cannot decode fails zlib's checksum.
	packed, _ := base32.HexEncoding.WithPadding(base32.NoPadding).DecodeString(strings.ToUpper(code))
	var text []byte
	r, err := zlib.NewReader(bytes.NewReader(packed))
	if err == nil {
		text, err = io.ReadAll(io.LimitReader(r, MaxUnpacked+1))
	}
	switch {
	case err != nil:
		return Faulty(Truncated, "the Sudoku Coach code is cut off or damaged"), true
	case len(text) > MaxUnpacked:
		return Finding{Fault: errUnpacksTooFar}, true
	}
	return Coach(text), true
}

// Coach reads the JSON of Sudoku Coach.
func Coach(text []byte) Finding {
	var state struct {
		GridSize                                    int
		Regions                                     []int
		GivenDigits, UserDigits, UserCellCandidates string
		GivenConstraints                            []coachRule
	}
	var keys map[string]any
	if err := cmp.Or(json.Unmarshal(text, &state), json.Unmarshal(text, &keys)); err != nil {
		return Faulty(Syntax, "bad JSON of Sudoku Coach: %v", err)
	}
	unknown := otherKeys(keys, func(key string) bool {
		return hasWord("gridSize regions givenDigits givenConstraints meta solution solutionDigits", key) ||
			strings.HasPrefix(key, "user") || strings.Contains(strings.ToLower(key), "colour")
	})
	layout := puzzle.Layout{Side: cmp.Or(state.GridSize, 9), Regions: state.Regions}
	for _, rule := range state.GivenConstraints {
		if !rule.addTo(&layout) {
			unknown = append(unknown, rule.Type)
		}
	}
	if unknown != nil {
		return unknownRules(unknown...)
	}
	rules, err := puzzle.New(layout)
	if err != nil {
		return failed(err)
	}
	empty := strings.Repeat(".", len(rules.Cells()))
	givens, err := rules.ParseGrid(cmp.Or(state.GivenDigits, empty))
	digits, userErr := rules.ParseGrid(cmp.Or(state.UserDigits, empty))
	if err != nil || userErr != nil {
		return failed(cmp.Or(err, userErr))
	}
	g := game{givens: givens, digits: digits}
	for c, mask := range strings.FieldsFunc(state.UserCellCandidates, OneOf("-")) {
		n, err := strconv.ParseUint(mask, 10, 17)
		if err != nil || c >= len(empty) {
			return Faulty(BadValue, "the candidates of the Sudoku Coach code are damaged")
		}
		g.notes[c] = puzzle.DigitSet(n >> 1)
	}
	return g.position(rules)
}

type coachRule struct {
	Type     string
	Segments []struct {
		Cells      []puzzle.Cell
		Parameters struct{ Sum int }
	}
}

// addTo reports whether the rule is supported.
func (r *coachRule) addTo(layout *puzzle.Layout) bool {
	switch r.Type {
	case "diagonalNegative":
		layout.Diagonal = true
	case "diagonalPositive":
		layout.AntiDiagonal = true
	case "antiKnight":
		layout.AntiKnight = true
	case "cage":
		for _, segment := range r.Segments {
			layout.Cages = append(layout.Cages, puzzle.Cage{Sum: segment.Parameters.Sum, Cells: segment.Cells})
		}
	case "region":
		for _, segment := range r.Segments {
			layout.ExtraRegions = append(layout.ExtraRegions, segment.Cells)
		}
	default:
		return false
	}
	return true
}
