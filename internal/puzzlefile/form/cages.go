package form

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"example.com/ninefold/solver/puzzle"
)

// NamesCages reports whether a column or a key is one such as "cages".
func NamesCages(name string) bool { return ruleNamed(ruleName(name)) == "killer" }

var errCageShape = errors.New(`each cage needs a sum and a list of cells, such as {"sum":3,"cells":["r1c1","r1c2"]}`)

// readCages reads a JSON list of cages, each a sum and a list of cells, in an object or
// a list. A cell is "r1c2", a row and a column, or its place in reading order.
func readCages(text string, side int) (cages []puzzle.Cage, err error) {
	var listed []any
	if json.Unmarshal([]byte(text), &listed) != nil {
		return nil, errCageShape
	}
	// Both ways of counting are tried, and just one must keep every cell on the grid.
	cages, err = cagesFrom(0, listed, side)
	fromOne, errFromOne := cagesFrom(1, listed, side)
	switch {
	case errFromOne != nil:
		return cages, err
	case err == nil && !reflect.DeepEqual(cages, fromOne):
		return nil, errors.New(`cannot tell whether the cells count from 0 or from 1: name them as in "r1c2"`)
	}
	return fromOne, nil
}

func cagesFrom(first int, listed []any, side int) (cages []puzzle.Cage, err error) {
	for _, item := range listed {
		sum, places, ok := splitCage(item)
		if !ok {
			return nil, errCageShape
		}
		cage := puzzle.Cage{Sum: sum}
		for _, place := range places {
			cell, ok := cellAt(place, first, side)
			if !ok {
				return nil, fmt.Errorf("%.24s is no cell of a %dx%[2]d grid", fmt.Sprint(place), side)
			}
			cage.Cells = append(cage.Cells, cell)
		}
		cages = append(cages, cage)
	}
	return cages, nil
}

// splitCage returns the one sum and the one list of a cage. Any other key may hold a rule.
func splitCage(cage any) (sum int, cells []any, ok bool) {
	parts, _ := cage.([]any)
	object, _ := cage.(map[string]any)
	for key, part := range object {
		if hasWord("sum total target value cagesum cells cell positions coords coordinates indices indexes", Fold(key)) {
			parts = append(parts, part)
		} else if !hasWord("id name label color colour size", Fold(key)) {
			return 0, nil, false
		}
	}
	if len(parts) != 2 {
		return 0, nil, false
	}
	if _, isList := parts[0].([]any); isList {
		slices.Reverse(parts)
	}
	sum, ok = fNumber(parts[0])
	cells, _ = parts[1].([]any)
	return sum, cells, ok && len(cells) > 0
}

// cellAt reads a cell whose numbers count from first. A name counts from 1.
func cellAt(place any, first, side int) (cell puzzle.Cell, ok bool) {
	pair, _ := place.([]any)
	switch place := place.(type) {
	case float64:
		n := int(place) - first
		return puzzle.Cell(n), place == math.Trunc(place) && 0 <= n && n < side*side
	case map[string]any:
		keys := slices.Sorted(maps.Keys(place))
		if hasWord("c,r col,row column,row x,y", strings.Join(keys, ",")) {
			pair = []any{place[keys[1]], place[keys[0]]}
		}
	case string:
		row, column, _ := strings.Cut(strings.TrimPrefix(strings.ToLower(place), "r"), "c")
		pair, first = []any{row, column}, 1
	}
	for _, part := range pair {
		n, err := strconv.Atoi(fmt.Sprint(part))
		if err != nil || n < first || n-first >= side {
			return 0, false
		}
		cell = cell*puzzle.Cell(side) + puzzle.Cell(n-first)
	}
	return cell, len(pair) == 2
}
