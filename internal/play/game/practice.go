package game

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"math/rand/v2"

	"example.com/ninefold/internal/play/deck"
	"example.com/ninefold/internal/play/playerdb"
	"example.com/ninefold/internal/play/refusal"
	"example.com/ninefold/internal/teach/catalog"
	"example.com/ninefold/internal/teach/hint"
	"example.com/ninefold/solver"
	"example.com/ninefold/solver/puzzle"
)

// The outcomes of an exercise. The first that it comes to stays.
const (
	outcomeRight = "right"
	outcomeShown = "shown"
)

// A Technique is a lesson, with a player's record in it.
type Technique struct {
	hint.Lesson
	Kind      puzzle.Kind `json:"kind"`      // that it is practised on
	Puzzles   int         `json:"puzzles"`   // in the corpus, that use it
	Hints     int         `json:"hints"`     // that the player has taken on it
	Practised int         `json:"practised"` // exercises answered rightly
	Suggested bool        `json:"suggested"` // the hints outnumber those
}

// Techniques lists every technique, from the easiest.
func (s *Store) Techniques(ctx context.Context, user int64) ([]Technique, error) {
	type tally struct {
		subject          string
		hints, practised int
	}
	tallies, err := collect(s.db.Reader, func(t *tally) []any { return []any{&t.subject, &t.hints, &t.practised} }, `
		SELECT subject, sum(hinted), sum(NOT hinted) FROM (
			SELECT subject, 1 AS hinted FROM games JOIN hints ON game_id = games.id WHERE user_id = ?1
			UNION ALL SELECT technique, 0 FROM exercises WHERE user_id = ?1 AND outcome = ?2
		) GROUP BY subject`, user, outcomeRight)
	if err != nil {
		return nil, err
	}
	hints, practised := map[catalog.Technique]int{}, map[catalog.Technique]int{}
	for _, t := range tallies {
		// A subject may be a mistake, or a technique under the rating's name for it.
		if technique, err := catalog.Parse(t.subject); err == nil {
			hints[technique.TaughtAs()] += t.hints
			practised[technique.TaughtAs()] += t.practised
		}
	}
	stock, err := s.deck.Stock(ctx)
	if err != nil {
		return nil, err
	}
	var all []Technique
	for _, t := range catalog.All() {
		all = append(all, Technique{
			Lesson: t.Lesson(), Kind: t.Kind(), Puzzles: stock[t], Hints: hints[t], Practised: practised[t],
			Suggested: hints[t] > practised[t],
		})
	}
	return all, nil
}

// An Exercise is a position in which to find a technique.
type Exercise struct {
	hint.Exercise
	exerciseFacts
}

type exerciseFacts struct {
	ID      string       `json:"id"`
	Name    string       `json:"name"`
	Lesson  string       `json:"lesson"`
	Rules   Layout       `json:"rules"`
	Outcome string       `json:"outcome,omitempty"`
	Answer  *hint.Answer `json:"answer,omitempty"` // the one that was right
}

// MarshalJSON writes the position and the facts as one object.
func (e Exercise) MarshalJSON() ([]byte, error) {
	position, facts := asJSON(&e.Exercise), asJSON(e.exerciseFacts)
	return []byte(position[:len(position)-1] + "," + facts[1:]), nil
}

// UnmarshalJSON reads what MarshalJSON writes.
func (e *Exercise) UnmarshalJSON(text []byte) error {
	return errors.Join(json.Unmarshal(text, &e.Exercise), json.Unmarshal(text, &e.exerciseFacts))
}

func newExercise(id string, position hint.Exercise) Exercise {
	rules := position.Puzzle.Rules
	lesson := position.Technique.LessonFor(rules.Kind())
	facts := exerciseFacts{ID: id, Name: lesson.Name, Lesson: lesson.Text, Rules: LayoutOf(rules)}
	return Exercise{Exercise: position, exerciseFacts: facts}
}

