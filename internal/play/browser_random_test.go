package play

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/ninefold/internal/play/game"
	"example.com/ninefold/solver/puzzle"
)

// A removal is a digit that left a cell.
type removal struct {
	cell  int
	digit byte
}

// A client is a device that plays at random.
type client struct {
	*tab
	typedIn map[int]bool
}

// act selects a cell and presses a key, and returns the board just before and
// after. No reply can come between the two.
func (c *client) act(cell int, key string, shift bool) (before, after string) {
	before, after, _ = strings.Cut(c.eval(fmt.Sprintf(`(read => {
		const cell = $(%q);
		cell.dispatchEvent(new MouseEvent("mousedown"));
		const before = read();
		cell.dispatchEvent(new KeyboardEvent("keydown", {key: %q, shiftKey: %v, bubbles: true}));
		return before + " " + read();
	})(() => %s)`, cellAt(cell), key, shift, boardText)), " ")
	return before, after
}

// playOnce makes a random move, and returns the digits that its player saw go.
func (c *client) playOnce(random *rand.Rand) (removed []removal) {
	// A few cells that see each other, so that the clients often collide.
	cells := []int{2, 3, 5, 10, 11, 18}
	keys := []string{"1", "2", "4", "6", "1", "2", "4", "6", "Backspace", "u", "u", "u", "r", "a", "a"}
	cell, key := cells[random.IntN(len(cells))], keys[random.IntN(len(keys))]
	before, after := c.act(cell, key, random.IntN(2) == 0)
	changed := 0
	for i := range before {
		if before[i] == after[i] {
			continue
		}
		changed++
		allowed := i == cell && key != "a"
		if key == "u" || key == "r" {
			allowed = c.typedIn[i]
		}
		if !allowed || changed > 1 {
			c.t.Fatalf("%s in cell %d turned %s into %s", key, cell, before, after)
		}
		c.typedIn[i] = true
		if before[i] != '.' {
			removed = append(removed, removal{cell: i, digit: before[i] - '0'})
		}
	}
	return removed
}

// removals returns every digit that a saved move took off the board.
func (s *site) removals() (all []removal) {
	var text []byte
	must(s.t, s.server.db.Reader.QueryRow(`
		SELECT json_group_array(json_array(value ->> 'cell', value ->> 'was_digit')) FROM moves, json_each(changes)
		WHERE value ->> 'was_digit' NOT IN (0, value ->> 'digit')`).Scan(&text))
	var pairs [][2]int
	must(s.t, json.Unmarshal(text, &pairs))
	for _, pair := range pairs {
		all = append(all, removal{cell: pair[0], digit: byte(pair[1])})
	}
	return all
}

// settle mends the network, and waits until all that a client has done is saved
// and it has heard from the server. A pause sends a report, which has a reply.
func (c *client) settle() {
	c.network.mend()
	c.act(2, "p", false)
	c.act(2, "p", false)
	c.saved()
}

// marksOnShow works out, apart from the page, what it should show of a saved game.
func marksOnShow(g *game.Game) []string {
	board, _ := puzzle.Classic.ParseGrid(string(g.Board))
	shown := make([]string, len(g.Board))
	for _, c := range puzzle.Classic.Cells() {
		marks, fits := g.Notes[c], puzzle.Classic.Candidates(&board, c)
		if own := marks&fits | g.Covered[c]; own == 0 && (g.AutoFill || g.Struck[c] != 0) {
			marks |= fits &^ g.Struck[c]
		}
		for digit := range marks.All() {
			if board[c] == 0 {
				shown[c] += fmt.Sprint(digit)
			}
		}
	}
	return shown
}

func TestBrowserTwoClientsAgreeAndLoseNoWork(t *testing.T) {
	const rounds, movesInARound = 4, 40
	s := newSite(t)
	first, second := twoDevices(t, s)
	clients := []*client{{tab: first, typedIn: map[int]bool{}}, {tab: second, typedIn: map[int]bool{}}}
	random := rand.New(rand.NewPCG(14, 1))
	seenToGo := map[removal]int{}
	for range rounds {
		for range movesInARound {
			c := clients[random.IntN(2)]
			switch random.IntN(12) {
			case 0:
				c.network.cut()
			case 1:
				c.network.loseReplies()
			case 2, 3:
				c.settle()
			}
			for _, r := range c.playOnce(random) {
				seenToGo[r]++
			}
		}
		for _, i := range []int{0, 1, 0} {
			clients[i].settle()
		}
		g := s.saved(first.game())
		for _, c := range clients {
			equal(t, "a client's board", c.eval(boardText), string(g.Board))
			equal(t, "its switch", c.eval(`$("#auto").ariaPressed`), fmt.Sprint(g.AutoFill))
			shown := strings.Split(c.eval(`$$("#board .marks").map(m => m.textContent.replaceAll(" ", ""))`), ",")
			for cell, want := range marksOnShow(g) {
				equal(t, fmt.Sprint("its marks in ", cell), shown[cell], want)
			}
		}
	}
	// Whoever turns the switch, by Auto-fill, Undo or Redo, it takes nobody's marks with it.
	equal(t, "turns of Auto-fill that changed a cell",
		s.count(`SELECT count(*) FROM moves WHERE switched AND changes <> '[]'`), 0)
	equal(t, "Auto-fill was undone", s.count(`SELECT count(*) FROM moves WHERE switched AND kind = 'undo'`) > 0, true)
	equal(t, "marks were struck", s.count(`SELECT count(*) FROM moves WHERE changes LIKE '%"struck"%'`) > 0, true)
	saved := s.removals()
	equal(t, "digits were removed", len(saved) > 10, true)
	for _, r := range saved {
		seenToGo[r]--
		if seenToGo[r] < 0 {
			t.Errorf("the %d in cell %d vanished, and no player had removed it", r.digit, r.cell)
		}
	}
}
