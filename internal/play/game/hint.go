package game

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"example.com/ninefold/internal/play/playerdb"
	"example.com/ninefold/internal/play/refusal"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/hint"
	"example.com/ninefold/solver/puzzle"
)

// A Hint is one level of a hint. The later levels stay on the server.
type Hint struct {
	hint.Level
	Levels int       `json:"levels"`
	Kind   hint.Kind `json:"kind"`
	// Technique is left out of the first level, which only says where to look.
	Technique string `json:"technique,omitempty"`
	// RewindTo is the last position with no mistake, and Rewind the changes
	// that lead there.
	RewindTo *Position `json:"rewind_to,omitempty"`
	Rewind   []Change  `json:"rewind,omitempty"`
	Game     *Game     `json:"game"`
}

// A HintRequest may name a level. A client that does so keeps the board's pencil
// marks, and a hint that removes some lasts until they are struck out. For one
// that does not, each request goes a level further, and the server remembers the
// removals as made.
type HintRequest struct {
	Level *int `json:"level"`
}

// hintState is what a game remembers from one press of Hint to the next.
type hintState struct {
	Shown   []hint.Candidate  `json:"shown"`   // the removals that the server remembers
	Current *hint.Hint        `json:"current"` // nil once there is no more to say
	Board   Board             `json:"board"`   // the digits when Current was found
	Struck  puzzle.Candidates `json:"struck"`  // and the marks struck out by then
	Level   int               `json:"level"`   // the furthest shown of Current
}

// continues reports whether the current hint is still the one to give. Striking
// out more marks ends it only if that makes its move, or is a mistake.
func (h *hintState) continues(g *Game) bool {
	if h.Current == nil || h.Board != g.Board {
		return false
	}
	if h.Struck == g.struck() {
		return true
	}
	if h.Current.Kind == hint.Mistake || len(g.lost()) > 0 {
		return false
	}
	for c, struck := range h.Struck[:len(g.Struck)] {
		if struck&^g.Struck[c] != 0 {
			return false // The argument may rest on a mark that is back.
		}
	}
	move := h.Current.Last()
	standing := func(x hint.Candidate) bool { return !g.Struck[x.Cell].Has(x.Digit) }
	return move.Placement != nil || slices.ContainsFunc(move.Eliminations, standing)
}

// show returns a level, but none beyond the next.
func (h *hintState) show(r HintRequest) Hint {
	current := h.Current
	level := min(h.Level+1, len(current.Levels))
	if r.Level != nil {
		level = min(level, *r.Level)
	}
	h.Level = max(h.Level, level)
	shown := Hint{Level: current.Levels[level-1], Levels: len(current.Levels), Kind: current.Kind}
	if current.Kind == hint.Step && level > 1 {
		shown.Technique = current.Technique.String()
	}
	if r.Level == nil && len(shown.Eliminations) > 0 {
		h.Shown, h.Current = append(h.Shown, shown.Eliminations...), nil
	}
	return shown
}

func loadHintState(q *playerdb.Querier, g *Game, r HintRequest) (hintState, error) {
	var text []byte
	err := q.QueryRow(`SELECT coalesce((SELECT state FROM hint_states WHERE game_id = ?), '{}')`, g.row).Scan(&text)
	if err != nil {
		return hintState{}, err
	}
	var state hintState
	readable := json.Unmarshal(text, &state) == nil
	if !readable || state.Level < 0 || state.Current != nil && len(state.Current.Levels) == 0 {
		return hintState{}, nil // Losing it only costs the player a repeat.
	}
	// A hint must not speak of a mark as gone while the board shows it.
	if r.Level != nil && slices.ContainsFunc(state.Shown, g.shows) {
		return hintState{Shown: slices.DeleteFunc(state.Shown, g.shows)}, nil
	}
	return state, nil
}

// shows reports whether the player sees a mark: a written one, or any that Auto-fill may show.
func (g *Game) shows(x hint.Candidate) bool {
	c := int(x.Cell)
	return c < len(g.Notes) && (g.Notes[c].Has(x.Digit) || g.AutoFill && g.digits[c] == 0 && !g.Struck[c].Has(x.Digit))
}

func (g *Game) struck() (struck puzzle.Candidates) {
	copy(struck[:], g.Struck)
	return struck
}

func (g *Game) hintRequest() hint.Request {
	return hint.Request{Puzzle: g.Puzzle, Solution: g.solution, Board: g.digits, Struck: g.struck()}
}

// lost returns the marks that were struck out although they are true.
func (g *Game) lost() []hint.Candidate {
	request := g.hintRequest()
	return request.Lost()
}

// errOvertaken says that the game changed while a hint was being worked out.
var errOvertaken = refusal.Conflict("the board keeps changing: ask again")

// hintTries bounds how often a hint is worked out for one request.
const hintTries = 4

