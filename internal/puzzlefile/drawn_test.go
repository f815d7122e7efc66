package puzzlefile

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/ninefold/solver/grid"
)

// A drawing is a way to draw a grid.
type drawing struct {
	pattern           string
	top, band, bottom string // "" for none; " " for an empty line
	blanks            []string
}

var (
	markedBlanks = []string{".", "0", "*", "_", "x", "X", "-", "·"}
	allBlanks    = append([]string{" "}, markedBlanks...)
	fieldBlanks  = []string{"", "0", ".", " ", "-"}

	drawings = []drawing{
		{pattern: "#########", blanks: allBlanks},
		{pattern: "#########", band: " ", blanks: markedBlanks},
		{pattern: "    #########  ", blanks: markedBlanks},
		{pattern: "\t#########", blanks: markedBlanks},
		{pattern: `"#########"`, blanks: markedBlanks},
		{pattern: "### ### ###", band: " ", blanks: markedBlanks},
		{pattern: "# # # # # # # # #", blanks: allBlanks},
		{pattern: "# # # # # # # # # ", blanks: allBlanks},
		{pattern: "# # #   # # #   # # #", band: " ", blanks: markedBlanks},
		{pattern: "###|###|###", band: "-----------", blanks: allBlanks},
		{pattern: "###|###|###", band: "---+---+---", blanks: allBlanks},
		{pattern: "###!###!###", band: "---!---!---", blanks: []string{".", "0"}},
		{pattern: " |###|###|###|",
			top: " *-----------*", band: " |---+---+---|", bottom: " *-----------*", blanks: allBlanks},
		{pattern: " # # # | # # # | # # #", band: "-------|-------|-------", blanks: allBlanks},
		{pattern: "# # # | # # # | # # #", band: "- - - + - - - + - - -", blanks: allBlanks},
		{pattern: "# # # |# # # |# # # ", band: "------+------+------", blanks: allBlanks},
		{pattern: "| # # # | # # # | # # # |", top: "+-------+-------+-------+",
			band: "+-------+-------+-------+", bottom: "+-------+-------+-------+", blanks: allBlanks},
		{pattern: "| # # # | # # # | # # # |", top: ".-------.-------.-------.",
			band: ":-------+-------+-------:", bottom: "'-------'-------'-------'", blanks: allBlanks},
		{pattern: "| # # # | # # # | # # # |", top: ".........................",
			band: ":.......:.......:.......:", bottom: "'''''''''''''''''''''''''", blanks: allBlanks},
		{pattern: ": # # # : # # # : # # # :", top: ".-------.-------.-------.",
			band: ":-------:-------:-------:", bottom: "'-------'-------'-------'", blanks: allBlanks},
		{pattern: "│ # # # │ # # # │ # # # │", top: "┌───────┬───────┬───────┐",
			band: "├───────┼───────┼───────┤", bottom: "└───────┴───────┴───────┘", blanks: allBlanks},
		{pattern: "║ # │ # │ # ║ # │ # │ # ║ # │ # │ # ║", top: "╔═══╤═══╤═══╦═══╤═══╤═══╦═══╤═══╤═══╗",
			band: "╠═══╪═══╪═══╬═══╪═══╪═══╬═══╪═══╪═══╣", bottom: "╚═══╧═══╧═══╩═══╧═══╧═══╩═══╧═══╧═══╝", blanks: allBlanks},
		{pattern: "|| # | # | # || # | # | # || # | # | # ||",
			top: "++===+===++", band: "++===+===++", bottom: "++===+===++", blanks: allBlanks},
		{pattern: "|  #  #  #  |  #  #  #  |  #  #  #  |", top: "+---+", band: "+---+", bottom: "+---+", blanks: allBlanks},
		{pattern: "| #  #  # | #  #  # | #  #  # |", top: "+---+", band: "+---+", bottom: "+---+", blanks: allBlanks},
		{pattern: "> > | # # # | # # # | # # # |",
			top: "> > +---+", band: "> > +---+", bottom: "> > +---+", blanks: allBlanks},
		{pattern: "#,#,#,#,#,#,#,#,#", blanks: fieldBlanks},
		{pattern: "#, #, #, #, #, #, #, #, #", blanks: fieldBlanks},
		{pattern: "#;#;#;#;#;#;#;#;#;", blanks: fieldBlanks},
		{pattern: "#\t#\t#\t#\t#\t#\t#\t#\t#", blanks: fieldBlanks},
		{pattern: `"#","#","#","#","#","#","#","#","#"`, blanks: fieldBlanks},
		{pattern: "[#, #, #, #, #, #, #, #, #]", blanks: []string{"0", "None", "'.'"}},
	}
)

