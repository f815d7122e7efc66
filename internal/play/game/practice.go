package game

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"example.com/ninefold/internal/play/deck"
	"example.com/ninefold/internal/play/playerdb"
	"example.com/ninefold/internal/play/refusal"
	"example.com/ninefold/internal/teach/hint"
	"example.com/ninefold/rating"
)

const maxSuggestions = 4

// A Technique is a lesson, with a player's record in it.
type Technique struct {
	hint.Lesson
	Puzzles   int  `json:"puzzles"`   // in the corpus, that use it
	Hints     int  `json:"hints"`     // that the player has taken on it
	Practised int  `json:"practised"` // exercises answered rightly
	Suggested bool `json:"suggested"`
}

// need is how far the player's hints outnumber the right answers in practice.
func (t *Technique) need() int { return t.Hints - t.Practised }

// Techniques lists every technique, and suggests those that the user most needs.
func (s *Store) Techniques(ctx context.Context, user int64) ([]*Technique, error) {
	stock, err := s.deck.Stock(ctx)
	if err != nil {
		return nil, err
	}
	type record struct {
		id               string
		hints, practised int
	}
	records, err := collect(s.db.Reader, func(r *record) []any { return []any{&r.id, &r.hints, &r.practised} }, `
		SELECT subject, sum(hinted), sum(NOT hinted) FROM (
			SELECT subject, 1 AS hinted FROM games JOIN hints ON game_id = games.id WHERE user_id = ?1
			UNION ALL SELECT technique, 0 FROM exercises WHERE user_id = ?1 AND outcome = 'right'
		) GROUP BY subject`, user)
	if err != nil {
		return nil, err
	}
	var all, needed []*Technique
	for _, lesson := range hint.Lessons() {
		t := &Technique{Lesson: lesson, Puzzles: stock[lesson.Technique]}
		if i := slices.IndexFunc(records, func(r record) bool { return r.id == lesson.Technique.String() }); i >= 0 {
			t.Hints, t.Practised = records[i].hints, records[i].practised
		}
		if all = append(all, t); t.need() > 0 && t.Puzzles > 0 {
			needed = append(needed, t)
		}
	}
	slices.SortStableFunc(needed, func(a, b *Technique) int { return cmp.Compare(b.need(), a.need()) })
	for _, t := range needed[:min(len(needed), maxSuggestions)] {
		t.Suggested = true
	}
	return all, nil
}

// An Exercise is a position in which a technique is the next step.
type Exercise struct {
	hint.Exercise
	ID     string `json:"id"`
	Name   string `json:"name"`
	Lesson string `json:"lesson"`

	puzzle deck.Puzzle
}

// ChooseExercise finds a position for a technique, in a puzzle that the user has
// not met if one remains.
func (s *Store) ChooseExercise(ctx context.Context, user int64, techniqueID string) (Exercise, error) {
	technique, err := rating.ParseTechnique(techniqueID)
	if err != nil || technique == rating.Unknown {
		return Exercise{}, refusal.Invalid("technique must be an id from /api/techniques, such as x-wing")
	}
	lesson := hint.LessonOn(technique)
	e := Exercise{ID: newID(), Name: lesson.Name, Lesson: lesson.Text}
	familiarity := s.familiarity(user)
	// A corpus from another version of the rater may list a puzzle wrongly.
	for tried := []string{}; len(tried) < 5; tried = append(tried, e.puzzle.ID) {
		e.puzzle, err = s.deck.DealUsing(ctx, technique, func(id string) (int, error) {
			if slices.Contains(tried, id) {
				return 1 << 30, nil
			}
			return familiarity(id)
		})
		if err != nil {
			return e, err
		}
		err = s.ponder(ctx, func(ctx context.Context) (err error) {
			e.Exercise, err = hint.Practice(ctx, e.puzzle.Givens, technique)
			return err
		})
		if !errors.Is(err, hint.ErrNotNeeded) {
			return e, err
		}
	}
	return e, refusal.NotFound("no position for that technique was found")
}

// ponder is think for work that has no fallback when its time runs out.
func (s *Store) ponder(ctx context.Context, work func(context.Context) error) error {
	err := s.think(ctx, work)
	if errors.Is(err, context.DeadlineExceeded) {
		return refusal.Busy()
	}
	return err
}

// StartExercise gives a chosen exercise to a user.
func (s *Store) StartExercise(ctx context.Context, user int64, e Exercise) error {
	return s.db.Write(ctx, func(tx *playerdb.Tx) error {
		if _, err := tx.Exec(`
			INSERT INTO exercises (public_id, user_id, technique, puzzle_id, position, started_at) VALUES (?, ?, ?, ?, ?, ?)`,
			e.ID, user, e.Technique.String(), e.puzzle.ID, asJSON(e.Exercise), s.now().UnixMilli()); err != nil {
			return err
		}
		return unrankSeen(tx, user, e.puzzle)
	})
}

// Answer checks a user's answer to an exercise.
func (s *Store) Answer(ctx context.Context, user int64, id string, answer hint.Answer) (hint.Verdict, error) {
	return s.settle(ctx, user, id, func(ctx context.Context, e *hint.Exercise) (hint.Verdict, string, error) {
		verdict, err := e.Check(ctx, answer)
		switch {
		case errors.Is(err, hint.ErrBadAnswer):
			return verdict, "", refusal.Invalid("%v", err)
		case verdict.Right:
			return verdict, "right", err
		}
		return verdict, "", err
	})
}

// ShowAnswer gives away an exercise: its argument, and then its move.
func (s *Store) ShowAnswer(ctx context.Context, user int64, id string) (hint.Verdict, error) {
	return s.settle(ctx, user, id, func(ctx context.Context, e *hint.Exercise) (hint.Verdict, string, error) {
		h, err := e.Hint(ctx)
		if err != nil {
			return hint.Verdict{}, "", err
		}
		var texts []string
		for _, level := range h.Levels[max(len(h.Levels)-2, 0):] {
			texts = append(texts, level.Text)
		}
		return hint.Verdict{Text: strings.Join(texts, "\n"), Drawing: h.Last().Drawing}, "shown", nil
	})
}

// settle judges an exercise, and records the first outcome that it comes to.
func (s *Store) settle(ctx context.Context, user int64, id string,
	judge func(context.Context, *hint.Exercise) (verdict hint.Verdict, outcome string, err error),
) (verdict hint.Verdict, err error) {
	var position []byte
	err = s.db.Reader.QueryRow(`SELECT position FROM exercises WHERE user_id = ? AND public_id = ?`, user, id).Scan(&position)
	if errors.Is(err, sql.ErrNoRows) {
		return verdict, refusal.NotFound("no such exercise")
	}
	var exercise hint.Exercise
	if err := cmp.Or(err, json.Unmarshal(position, &exercise)); err != nil {
		return verdict, err
	}
	var outcome string
	if err := s.ponder(ctx, func(ctx context.Context) (err error) {
		verdict, outcome, err = judge(ctx, &exercise)
		return err
	}); err != nil {
		return verdict, err
	}
	return verdict, s.db.Exec(ctx, `UPDATE exercises SET tries = tries + 1, outcome = nullif(?, '') WHERE public_id = ? AND outcome IS NULL`, outcome, id)
}