// Hint returns a level of a game's current hint. A hint counts once, however
// many of its levels are seen, and any new digit ends it.
func (s *Store) Hint(ctx context.Context, user int64, id string, r HintRequest) (shown Hint, err error) {
	if r.Level != nil && *r.Level < 1 {
		return shown, refusal.Invalid("level must be 1 or more")
	}
	for range hintTries {
		shown, err = s.tryHint(ctx, user, id, r)
		if !errors.Is(err, errOvertaken) {
			break
		}
	}
	return shown, err
}

// A finding is a hint that was worked out apart from any transaction, so that no
// one's move waited for it.
type finding struct {
	game  *Game // as it then stood
	shown int   // how many removals the server then remembered
	hint  *hint.Hint
}

// findHint leaves the finding's hint nil if the game's current one goes on.
func (s *Store) findHint(ctx context.Context, user int64, id string, r HintRequest) (finding, error) {
	g, err := s.Get(user, id)
	if err != nil {
		return finding{}, err
	}
	state, err := loadHintState(s.db.Reader, g, r)
	if err != nil || state.continues(g) {
		return finding{game: g}, err
	}
	request := g.hintRequest()
	request.Shown = state.Shown
	found, err := hint.Next(ctx, request)
	return finding{game: g, shown: len(state.Shown), hint: &found}, err
}

func (s *Store) tryHint(ctx context.Context, user int64, id string, r HintRequest) (shown Hint, err error) {
	f, err := think(ctx, s, user, func(ctx context.Context) (finding, error) { return s.findHint(ctx, user, id, r) })
	if err != nil {
		return shown, err
	}
	if f.game.Completed && f.hint != nil {
		return Hint{Level: f.hint.Levels[0], Levels: 1, Kind: f.hint.Kind, Game: f.game}, nil
	}
	begun := false
	g, err := s.update(ctx, user, id, Timer{}, func(tx *playerdb.Tx, g *Game) error {
		state, err := loadHintState(tx.Querier, g, r)
		if err != nil {
			return err
		}
		begun = !state.continues(g)
		if begun {
			same := g.Board == f.game.Board && g.struck() == f.game.struck() && len(state.Shown) == f.shown
			if f.hint == nil || !same {
				return errOvertaken
			}
			state = hintState{Shown: state.Shown, Current: f.hint, Board: g.Board, Struck: g.struck()}
			g.Hints++
			g.unrank(unrankedHints)
		}
		shown, err = showLevel(tx, g, &state, r)
		return err
	})
	if err == nil && begun {
		s.observer.Hinted(subjectOf(f.hint))
	}
	shown.Game = g
	return shown, err
}

// subjectOf returns a hint's technique, or its kind if it teaches none.
func subjectOf(h *hint.Hint) string {
	if h.Kind == hint.Step {
		return h.Technique.String()
	}
	return string(h.Kind)
}

// HintSubjects returns all that an [Observer] may be told that a hint is about.
func HintSubjects() []string {
	subjects := []string{string(hint.Mistake), string(hint.Reveal)}
	for _, technique := range catalog.All() {
		subjects = append(subjects, technique.String())
	}
	return subjects
}

func showLevel(tx *playerdb.Tx, g *Game, state *hintState, r HintRequest) (Hint, error) {
	subject := subjectOf(state.Current)
	shown := state.show(r)
	if len(shown.Wrong) > 0 {
		sound, err := lastSound(tx.Querier, g)
		if err != nil {
			return shown, err
		}
		shown.RewindTo, shown.Rewind = &sound, changesBetween(g.Puzzle.Rules, &g.Position, &sound)
	}
	_, err := tx.Exec(`
		INSERT INTO hints (game_id, number, at, subject, level) VALUES (?, ?, ?, ?, ?)
		ON CONFLICT DO UPDATE SET level = excluded.level`, g.row, g.Hints, g.touchedAt, subject, state.Level)
	if err != nil {
		return shown, err
	}
	_, err = tx.Exec(`INSERT OR REPLACE INTO hint_states (game_id, state) VALUES (?, ?)`, g.row, asJSON(state))
	return shown, err
}

// Mistakes are what Check finds.
type Mistakes struct {
	Wrong []int `json:"wrong"` // the cells whose digit differs from the solution
	Lost  []int `json:"lost"`  // the empty cells whose true mark was struck out
	Game  *Game `json:"game"`
}

// Check returns a game's mistakes.
func (s *Store) Check(user int64, id string) (Mistakes, error) {
	g, err := s.Get(user, id)
	if err != nil {
		return Mistakes{}, err
	}
	found := Mistakes{Wrong: g.wrongCells(&g.digits), Lost: []int{}, Game: g}
	for _, x := range g.lost() {
		found.Lost = append(found.Lost, int(x.Cell))
	}
	return found, nil
}
