package order

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const heart = `.........
.xx...xx.
x..x.x..x
x...x...x
x.x...x.x
.x..x..x.
..x...x..
...x.x...
....x....
`

// redrawn writes each row of the heart with other marks, and with text between its cells.
func redrawn(clue, blank, between string) (rows []string) {
	for _, row := range strings.Fields(heart) {
		cells := strings.Split(row, "")
		for i := range cells {
			cells[i] = map[string]string{"x": clue, ".": blank}[cells[i]]
		}
		rows = append(rows, strings.Join(cells, between))
	}
	return rows
}

func framed(rule string) string {
	var text strings.Builder
	for i, row := range strings.Fields(heart) {
		if i%3 == 0 {
			text.WriteString(rule + "\n")
		}
		fmt.Fprintf(&text, "| %s | %s | %s |\n", row[:3], row[3:6], row[6:])
	}
	return text.String() + rule
}

func TestWaysToDrawAPattern(t *testing.T) {
	want, err := ParsePattern(" Heart")
	if err != nil || want.Grid().Clues() != 23 {
		t.Fatal(want, err)
	}
	for _, text := range []string{
		heart, want.String(), "# A heart, for February\n\n" + heart,
		strings.Join(redrawn("7", "0", ""), ""),
		strings.Join(redrawn("#", "-", ""), "\r\n"),
		strings.Join(redrawn("*", "_", " "), "\n"),
		strings.Join(redrawn("■", "□", ""), "\n"),
		strings.Join(redrawn("X", "", ","), "\n"),
		strings.Join(redrawn("1", "0", "\t"), "\n"),
		strings.Join(redrawn("o", " ", ""), "\n"),
		framed("+-----+-----+-----+"), framed("------+-----+------"), framed("├─────┼─────┼─────┤"),
	} {
		if got, err := ParsePattern(text); err != nil || got != want {
			t.Errorf("%s\ngave %v, %v", text, got, err)
		}
	}
}

func TestPatternsThatCannotWork(t *testing.T) {
	full := strings.Repeat("x", 27)
	for want, text := range map[string]string{
		"has 16 clues: no puzzle with fewer than 17": strings.Repeat("x....", 16) + ".",
		"leaves rows 4 and 6 empty":                  full + ".........xxxxxxxxx........." + full,
		"leaves columns 8 and 9 empty":               strings.Repeat("xxxxxxx..", 9),
		"marks every cell":                           strings.Repeat("x", 81),
		"has 80 cells, and needs 81":                 heart[1:],
		"has 162 cells":                              heart + heart,
		"has 0 cells":                                "",
	} {
		if _, err := ParsePattern(text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestEveryShapeIsASymmetricPattern(t *testing.T) {
	for _, shape := range shapes {
		p := shape.pattern()
		if err := p.check(); err != nil || p.Grid().Symmetry().String() == "none" || p.name() != shape.name {
			t.Errorf("%s has the symmetry %v: %v", shape.name, p.Grid().Symmetry(), err)
		}
	}
}

func TestAFileComesBeforeAShapeOfItsName(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ring")
	ring, err := LoadPattern("ring", path)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte("\uFEFF"+heart), 0o600); err != nil {
		t.Fatal(err)
	}
	if got, err := LoadPattern("ring", path); err != nil || got == ring || got != strings.ReplaceAll(heart, "\n", "") {
		t.Errorf("got %s, %v", got, err)
	}
}

func FuzzAPatternSurvivesBeingStored(f *testing.F) {
	f.Add(heart)
	f.Add(framed("+-----+-----+-----+"))
	f.Add(strings.Join(redrawn("X", "", ","), "\n"))
	f.Fuzz(func(t *testing.T, text string) {
		p, err := ParsePattern(text)
		if err != nil {
			return
		}
		if again, err := ParsePattern(p.String()); err != nil || again != p {
			t.Errorf("%v came back as %v, %v", p, again, err)
		}
	})
}
