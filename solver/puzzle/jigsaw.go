package puzzle

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
)

// jigsaw builds the houses that every puzzle has: boxes or regions, rows and columns.
var jigsaw = definition{
	word: "jigsaw",
	parts: map[string]func(*Layout, []string) error{
		// The notation keeps the boxes beside a jigsaw's regions unless it says NoBoxes.
		"NoBoxes": flagPart(func(l *Layout) { l.Regions = []int{} }),
		"Jigsaw":  readJigsaw,
	},
	write: func(l *Layout, text *notation) {
		if l.Regions == nil {
			return
		}
		var regions []byte
		for _, region := range l.Regions {
			regions = strconv.AppendInt(regions, int64(region), MaxSide)
		}
		text.part("NoBoxes")
		text.part("Jigsaw", string(regions))
	},
	build: buildRegions,
	move: func(l *Layout, to *motion) {
		if l.Regions == nil {
			return
		}
		moved := make([]int, len(l.Regions))
		for c, region := range l.Regions {
			moved[to[c]] = region
		}
		l.Regions, _ = numbered(moved)
	},
}

// plainSides are those whose boxes go without saying.
var plainSides = []int{4, 6, 8, 9, 12, 16}

// BoxSize returns the rows and columns of a side's usual box, which is as square
// as can be, and wide. For a prime side that is one row.
func BoxSize(side int) (rows, columns int) {
	for n := 1; n*n <= side; n++ {
		if side%n == 0 {
			rows = n
		}
	}
	return rows, side / max(rows, 1)
}

// Boxes returns each cell's box, for boxes of so many rows and columns. It suits [Layout.Regions].
func Boxes(rows, columns int) []int {
	side := rows * columns
	regions := make([]int, side*side)
	for c := range regions {
		regions[c] = c/side/rows*rows + c%side/columns
	}
	return regions
}

func readJigsaw(l *Layout, arguments []string) error {
	if len(arguments) == 0 {
		return errors.New("the regions are missing")
	}
	var regions []int
	for _, name := range arguments[len(arguments)-1] {
		regions = append(regions, int(name))
	}
	if l.Regions != nil && len(l.Regions) == 0 {
		l.Regions = regions
		return nil
	}
	if len(regions) != l.Side*l.Side {
		return fmt.Errorf("the regions cover %d cells, and %d are needed", len(regions), l.Side*l.Side)
	}
	l.ExtraRegions = append(l.ExtraRegions, groups(numbered(regions))...)
	return nil
}

// numbered numbers some regions from 0, as they first appear, and counts them.
func numbered(regions []int) (numbers []int, count int) {
	numbers = make([]int, len(regions))
	names := make([]int, 0, MaxSide)
	for c, name := range regions {
		numbers[c] = slices.Index(names, name)
		if numbers[c] < 0 {
			numbers[c], names = len(names), append(names, name)
		}
	}
	return numbers, len(names)
}

// groups returns the cells of each of some numbered regions.
func groups(numbers []int, count int) [][]Cell {
	cells, room := make([][]Cell, count), make([]Cell, count*MaxSide)
	for i := range cells {
		cells[i] = room[i*MaxSide:][:0:MaxSide]
	}
	for c, number := range numbers {
		cells[number] = append(cells[number], Cell(c))
	}
	return cells
}

func buildRegions(r *Rules) (bool, error) {
	side, regions := r.Side(), r.layout.Regions
	boxRows, boxColumns := BoxSize(side)
	usual := Boxes(boxRows, boxColumns)
	switch {
	case regions == nil && boxRows == 1:
		return false, fmt.Errorf("a %dx%[1]d grid has no boxes, so it needs jigsaw regions", side)
	case regions == nil:
		regions = usual
	case len(regions) == 0:
		return false, errors.New("the rule NoBoxes is not supported without jigsaw regions")
	case len(regions) != len(r.cells):
		return false, fmt.Errorf("the regions cover %d cells, and %d are needed", len(regions), len(r.cells))
	}
	numbers, count := numbered(regions)
	houses := groups(numbers, count)
	for _, cells := range houses {
		if len(cells) != side {
			return false, fmt.Errorf("the region at %s has %d cells, and needs %d", r.CellName(cells[0]), len(cells), side)
		}
	}
	isPlain := slices.Contains(plainSides, side)
	isWide := isPlain && slices.Equal(numbers, usual)
	isJigsaw := !isWide && (!isPlain || !slices.Equal(numbers, Boxes(boxColumns, boxRows)))
	r.layout.Regions = numbers
	if isWide {
		r.layout.Regions = nil
	}
	if isJigsaw {
		r.addHouses(RegionShape, "region", houses)
	} else {
		r.addHouses(BoxShape, "box", houses)
	}
	r.addHouses(RowShape, "row", lines(side, side, 1))
	r.addHouses(ColumnShape, "column", lines(side, 1, side))
	return isJigsaw, nil
}

// lines returns the rows or the columns of a square.
func lines(side, apart, step int) [][]Cell {
	all := make([][]Cell, side)
	for i := range all {
		all[i] = line(side, i*apart, step)
	}
	return all
}

func line(length, first, step int) []Cell {
	cells := make([]Cell, length)
	for i := range cells {
		cells[i] = Cell(first + i*step)
	}
	return cells
}
