package game

import (
	"context"
	"database/sql"
	"errors"
	"slices"

	"example.com/ninefold/internal/play/deck"
	"example.com/ninefold/solver/puzzle"
)

// A Preview is a text as it would be played.
type Preview struct {
	deck.Reading
	Givens Board  `json:"givens"`
	Rules  Layout `json:"rules"`
	// Position is there if the text holds digits or marks of the player's.
	Position *Position `json:"position,omitempty"`
}

// Preview reads a puzzle as Own would, and starts nothing.
func (s *Store) Preview(ctx context.Context, user int64, text string) (p Preview, err error) {
	p.Reading, err = think(ctx, s, user, func(ctx context.Context) (deck.Reading, error) { return deck.Read(ctx, text) })
	if err != nil {
		return Preview{}, err
	}
	rules := p.Puzzle.Rules
	p.Givens, p.Rules, p.Position = boardOf(rules, &p.Puzzle.Givens), LayoutOf(rules), enteredPosition(&p.Reading)
	return p, nil
}

// Own checks and grades a puzzle that a player entered. With resume, a game of it
// that the player has not finished is taken up again, unless the text holds a
// position of its own. One of today's dailies is that daily, however it is reached.
func (s *Store) Own(ctx context.Context, user int64, text string, resume bool) (Choice, error) {
	choice, err := think(ctx, s, user, func(ctx context.Context) (Choice, error) {
		reading, err := deck.Read(ctx, text)
		if err != nil {
			return Choice{}, err
		}
		graded, err := reading.Grade(ctx)
		return Choice{source: Own, puzzle: graded, position: enteredPosition(&reading)}, err
	})
	if err != nil || choice.position != nil {
		return choice, err
	}
	choice.resume = resume
	daily, err := s.loadDaily(s.today(), `puzzle_id = ? AND puzzle = ?`, choice.puzzle.ID, choice.puzzle.String())
	if errors.Is(err, sql.ErrNoRows) {
		return choice, nil
	}
	return daily, err
}

// enteredPosition returns the work that came with a puzzle, or nil if there is
// none, or none left to do.
//
// Marks that include every cell's true digit are a full pencil grid, so what they
// lack was struck out. Any others may be incomplete, and say nothing.
func enteredPosition(r *deck.Reading) *Position {
	if r.Board == r.Puzzle.Givens && r.Marks == nil || r.Board == r.Solution {
		return nil
	}
	rules, marks := r.Puzzle.Rules, r.Marks
	if marks == nil {
		marks = new(puzzle.Candidates)
	}
	lacksItsDigit := func(c puzzle.Cell) bool { return r.Board[c] == 0 && !marks[c].Has(r.Solution[c]) }
	full := r.Problem == "" && !slices.ContainsFunc(rules.Cells(), lacksItsDigit)
	squares := make([]Square, len(rules.Cells()))
	for _, c := range rules.Cells() {
		switch s := &squares[c]; {
		case r.Board[c] != 0:
			s.Digit = r.Board[c]
		case full:
			s.Marks, s.Struck = rules.Digits(), rules.Candidates(&r.Board, c)&^marks[c]
		default:
			s.Marks = marks[c]
		}
	}
	return new(positionOf(rules, squares, full))
}