// ChooseExercise finds a position for a technique in a puzzle of the corpus that
// the user has not met, or else makes one.
func (s *Store) ChooseExercise(ctx context.Context, user int64, techniqueID string) (Exercise, error) {
	technique, err := catalog.Parse(techniqueID)
	if err != nil || technique == catalog.Unknown {
		return Exercise{}, refusal.Invalid("technique must be an id from /api/techniques, such as x-wing")
	}
	familiarity := s.familiarity(user)
	dealt, err := s.deck.DealUsing(ctx, technique, familiarity)
	fresh := false
	if err == nil {
		var cost int
		cost, err = familiarity(dealt.ID)
		fresh = cost < costOfExercise
	}
	if err != nil && !errors.Is(err, deck.ErrNoPuzzle) {
		return Exercise{}, err
	}
	seed := rand.Uint64()
	position, err := think(ctx, s, user, func(ctx context.Context) (hint.Exercise, error) {
		if fresh {
			if e, err := hint.Practice(ctx, dealt.Puzzle, technique); !errors.Is(err, hint.ErrNotNeeded) {
				return e, err
			}
		}
		return hint.Invent(ctx, technique, seed)
	})
	if errors.Is(err, hint.ErrNotNeeded) {
		return Exercise{}, refusal.NotFound("no puzzle here needs that technique yet: try another")
	}
	if err != nil {
		return Exercise{}, err
	}
	return newExercise(newID(), position), nil
}

// StartExercise gives a chosen exercise to a user.
func (s *Store) StartExercise(ctx context.Context, user int64, e Exercise) error {
	puzzleID := e.Puzzle.ID().String()
	solution, err := solver.UniquePuzzle(ctx, e.Puzzle)
	if err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *playerdb.Tx) error {
		_, err := tx.Exec(`
			INSERT INTO exercises (public_id, user_id, technique, puzzle_id, position, started_at)
			VALUES (?, ?, ?, ?, ?, ?)`,
			e.ID, user, e.Technique.String(), puzzleID, asJSON(&e.Exercise), s.now().UnixMilli())
		if err != nil {
			return err
		}
		return unrankSeen(tx, user, puzzleID, boardOf(e.Puzzle.Rules, &solution))
	})
}

// Exercise returns one of a user's exercises.
func (s *Store) Exercise(user int64, id string) (Exercise, error) {
	var text, answer []byte
	var outcome string
	err := s.db.Reader.QueryRow(`
		SELECT position, coalesce(outcome, ''), coalesce(answer, 'null') FROM exercises
		WHERE user_id = ? AND public_id = ?`, user, id).Scan(&text, &outcome, &answer)
	if errors.Is(err, sql.ErrNoRows) {
		return Exercise{}, refusal.NotFound("no such exercise")
	}
	var position hint.Exercise
	if err := cmp.Or(err, json.Unmarshal(text, &position)); err != nil {
		return Exercise{}, err
	}
	e := newExercise(id, position)
	e.Outcome = outcome
	return e, json.Unmarshal(answer, &e.Answer)
}

// Answer checks a user's answer to an exercise.
func (s *Store) Answer(ctx context.Context, user int64, id string, answer hint.Answer) (hint.Verdict, error) {
	e, err := s.Exercise(user, id)
	if err != nil {
		return hint.Verdict{}, err
	}
	verdict, err := think(ctx, s, user, func(ctx context.Context) (hint.Verdict, error) { return e.Check(ctx, answer) })
	switch {
	case errors.Is(err, hint.ErrBadAnswer):
		return verdict, refusal.Invalid("%v", err)
	case err != nil:
		return verdict, err
	case verdict.Right:
		return verdict, s.recordTry(ctx, id, outcomeRight, asJSON(answer))
	}
	return verdict, s.recordTry(ctx, id, "", "")
}

// ShowAnswer gives away an exercise: its argument, and then its move.
func (s *Store) ShowAnswer(ctx context.Context, user int64, id string) (hint.Verdict, error) {
	e, err := s.Exercise(user, id)
	if err != nil {
		return hint.Verdict{}, err
	}
	verdict, err := think(ctx, s, user, e.Show)
	if err != nil {
		return verdict, err
	}
	return verdict, s.recordTry(ctx, id, outcomeShown, "")
}

func (s *Store) recordTry(ctx context.Context, id, outcome, answer string) error {
	return s.db.Exec(ctx, `
		UPDATE exercises SET tries = tries + 1, outcome = nullif(?, ''), answer = nullif(?, '')
		WHERE public_id = ? AND outcome IS NULL`, outcome, answer, id)
}