func (l drawing) draw(puzzle, blank string) []string {
	rows := rowsOf(puzzle, l.pattern, blank)
	band := []string{l.band}
	drawn := slices.Concat([]string{l.top}, rows[:3], band, rows[3:6], band, rows[6:], []string{l.bottom})
	drawn = slices.DeleteFunc(drawn, func(line string) bool { return line == "" })
	for i, line := range drawn {
		if line == " " {
			drawn[i] = ""
		}
	}
	return drawn
}

// shuffledPuzzles puts the empty rows of the test puzzles in every place.
func shuffledPuzzles(random *rand.Rand, n int) (puzzles []string) {
	for range n {
		g, _ := grid.Parse([]string{p1, p2, p3, p4}[random.IntN(4)])
		puzzles = append(puzzles, g.Shuffled(random).String())
	}
	return puzzles
}

var betweenGrids = []string{"", "\n", "\n\n", "Grid %02d\n", "\nPuzzle %d (easy)\n\n", "# number %d\n", "==========\n"}

func joinGrids(grids [][]string, between string) string {
	var text strings.Builder
	for i, rows := range grids {
		if strings.Contains(between, "%") {
			fmt.Fprintf(&text, between, i+1)
		} else if i > 0 {
			text.WriteString(between)
		}
		text.WriteString(lines(rows...))
	}
	return text.String()
}

func TestEveryLayoutIsRead(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, l := range drawings {
		for _, blank := range l.blanks {
			for _, between := range betweenGrids {
				puzzles := shuffledPuzzles(random, 1+random.IntN(4))
				var grids [][]string
				for _, puzzle := range puzzles {
					grids = append(grids, l.draw(puzzle, blank))
				}
				text := joinGrids(grids, between)
				expect(t, text, read(t, text), puzzles...)
				if t.Failed() {
					return
				}
			}
		}
	}
}

// A row that is lost, doubled or damaged in a long file is reported, is never
// read as some other puzzle, and costs at most the puzzles next to it.
func TestDamagedGridsAreNeverMisread(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, l := range drawings {
		for _, between := range betweenGrids {
			blank := []string{".", "0"}[random.IntN(2)]
			puzzles := shuffledPuzzles(random, 1+random.IntN(30))
			var grids [][]string
			for _, puzzle := range puzzles {
				grids = append(grids, l.draw(puzzle, blank))
			}
			victim := random.IntN(len(grids))
			grids[victim] = damage(random, grids[victim])
			text := joinGrids(grids, between)
			got := read(t, text)
			sound := slices.DeleteFunc(slices.Clone(got), func(record string) bool { return strings.Contains(record, " ") })
			misread := slices.ContainsFunc(sound, func(puzzle string) bool { return !slices.Contains(puzzles, puzzle) })
			if misread || len(sound) == len(got) || len(sound) < len(puzzles)-3 {
				t.Fatalf("damaged grid %d:\n%s\nof %d, parted by %q, gave:\n%s",
					victim, lines(grids[victim]...), len(grids), between, lines(got...))
			}
		}
	}
}

func damage(random *rand.Rand, rows []string) []string {
	i := random.IntN(len(rows))
	for !strings.ContainsAny(rows[i], "123456789") {
		i = random.IntN(len(rows))
	}
	at := strings.IndexAny(rows[i], "123456789")
	switch random.IntN(3) {
	case 0:
		return slices.Delete(rows, i, i+1)
	case 1:
		return slices.Insert(rows, i, rows[i])
	}
	rows[i] = rows[i][:at] + "O" + rows[i][at+1:]
	return rows
}
