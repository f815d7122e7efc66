package form

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/ninefold/solver/puzzle"
)

// NamesCages reports whether a column or a key is one such as "cages".
func NamesCages(name string) bool { return ruleNamed(ruleName(name)) == "killer" }

var errCageShape = errors.New(`each cage needs a sum and a list of cells, such as {"sum":3,"cells":["r1c1","r1c2"]}`)

// readCages reads a JSON list of cages, each a sum and a list of cells, in an object or
// a list. A cell is "r1c2", a row and a column, or its place in reading order. Numbers
// count from 0 if one is 0, and from 1 if one is the greatest that there can be.
func readCages(text string, side int) (cages []puzzle.Cage, err error) {
	var listed []any
	if json.Unmarshal([]byte(text), &listed) != nil {
		return nil, errCageShape
	}
	var places [][][]int // the numbers of each cell of each cage
	fromZero, fromOne := false, false
	for _, item := range listed {
		sum, cells, ok := splitCage(item)
		if !ok {
			return nil, errCageShape
		}
		var numbered [][]int
		for _, cell := range cells {
			numbers, isNamed := placeOf(cell)
			greatest := map[int]int{1: side * side, 2: side}[len(numbers)]
			if greatest == 0 || slices.Max(numbers) > greatest {
				return nil, fmt.Errorf("%.24s is no cell of a %dx%[2]d grid", fmt.Sprint(cell), side)
			}
			fromZero, fromOne = fromZero || slices.Min(numbers) == 0, fromOne || isNamed || slices.Max(numbers) == greatest
			numbered = append(numbered, numbers)
		}
		cages, places = append(cages, puzzle.Cage{Sum: sum}), append(places, numbered)
	}
	if fromZero == fromOne {
		return nil, errors.New(`cannot tell whether the cells count from 0 or from 1: name them as in "r1c2"`)
	}
	for i, numbered := range places {
		for _, numbers := range numbered {
			cell := 0
			for _, n := range numbers {
				if fromOne {
					n--
				}
				cell = cell*side + n
			}
			cages[i].Cells = append(cages[i].Cells, puzzle.Cell(cell))
		}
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

// placeOf returns a cell's row and column, or its one number, or nil.
func placeOf(cell any) (numbers []int, isNamed bool) {
	parts := []any{cell}
	switch cell := cell.(type) {
	case []any:
		parts = cell
	case map[string]any:
		keys := slices.Sorted(maps.Keys(cell))
		if hasWord("c,r col,row column,row x,y", strings.Join(keys, ",")) {
			parts = []any{cell[keys[1]], cell[keys[0]]}
		}
	case string:
		row, column, ok := strings.Cut(strings.ToLower(cell), "c")
		parts, isNamed = []any{strings.TrimPrefix(row, "r"), column}, ok
	}
	for _, part := range parts {
		n, err := strconv.ParseUint(fmt.Sprint(part), 10, 16)
		if err != nil {
			return nil, false
		}
		numbers = append(numbers, int(n))
	}
	return numbers, isNamed
}
