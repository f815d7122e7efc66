package game

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"example.com/ninefold/internal/play/playerdb"
	"example.com/ninefold/internal/play/refusal"
	"example.com/ninefold/internal/teach/hint"
	"example.com/ninefold/solver/grid"
)

// thinkingTime bounds the search for one hint, or for one exercise.
const thinkingTime = 10 * time.Second

// A Hint is one level of a hint. The later levels stay on the server.
type Hint struct {
	hint.Level
	Levels int       `json:"levels"`
	Kind   hint.Kind `json:"kind"`
	// Technique is left out of the first level, which only says where to look.
	Technique string `json:"technique,omitempty"`
	// Rewind is the move that returns to the last board with no mistake.
	Rewind []Edit `json:"rewind,omitempty"`
	Game   *Game  `json:"game"`
}

// hintState is what a game remembers from one press of Hint to the next.
type hintState struct {
	Shown   []hint.Candidate `json:"shown"`   // every elimination given away so far
	Current *hint.Hint       `json:"current"` // nil once there is no more to say
	Board   grid.Grid        `json:"board"`   // the one that Current is about
	Level   int              `json:"level"`   // the last shown of Current
}

func (h *hintState) continues(board grid.Grid) bool { return h.Current != nil && h.Board == board }

// advance returns the next level. After eliminations the next press begins a new
// hint, but a digit or a mistake is shown again until the player acts on it.
func (h *hintState) advance() Hint {
	current := h.Current
	h.Level = min(h.Level+1, len(current.Levels))
	shown := Hint{Level: current.Levels[h.Level-1], Levels: len(current.Levels), Kind: current.Kind}
	if current.Kind == hint.Step && h.Level > 1 {
		shown.Technique = current.Technique.String()
	}
	if len(shown.Eliminations) > 0 {
		h.Shown, h.Current = append(h.Shown, shown.Eliminations...), nil
	}
	return shown
}

func loadHintState(q querier, g *Game) (state hintState, err error) {
	var text []byte
	err = q.QueryRow(`SELECT coalesce((SELECT state FROM hint_states WHERE game_id = ?), '{}')`, g.row).Scan(&text)
	// A state that this version cannot read only costs the player a repeat.
	if err == nil && (json.Unmarshal(text, &state) != nil || state.Level < 0 || state.Current != nil && len(state.Current.Levels) == 0) {
		state = hintState{}
	}
	return state, err
}

// errOvertaken says that the game changed while a hint was being worked out.
var errOvertaken = refusal.Conflict("the board keeps changing: ask again")

// Hint returns the next level of a game's current hint. A hint counts once,
// however many of its levels are seen, and any new digit ends it.
func (s *Store) Hint(ctx context.Context, user int64, id string) (shown Hint, err error) {
	for range 4 {
		if shown, err = s.tryHint(ctx, user, id); !errors.Is(err, errOvertaken) {
			break
		}
	}
	return shown, err
}

// tryHint thinks outside the transaction, so that no one's move waits for it.
func (s *Store) tryHint(ctx context.Context, user int64, id string) (shown Hint, err error) {
	seen, err := s.Get(user, id)
	if err != nil {
		return shown, err
	}
	before, err := loadHintState(s.db.Reader, seen)
	if err != nil {
		return shown, err
	}
	var fresh *hint.Hint
	if !before.continues(seen.Board) {
		err := s.think(ctx, func(ctx context.Context) error {
			h, err := hint.Next(ctx, hint.Request{
				Puzzle: seen.Puzzle, Solution: seen.solution, Board: seen.Board, Notes: seen.Notes, Shown: before.Shown,
			})
			fresh = &h
			return err
		})
		if err != nil {
			return shown, err
		}
		if seen.Completed {
			return Hint{Level: fresh.Levels[0], Levels: 1, Kind: fresh.Kind, Game: seen}, nil
		}
	}

	begun := false
	g, err := s.update(ctx, user, id, func(tx *playerdb.Tx, g *Game) error {
		state, err := loadHintState(tx, g)
		if err != nil {
			return err
		}
		if begun = !state.continues(g.Board); begun {
			if fresh == nil || g.Board != seen.Board || len(state.Shown) != len(before.Shown) {
				return errOvertaken
			}
			state.Current, state.Board, state.Level = fresh, g.Board, 0
			g.Hints++
			g.unrank(unrankedHints)
		}
		shown, err = showLevel(tx, g, &state)
		return err
	})
	if err == nil && begun {
		s.observer.Hinted(subjectOf(fresh))
	}
	shown.Game = g
	return shown, err
}

func (s *Store) think(ctx context.Context, work func(context.Context) error) error {
	return s.thinking.Do(ctx, func() error {
		ctx, cancel := context.WithTimeout(ctx, thinkingTime)
		defer cancel()
		return work(ctx)
	})
}

// subjectOf returns a hint's technique, or its kind if it teaches none.
func subjectOf(h *hint.Hint) string {
	if h.Kind == hint.Step {
		return h.Technique.String()
	}
	return string(h.Kind)
}

func showLevel(tx *playerdb.Tx, g *Game, state *hintState) (shown Hint, err error) {
	subject := subjectOf(state.Current)
	if shown = state.advance(); len(shown.Wrong) > 0 {
		if shown.Rewind, err = rewind(tx, g); err != nil {
			return shown, err
		}
	}
	if _, err := tx.Exec(`
		INSERT INTO hints (game_id, number, at, subject, level) VALUES (?, ?, ?, ?, ?)
		ON CONFLICT DO UPDATE SET level = excluded.level`, g.row, g.Hints, g.touchedAt, subject, state.Level); err != nil {
		return shown, err
	}
	_, err = tx.Exec(`INSERT OR REPLACE INTO hint_states (game_id, state) VALUES (?, ?)`, g.row, asJSON(state))
	return shown, err
}

// rewind returns the edits that lead back to the last board with no mistake on
// it, with the pencil marks that it had.
func rewind(q querier, g *Game) ([]Edit, error) {
	moves, err := history(q, g, g.Moves)
	if err != nil {
		return nil, err
	}
	board, notes := g.Board, g.Notes
	for _, changes := range moves {
		if len(g.wrongCells(board)) == 0 {
			break
		}
		for _, c := range changes {
			board[c.Cell], notes[c.Cell] = c.WasDigit, c.WasNotes
		}
	}
	var edits []Edit
	for _, c := range g.changesTo(board, notes) {
		edits = append(edits, Edit{new(int(c.Cell)), new(int(c.Digit)), new(int(c.Notes))})
	}
	return edits, nil
}
